import type { Row } from './suite';

// In pixels.
const LABELS = 110;
const DECADE = 100;
const GROUP = 58;
const BAR = 14;
const TOP = 34;
/** The axis runs from 1 µs to this power of ten. */
const DECADES = 6;
const TICKS = ['1 µs', '10 µs', '100 µs', '1 ms', '10 ms', '100 ms', '1 s'];
const COLOURS = ['#1a7f37', '#8fce9f', '#9aa0a6'];

const text = (x: number, y: number, words: string, anchor = 'start'): string =>
  `<text x="${x}" y="${y}" text-anchor="${anchor}">${words}</text>`;
const bar = (x: number, y: number, width: number, series: number): string =>
  `<rect x="${x}" y="${y}" width="${width.toFixed(1)}" height="${BAR}" fill="${COLOURS[series]}"/>`;

/** An SVG of the `search` suite's classes: steady, cold and the peer, on a logarithmic axis. */
export function searchChart(rows: readonly Row[]): string {
  const steady = rows.filter(({ measure }) => measure.endsWith(', steady'));
  const bottom = TOP + steady.length * GROUP;
  const legend = ['Mobwise, steady', 'Mobwise, cold', steady[0]!.baseline!.name].map(
    (name, series) => bar(LABELS + series * 170, 8, BAR, series) + text(LABELS + series * 170 + 20, 20, name),
  );
  const axis = TICKS.map((tick, decade) => {
    const x = LABELS + decade * DECADE;
    return `<path d="M${x} ${TOP}V${bottom}" stroke="#e0e0e0"/>${text(x, bottom + 16, tick, 'middle')}`;
  });
  const groups = steady.map(({ measure, value, baseline }, index) => {
    const name = measure.replace(', steady', '');
    const cold = rows.find((row) => row.measure === `${name}, cold`)!.value;
    const y = TOP + index * GROUP + 6;
    const bars = [value, cold, baseline!.value].map((micros, series) =>
      bar(LABELS, y + series * (BAR + 1), Math.log10(micros) * DECADE, series),
    );
    return text(LABELS - 10, y + 27, name, 'end') + bars.join('');
  });
  const size = `width="${LABELS + DECADES * DECADE + 30}" height="${bottom + 26}"`;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" ${size} font-family="sans-serif" font-size="13">`,
    '<title>Time for one search</title><rect width="100%" height="100%" fill="#fff"/>',
    ...legend,
    ...axis,
    ...groups,
    '</svg>\n',
  ].join('\n');
}
