import type { Tool } from '../digging/tools';
import type { Point } from '../geometry/point';

interface EditOrder {
  /** The face to click, as the unit vector that points out of it. It is in view and in reach. */
  readonly face: Point;
  /** The point on that face to look at. */
  readonly aim: Point;
  /** Aborts if the controller gives the edit up before the world has changed. */
  readonly signal: AbortSignal;
}

/** How a controller wants a block dug. */
export interface DigOrder extends EditOrder {
  /** The fastest of the request's tools, or undefined for a bare hand. */
  readonly tool: Tool | undefined;
  /** How long the game takes over it, with that tool and from where the mob is. */
  readonly ticks: number;
}

/** How a controller wants a block placed. */
export interface PlaceOrder extends EditOrder {
  /** The block to click. The new block goes on its `face`. */
  readonly against: Point;
  /** The request's `place.block`. If it is undefined, any full block that does not fall will do. */
  readonly block: string | undefined;
}

/**
 * A host refuses an edit with false, or later with a promise that gives false or is rejected. Nothing else that it
 * returns counts: an edit is done only when the world has changed.
 */
export type EditAnswer = boolean | undefined | PromiseLike<unknown>;
