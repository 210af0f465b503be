import { SOURCES } from '../snapshots/adaptive-sources';
import { OUTCOMES } from '../snapshots/controller-outcomes';
import { type LatencyHistogram, topOfBucket } from '../snapshots/latency-histogram';
import type { NavigationMetricsSnapshot } from '../snapshots/navigation-snapshot';
import { SEARCH_ENDINGS } from '../snapshots/search-counts';

export type Labels = Readonly<Record<string, string>>;

export interface ExporterOptions {
  /** The first word of every name. Default `'mobwise'`. Give each system in one registry or meter its own. */
  readonly prefix?: string;
}

/** Names are dotted, as OpenTelemetry has them. */
interface Series<Value> {
  readonly name: string;
  readonly help: string;
  read(snapshot: NavigationMetricsSnapshot): Value;
}

export interface NumberSeries extends Series<[value: number, labels: Labels][]> {
  readonly labelNames: readonly string[];
}

function single(name: string, help: string, read: (snapshot: NavigationMetricsSnapshot) => number): NumberSeries {
  return { name, help, labelNames: [], read: (snapshot) => [[read(snapshot), {}]] };
}

function labelled<Key extends string>(
  name: string,
  help: string,
  [label, keys]: [string, readonly Key[]],
  read: (snapshot: NavigationMetricsSnapshot) => Readonly<Record<Key, number>>,
): NumberSeries {
  return {
    name,
    help,
    labelNames: [label],
    read: (snapshot) => keys.map((key) => [read(snapshot)[key], { [label]: key }]),
  };
}

export const COUNTERS: readonly NumberSeries[] = [
  single('searches.submitted', 'Searches submitted', (now) => now.searches.submitted),
  labelled('searches.ended', 'Searches, by how they ended', ['ending', SEARCH_ENDINGS], (now) => now.searches),
  labelled('routes', "Controllers' routes, by source", ['source', SOURCES], (now) => now.adaptiveSources),
  labelled('navigations.ended', 'Navigations, by outcome', ['outcome', OUTCOMES], (now) => now.controllerOutcomes),
  single(
    'navigations.travelling',
    'Ended navigations that began away from the goal, and every stall',
    (now) => now.controllerOutcomes.travelling,
  ),
  single('navigations.gave_up', 'Navigations that ended as GAVE_UP', (now) => now.controllerOutcomes.gaveUp),
  single(
    'navigations.chunk_unloaded',
    'Navigations that ended as CHUNK_UNLOADED',
    (now) => now.controllerOutcomes.chunkUnloaded,
  ),
  single(
    'navigations.door_refused',
    'Navigations that ended as DOOR_REFUSED',
    (now) => now.controllerOutcomes.doorRefused,
  ),
  single(
    'navigations.edit_refused',
    'Navigations that ended as EDIT_REFUSED',
    (now) => now.controllerOutcomes.editRefused,
  ),
  single('unreachable_targets', 'Targets proved out of reach', (now) => now.controllerOutcomes.unreachableTargets),
  single('stale_plans', 'Plans refused for starting too far away', (now) => now.stalePlans),
];

export const GAUGES: readonly NumberSeries[] = [
  single('searches.in_flight', 'Searches submitted and not yet ended', (now) => now.searches.inFlight),
  single('searches.active', 'Searches that a worker is running', (now) => now.queue.activeSearches),
  single('searches.queued', "Searches in the pool's queue", (now) => now.queue.queuedSearches),
  single('searches.deferred', "Controllers' requests waiting ahead of the pool", (now) => now.queue.deferredSearches),
  single('queue.capacity', 'Searches that may wait before the pool sheds', (now) => now.queue.queueCapacity),
  single('shared_fields', 'Shared target fields held', (now) => now.sharedFields.count),
  single('shared_fields.bytes', 'Memory held by shared target fields', (now) => now.sharedFields.bytes),
  single('parallelism', 'Worker threads', (now) => now.queue.parallelism),
];

export const HISTOGRAMS: readonly Series<LatencyHistogram>[] = [
  { name: 'search.latency', help: 'From submission to result', read: (now) => now.latency },
  { name: 'search.queue_wait', help: 'From submission to the start of execution', read: (now) => now.queueWait },
  { name: 'search.time', help: 'Time spent searching', read: (now) => now.searchTime },
];

/** For each bucket, its upper bound in seconds and how many samples are at or below that. */
export function cumulativeBuckets({ buckets }: LatencyHistogram): [le: string, count: number][] {
  let count = 0;
  return buckets.map((samples, bucket) => {
    count += samples;
    const top = topOfBucket(bucket);
    return [Number.isFinite(top) ? String(top / 1e6) : '+Inf', count];
  });
}
