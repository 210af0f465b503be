import type { Inspection, LiveEntity, Point, Probe, RouteNode, Scene, Stats } from '@mobwise/protocol';
import type { VoxelWorld } from '@mobwise/world-core';

/** Read in place for every frame, so the game can hand over its own entities. */
export type ShownEntity = LiveEntity;

export interface ShownRoute {
  /** The same array for as long as the route is the same, which is how it is sent only once. */
  readonly nodes: readonly RouteNode[];
  /** The index of the node that the entity is heading for. */
  readonly next: number;
}

/**
 * All that the network needs from the game. It is called between ticks, with arguments of the right types and within
 * the protocol's limits. To refuse a request, throw a `UserError`: its message goes to the client that asked.
 */
export interface Game {
  readonly world: VoxelWorld;
  readonly scene: Scene;
  readonly tick: number;
  readonly paused: boolean;
  /** The network keeps the centre of each client's area in here, beside any points of the game's own. */
  readonly viewers: Set<Point>;

  entities(): readonly ShownEntity[];
  entity(id: number): ShownEntity | undefined;
  routeOf(id: number): ShownRoute | undefined;
  inspect(id: number): Inspection | undefined;
  /** Called twice a second at most, and only while someone watches. */
  stats(): Stats;
  /** In Prometheus's text format. */
  metrics(): Promise<string>;

  /** `reply` may still be called after the command has returned. */
  command(text: string, reply: (line: string) => void): void | Promise<void>;
  /** Returns a function that takes the edit back, or nothing if no block changed. */
  fill(from: Point, to: Point, block: string): (() => void) | undefined;
  lead(to: Point): void;
  /** `x` and `z` are from -1 to 1. The push lapses after a second, so that a lost client lets go. */
  steer(x: number, z: number, jump: boolean): void;
  probe(from: Point, to: Point, mob: string): Probe | Promise<Probe>;
  setPaused(paused: boolean): void;
  /** Pauses, and runs one tick. */
  step(): void;
}
