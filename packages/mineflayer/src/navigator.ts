import type { Goal, NavigationRequest, PathNode, PathResult } from '@mobwise/nav-core';
import type { ControllerState } from '@mobwise/nav-system';
import type { Point, VoxelWorld } from '@mobwise/world-core';
import type { NavigatorSettings } from './settings';
import type { Moving } from './trips/errands';
import type { NavigatorEvents } from './trips/events';
import type { TripOutcome } from './trips/outcome';

/** Settings given here last for this call alone. */
export interface TripOptions extends NavigatorSettings {
  /** Aborting it ends the trip as CANCELLED. */
  readonly signal?: AbortSignal;
}

export interface FollowOptions extends TripOptions {
  /** How near to keep, in blocks. Default 2. */
  readonly range?: number;
  /** Whether to end once in range, or once that proves impossible, as `goto` does. Default false. */
  readonly once?: boolean;
}

export interface FleeOptions extends TripOptions {
  /** How far away is far enough, in blocks. Default 16. */
  readonly range?: number;
  /** Whether to end once out of range. Default true. If false, it keeps away until stopped or the threat is gone. */
  readonly once?: boolean;
}

export interface PlanOptions extends TripOptions {
  /** Default: where the bot is. */
  readonly start?: Point;
}

/**
 * `bot.navigator`. A bot makes one trip at a time, and a new one replaces the last. A trip's promise never rejects. It
 * holds the movement keys and the gaze while the bot travels, and leaves them alone otherwise.
 */
export interface Navigator {
  /** The controller's state during a trip, and afterwards the state that the trip ended in. */
  readonly state: ControllerState;
  /** Whether a trip is under way. */
  readonly active: boolean;
  /** What is left of the route being walked. */
  readonly route: readonly PathNode[];
  /** What the bot is doing to a block at this moment, if anything. */
  readonly editing: 'dig' | 'place' | undefined;
  /** The bot's chunks as the planner sees them: undefined until it has logged in, and new after some respawns. */
  readonly world: VoxelWorld | undefined;

  /** Travels to a point, or to one of `Goals`. Whole numbers for both x and z name a block, and mean its centre. */
  goto(goal: Goal, options?: TripOptions): Promise<TripOutcome>;
  /** Keeps near an entity until stopped. While there is no way to it, the bot waits as near as it can get. */
  follow(entity: Moving, options?: FollowOptions): Promise<TripOutcome>;
  /** Gets out of range of an entity, wherever that moves meanwhile, or of a point. */
  flee(threat: Moving | Point, options?: FleeOptions): Promise<TripOutcome>;
  /** Ends the trip, if there is one, as CANCELLED. A bot in mid-leap or over an edge first gets to safe ground. */
  stop(): void;
  /** One search, with no movement. A trip under way goes on. It rejects if the bot has not logged in yet. */
  plan(goal: Goal, options?: PlanOptions): Promise<PathResult>;
  /** The request that `plan` would make, for your own planner or pool. It throws where `plan` would reject. */
  request(goal: Goal, options?: Omit<PlanOptions, 'signal'>): NavigationRequest;
  /** Changes the settings for later trips and plans, field by field. It throws on a bad one, and changes nothing. */
  configure(changes: NavigatorSettings): void;
  /** Calls the listener on each such event, of this trip and later ones. Returns a function that stops it. */
  on<Type extends keyof NavigatorEvents>(type: Type, listener: (event: NavigatorEvents[Type]) => void): () => void;
}
