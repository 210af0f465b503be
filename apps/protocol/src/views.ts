export interface Point {
  readonly x: number;
  readonly y: number;
  readonly z: number;
}

/** What an entity is doing, which decides its colour. The compact encoding stores the index, so only append. */
export const ACTIVITIES = [
  'idle',
  'patrol',
  'chase',
  'search',
  'return',
  'travel',
  'stuck',
  'attack',
  'flee',
  'work',
] as const;
export type Activity = (typeof ACTIVITIES)[number];

export interface EntityView extends Point {
  /** A whole number below 2^32. */
  readonly id: number;
  /** `'guard'`, `'intruder'`, or the kind of a staged mob. */
  readonly type: string;
  /** Radians, as in the game: the entity faces (-sin yaw, cos yaw) in x and z. */
  readonly yaw: number;
  /** The same for its head, and how far down that looks. They are sent to a client that subscribes with `heads`. */
  readonly headYaw?: number;
  readonly pitch?: number;
  readonly activity: Activity;
  readonly width: number;
  readonly height: number;
}

export interface RouteNode extends Point {
  /** How the node is entered: WALK, STEP_UP, FALL, JUMP, CLIMB, SWIM, BREACH or FLY. */
  readonly movement: string;
  /** The cells that are dug out, and those that are filled, before the node is entered. */
  readonly dig?: readonly Point[] | undefined;
  readonly place?: readonly Point[] | undefined;
}

/** Something that happens in an instant, and so cannot be read from one `state` to the next. */
export type Effect =
  | { readonly kind: 'hurt' | 'death'; readonly id: number; readonly at: Point }
  | { readonly kind: 'shot'; readonly from: Point; readonly at: Point }
  | { readonly kind: 'explosion'; readonly at: Point; readonly radius: number };

/** Words shown at a place in the world. */
export interface Marker {
  readonly at: Point;
  readonly label: string;
}

/** What does not change while the server runs. */
export interface Scene {
  /** The save's name. */
  readonly name: string;
  /** Such as `'overworld'` or `'the_nether'`. */
  readonly dimension: string;
  readonly minY: number;
  readonly height: number;
  /** Where the camera starts: on the ground, among the guards. */
  readonly focus: Point;
  readonly posts: readonly Point[];
  /** The buildings among which the guards were posted, if the server chose the place for them. */
  readonly village?: { readonly middle: Point; readonly radius: number } | undefined;
  /** Whether trees hide many of the posts from above. */
  readonly wooded?: boolean;
  /** The kinds of mob that a probe can plan for. The first is the default. */
  readonly mobs: readonly { readonly name: string; readonly summary: string }[];
  /** `usage` is such as `'/nav crowd <n>'`. */
  readonly commands: readonly { readonly usage: string; readonly summary: string }[];
}

/** One entity's mind. */
export interface Inspection {
  readonly name: string;
  /** Why it is doing what it does, in a sentence. */
  readonly reason: string;
  /** The running branch of its behaviour tree, from the root. */
  readonly branch: readonly string[];
  /** The state of its controller, such as FOLLOWING. */
  readonly navigation: string;
  readonly blackboard: readonly { readonly key: string; readonly value: string }[];
  /** From its eyes towards its target. `to` is where the ray ended, at a block if `clear` is false. */
  readonly sight?: { readonly from: Point; readonly to: Point; readonly clear: boolean };
  /** How far it can notice a target, in blocks. */
  readonly senseRange?: number;
  /** In half hearts. */
  readonly health?: number;
  readonly lastSeen?: Point;
  readonly predicted?: Point;
}

/** One search, laid open. */
export interface Probe {
  /** What was asked. */
  readonly from: Point;
  readonly to: Point;
  readonly mob: string;
  /** A `PathStatus` and a `PathStop`. */
  readonly status: string;
  readonly stop: string;
  /** Why the search ended, in plain words. */
  readonly explanation: string;
  readonly nodes: readonly RouteNode[];
  readonly visited: number;
  /** The cells searched as x, y, z, x, y, z…, earliest first. It may hold fewer than `visited`. */
  readonly searched: readonly number[];
  readonly micros: number;
}

/** The last sampling interval. Rates with no samples behind them are 0. */
export interface Stats {
  readonly entities: number;
  /** The mean and the longest. */
  readonly tickMillis: number;
  readonly worstTickMillis: number;
  readonly searchesPerSecond: number;
  readonly p99LatencyMicros: number;
  /** Searches that wait for a worker: now, and the most after any tick of the interval. */
  readonly queuedSearches: number;
  readonly peakQueuedSearches: number;
  readonly shedsPerSecond: number;
  /** From 0 to 1. */
  readonly travelStallRate: number;
  readonly sharedHitRate: number;
  /** How many samples lie behind `tickMillis`, `p99LatencyMicros`, `travelStallRate` and `sharedHitRate`. */
  readonly samples: {
    readonly ticks: number;
    readonly searches: number;
    readonly trips: number;
    readonly routes: number;
  };
}
