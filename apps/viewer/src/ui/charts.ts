import type { Stats } from '@mobwise/protocol';
import { count, duration, element } from './dom';

/** Half a minute, at two samples a second. */
const SAMPLES = 60;
const SVG = 'http://www.w3.org/2000/svg';

interface Series {
  readonly field: keyof Stats;
  readonly label: string;
  readonly meaning: string;
  readonly format: (value: number) => string;
  /** The top of the chart is never lower, so that noise near zero looks like noise. */
  readonly floor: number;
  /** The value above which the chart turns red. */
  readonly alarm?: number;
}

const percent = (share: number): string => `${(share * 100).toFixed(share > 0 && share < 0.1 ? 1 : 0)}%`;

const SERIES: readonly Series[] = [
  {
    field: 'tickMillis',
    label: 'tick time',
    meaning: 'The mean. A tick may take 50 ms.',
    format: (millis) => duration(millis * 1000),
    floor: 2,
    alarm: 50,
  },
  { field: 'searchesPerSecond', label: 'searches/s', meaning: 'Routes asked for.', format: count, floor: 10 },
  {
    field: 'p99LatencyMicros',
    label: 'p99 latency',
    meaning: 'From asking for a route to having it, rounded up.',
    format: duration,
    floor: 4000,
  },
  { field: 'queuedSearches', label: 'queue', meaning: 'Searches waiting for a worker.', format: count, floor: 10 },
  {
    field: 'shedsPerSecond',
    label: 'sheds/s',
    meaning: 'Searches turned away by a full queue.',
    format: count,
    floor: 10,
    alarm: 0,
  },
  {
    field: 'travelStallRate',
    label: 'travelStallRate',
    meaning: 'The share of journeys that ended stuck.',
    format: percent,
    floor: 0.1,
    alarm: 0.05,
  },
  {
    field: 'sharedHitRate',
    label: 'sharedHitRate',
    meaning: 'The share of routes read from a shared field.',
    format: percent,
    floor: 1,
  },
];

function createChart({ field, label, meaning, format, floor, alarm = Infinity }: Series): {
  figure: HTMLElement;
  add: (stats: Stats) => void;
} {
  const value = element('b', {}, '–');
  const plot = document.createElementNS(SVG, 'svg');
  const area = plot.appendChild(document.createElementNS(SVG, 'polygon'));
  const line = plot.appendChild(document.createElementNS(SVG, 'polyline'));
  plot.setAttribute('viewBox', `0 -0.05 ${SAMPLES - 1} 1.1`);
  plot.setAttribute('preserveAspectRatio', 'none');
  const figure = element('figure', { title: meaning }, element('figcaption', {}, label), value, plot);
  let history: number[] = [];

  const add = (stats: Stats): void => {
    history = [...history, stats[field]].slice(-SAMPLES);
    const top = Math.max(floor, ...history);
    const start = SAMPLES - history.length;
    const points = history.map((sample, index) => `${start + index},${1 - sample / top}`).join(' ');
    line.setAttribute('points', points);
    area.setAttribute('points', `${start},1 ${points} ${SAMPLES - 1},1`);
    value.textContent = format(stats[field]);
    figure.classList.toggle('alarm', stats[field] > alarm);
  };
  return { figure, add };
}

export class Charts {
  private readonly charts = SERIES.map(createChart);
  readonly element = element(
    'section',
    { className: 'panel charts', ariaLabel: 'Charts' },
    ...this.charts.map(({ figure }) => figure),
  );
  private tick = -1;

  /** The charts stand still while the game does, so that a pause keeps them for reading. */
  add(stats: Stats, tick: number): void {
    if (tick === this.tick) return;
    this.tick = tick;
    for (const chart of this.charts) chart.add(stats);
  }
}
