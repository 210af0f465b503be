import type { Stats } from '@mobwise/protocol';
import { count, duration, element } from './dom';

/** Half a minute, at two samples a second. */
const SAMPLES = 60;
const SVG = 'http://www.w3.org/2000/svg';

interface Series {
  /** Undefined if the interval had nothing to measure. */
  readonly read: (stats: Stats) => number | undefined;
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
    read: (stats) => stats.tickMillis,
    label: 'tick time',
    meaning: 'The mean. A tick may take 50 ms.',
    format: (millis) => duration(millis * 1000),
    floor: 2,
    alarm: 50,
  },
  {
    read: (stats) => stats.searchesPerSecond,
    label: 'searches/s',
    meaning: 'Searches that finished.',
    format: count,
    floor: 10,
  },
  {
    read: ({ samples, p99LatencyMicros }) => (samples.searches > 0 ? p99LatencyMicros : undefined),
    label: 'p99 latency',
    meaning: 'From asking for a route to having it, rounded up.',
    format: duration,
    floor: 4000,
  },
  {
    read: (stats) => stats.peakQueuedSearches,
    label: 'queue',
    meaning: 'The most searches that were waiting for a worker.',
    format: count,
    floor: 10,
  },
  {
    read: (stats) => stats.shedsPerSecond,
    label: 'sheds/s',
    meaning: 'Searches turned away by a full queue.',
    format: count,
    floor: 10,
    alarm: 0,
  },
  {
    read: ({ samples, travelStallRate }) => (samples.trips > 0 ? travelStallRate : undefined),
    label: 'travelStallRate',
    meaning: 'The share of journeys that ended stuck.',
    format: percent,
    floor: 0.1,
    alarm: 0.05,
  },
  {
    read: ({ samples, sharedHitRate }) => (samples.routes > 0 ? sharedHitRate : undefined),
    label: 'sharedHitRate',
    meaning: 'The share of routes read from a shared field.',
    format: percent,
    floor: 1,
  },
];

/** One series: its latest value, and a line through the recent ones. */
class Chart {
  readonly element: HTMLElement;
  private readonly value = element('b', {}, '–');
  private readonly peak = element('small');
  private readonly area = document.createElementNS(SVG, 'polygon');
  private readonly line = document.createElementNS(SVG, 'polyline');
  private history: (number | undefined)[] = [];

  constructor(private readonly series: Series) {
    const plot = document.createElementNS(SVG, 'svg');
    plot.append(this.area, this.line);
    plot.setAttribute('viewBox', `0 -0.05 ${SAMPLES - 1} 1.1`);
    plot.setAttribute('preserveAspectRatio', 'none');
    const caption = element('figcaption', {}, series.label);
    this.element = element('figure', { title: series.meaning }, caption, this.value, plot, this.peak);
  }

  add(stats: Stats): void {
    this.show([...this.history, this.series.read(stats)].slice(-SAMPLES));
  }

  /** An interval with nothing to measure has no point on the line, and reads as a dash. */
  show(history: (number | undefined)[]): void {
    const { format, floor, alarm = Infinity } = this.series;
    this.history = history;
    const start = SAMPLES - history.length;
    const samples = history.flatMap((value, index) => (value === undefined ? [] : [{ x: start + index, value }]));
    const peak = Math.max(0, ...samples.map(({ value }) => value));
    const points = samples.map(({ x, value }) => `${x},${1 - value / Math.max(floor, peak)}`).join(' ');
    this.line.setAttribute('points', points);
    this.area.setAttribute('points', points && `${samples[0]!.x},1 ${points} ${samples.at(-1)!.x},1`);
    const latest = history.at(-1);
    this.value.textContent = latest === undefined ? '–' : format(latest);
    this.peak.textContent = `peak ${samples.length === 0 ? '–' : format(peak)}`;
    this.element.classList.toggle('alarm', (latest ?? 0) > alarm);
  }
}

export class Charts {
  private readonly charts = SERIES.map((series) => new Chart(series));
  readonly element = element(
    'section',
    { className: 'panel charts', ariaLabel: 'Charts' },
    ...this.charts.map((chart) => chart.element),
  );

  /** The charts stand still while the game does, so that a pause keeps them for reading. */
  add(stats: Stats): void {
    if (stats.samples.ticks > 0) for (const chart of this.charts) chart.add(stats);
  }

  clear(): void {
    for (const chart of this.charts) chart.show([]);
  }
}
