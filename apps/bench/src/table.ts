import type { Row } from './suite';

const figure = new Intl.NumberFormat('en', { maximumSignificantDigits: 4 });

function cells({ measure, value, unit, baseline, target }: Row): string[] {
  return [
    measure,
    `${figure.format(value)} ${unit}`.trim(),
    baseline ? `${figure.format(baseline.value)} (${baseline.name})` : '',
    target ? `${target.text}: ${target.met ? 'met' : 'MISSED'}` : '',
  ];
}

/** A Markdown table, padded so that it also reads well in a terminal. */
export function formatTable(rows: readonly Row[]): string {
  const header = ['Measure', 'Mobwise', 'Baseline', 'Target'];
  const body = rows.map(cells);
  const widths = header.map((title, column) => Math.max(title.length, ...body.map((line) => line[column]!.length)));
  return [header, widths.map((width) => '-'.repeat(width)), ...body]
    .map((line) => `| ${line.map((cell, column) => cell.padEnd(widths[column]!)).join(' | ')} |`)
    .join('\n');
}
