import type { Point } from './views';

/** A square of columns: everything within `radius` blocks of the centre on both axes. */
export interface Area {
  readonly x: number;
  readonly z: number;
  readonly radius: number;
}

export const TOPICS = ['terrain', 'routes', 'stats', 'notices', 'effects'] as const;
export type Topic = (typeof TOPICS)[number];

/** Replaces the client's whole subscription. Until one is sent: every entity, as JSON, and no topic. */
export interface SubscribeMessage {
  readonly type: 'subscribe';
  /** Needed for the topics `terrain` and `routes`. */
  readonly area?: Area | undefined;
  readonly encoding?: 'json' | 'compact' | undefined;
  /** Whether entities come with their `headYaw` and `pitch`. Default false. */
  readonly heads?: boolean | undefined;
  readonly topics?: readonly Topic[] | undefined;
}

export type ClientMessage =
  | SubscribeMessage
  /** Asks for `inspection` messages about one entity, or with null for none. */
  | { readonly type: 'select'; readonly id: number | null }
  | { readonly type: 'command'; readonly text: string }
  /** Both corners are included. `block` is a block state; `'air'` breaks. */
  | { readonly type: 'fill'; readonly from: Point; readonly to: Point; readonly block: string }
  /** Takes back this client's last `fill`. */
  | { readonly type: 'undo' }
  /** Sends the intruder to a point by a planned route. */
  | { readonly type: 'lead'; readonly to: Point }
  /** Pushes the intruder along x and z, each from -1 to 1. It lapses unless repeated within a second. */
  | { readonly type: 'steer'; readonly x: number; readonly z: number; readonly jump: boolean }
  /** A `live` probe is answered again whenever blocks near it change, until the next `probe` or `unprobe`. */
  | {
      readonly type: 'probe';
      readonly from: Point;
      readonly to: Point;
      readonly mob: string;
      readonly live?: boolean | undefined;
    }
  | { readonly type: 'unprobe' }
  | { readonly type: 'pause'; readonly paused: boolean }
  /** Pauses, and runs one tick. */
  | { readonly type: 'step' };
