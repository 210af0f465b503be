import type { NavigationMetricsSnapshot } from '@mobwise/nav-metrics';
import { registerPrometheusMetrics } from '@mobwise/nav-metrics/prometheus';
import type { Stats } from '@mobwise/protocol';
import { Counter, Gauge, Histogram, Registry } from 'prom-client';
import type { Reply } from './core/commands';
import type { Instance } from './core/instance';
import type { PatrolRoutes } from './guards/patrol-routes';

const TICK_BUCKET_SECONDS = [0.001, 0.002, 0.005, 0.01, 0.02, 0.03, 0.04, 0.05, 0.1, 0.25];

/** The queue is read after every tick only for this many ticks after a sample, as that is when a page is watching. */
const WATCHED_TICKS = 40;

const waitingIn = ({ queue }: NavigationMetricsSnapshot): number => queue.queuedSearches + queue.deferredSearches;

const percent = (share: number): string => `${(share * 100).toFixed(1)}%`;

/** The server's health, in three forms: for the page's charts, for Prometheus, and in words. */
export class Monitor {
  private readonly registry = new Registry();
  private readonly tickSeconds: Histogram;
  private sampled: NavigationMetricsSnapshot;
  private ticks = { count: 0, totalMillis: 0, worstMillis: 0 };
  private peakQueue = 0;
  private watchedUntil = 0;

  constructor(
    private readonly instance: Instance,
    private readonly routes: PatrolRoutes,
  ) {
    const registers = [this.registry];
    this.sampled = instance.navigation.metricsSnapshot();
    registerPrometheusMetrics(instance.navigation, { registry: this.registry });
    this.tickSeconds = new Histogram({
      name: 'mobwise_demo_tick_seconds',
      help: 'How long each tick of the game took.',
      buckets: TICK_BUCKET_SECONDS,
      registers,
    });
    new Gauge({
      name: 'mobwise_demo_entities',
      help: 'Entities in the world.',
      registers,
      collect() {
        this.set(instance.mobs.length);
      },
    });
    new Counter({
      name: 'mobwise_demo_patrol_legs_total',
      help: 'Undisturbed patrol legs, by where their route came from.',
      labelNames: ['source'],
      registers,
      collect() {
        this.reset();
        this.inc({ source: 'cache' }, routes.walked.cached);
        this.inc({ source: 'search' }, routes.walked.searched);
      },
    });
  }

  recordTick(millis: number): void {
    this.tickSeconds.observe(millis / 1000);
    this.ticks.count++;
    this.ticks.totalMillis += millis;
    this.ticks.worstMillis = Math.max(this.ticks.worstMillis, millis);
    if (this.instance.tick > this.watchedUntil) return;
    this.peakQueue = Math.max(this.peakQueue, waitingIn(this.instance.navigation.metricsSnapshot()));
  }

  /** Since the last call. Counters never reset, so each rate is the difference between two snapshots. */
  sample(): Stats {
    const now = this.instance.navigation.metricsSnapshot();
    const seconds = Math.max(now.elapsedSecondsSince(this.sampled), 0.001);
    const { searches, latency, controllerOutcomes, adaptiveSources } = now.since(this.sampled);
    const { count, totalMillis, worstMillis } = this.ticks;
    const peakQueuedSearches = Math.max(this.peakQueue, waitingIn(now));
    this.sampled = now;
    this.peakQueue = 0;
    this.watchedUntil = this.instance.tick + WATCHED_TICKS;
    this.ticks = { count: 0, totalMillis: 0, worstMillis: 0 };
    return {
      entities: this.instance.mobs.length,
      tickMillis: totalMillis / Math.max(count, 1),
      worstTickMillis: worstMillis,
      searchesPerSecond: searches.completed / seconds,
      p99LatencyMicros: latency.p99Micros,
      queuedSearches: waitingIn(now),
      peakQueuedSearches,
      shedsPerSecond: searches.rejected / seconds,
      travelStallRate: controllerOutcomes.travelStallRate,
      sharedHitRate: adaptiveSources.sharedHitRate,
      samples: {
        ticks: count,
        searches: searches.completed,
        trips: controllerOutcomes.travelling,
        routes: adaptiveSources.total,
      },
    };
  }

  prometheusText(): Promise<string> {
    return this.registry.metrics();
  }

  /** Totals since the server started. */
  report(reply: Reply): void {
    const {
      searches,
      latency,
      queueWait,
      controllerOutcomes: trips,
      adaptiveSources,
      stalePlans,
      queue,
    } = this.instance.navigation.metricsSnapshot();
    const { cached, searched } = this.routes.walked;
    const list = (counts: Record<string, number | string>): string =>
      Object.entries(counts)
        .map(([name, count]) => `${name} ${count}`)
        .join(', ');
    const { submitted, completed, failed, cancelled, rejected, superseded, inFlight } = searches;
    reply(`Tick ${this.instance.tick}, with ${this.instance.mobs.length} entities`);
    reply(`Searches: ${list({ submitted, completed, failed, cancelled, rejected, superseded, inFlight })}`);
    reply(
      `Latency: p50 ${latency.p50Micros} µs, p99 ${latency.p99Micros} µs; queue wait p99 ${queueWait.p99Micros} µs`,
    );
    reply(`Pool: ${list({ ...queue })}`);
    reply(
      `Trips: ${list({ completed: trips.completed, stuck: trips.stuck, unreachableTargets: trips.unreachableTargets, travelStallRate: percent(trips.travelStallRate) })}`,
    );
    reply(
      `Routes: ${list({ given: adaptiveSources.total, sharedHitRate: percent(adaptiveSources.sharedHitRate), stalePlans })}`,
    );
    reply(`Patrol legs: ${cached} of ${cached + searched} from the plan cache`);
  }
}
