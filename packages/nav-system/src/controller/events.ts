import type { Goal, PathNode, PathStatus, PathStop } from '@mobwise/nav-core';

export const ControllerState = {
  /** It has had no goal yet. */
  IDLE: 'IDLE',
  /** Waiting for a route, with none left to walk. */
  COMPUTING: 'COMPUTING',
  FOLLOWING: 'FOLLOWING',
  COMPLETED: 'COMPLETED',
  /** On a route that stops short of the goal or, once `active` is false, at the end of one. */
  PARTIAL: 'PARTIAL',
  STUCK: 'STUCK',
  FAILED: 'FAILED',
  CANCELLED: 'CANCELLED',
} as const;
export type ControllerState = keyof typeof ControllerState;

/** The state that each way of ending leaves a controller in. */
const STATE_AFTER = {
  ARRIVED: 'COMPLETED',
  /** A search proved that no route exists. */
  UNREACHABLE: 'PARTIAL',
  /** The way on lies through chunks that are not loaded. */
  CHUNK_UNLOADED: 'PARTIAL',
  /** The widest search allowed got no nearer. The goal may yet be reachable. */
  GAVE_UP: 'PARTIAL',
  /** A partial plan was walked to its end. */
  PLAN_ENDED: 'PARTIAL',
  /** The mob could not move along its route, nor along another. */
  STALLED: 'STUCK',
  /** The host would not open a door, and there is no other way. */
  DOOR_REFUSED: 'STUCK',
  INVALID_REQUEST: 'FAILED',
  SEARCH_FAILED: 'FAILED',
  /** By `cancel`, or by the signal given to `goto`. */
  CANCELLED: 'CANCELLED',
  /** Another goal or a plan took its place. Only `goto` reports this, as the mob travels on. */
  REPLACED: 'CANCELLED',
  /** The controller or its system was closed. */
  CLOSED: 'CANCELLED',
  /** The entity's `alive` became false. */
  REMOVED: 'CANCELLED',
} as const;
export type EndReason = keyof typeof STATE_AFTER;

/** How a navigation ended. */
export interface NavigationOutcome {
  readonly state: (typeof STATE_AFTER)[EndReason];
  readonly reason: EndReason;
  /** For FAILED: what was wrong with the request, or what the search threw. */
  readonly message?: string;
}

export function outcomeOf(reason: EndReason, message?: string): NavigationOutcome {
  const state = STATE_AFTER[reason];
  return message === undefined ? { state, reason } : { state, reason, message };
}

export type ReplanReason =
  | 'NEW_TARGET'
  /** An edit touched the route, or may have freed a blocked mob. */
  | 'BLOCK_CHANGE'
  /** The next leg of a chain of partial routes, or a wider search for it. */
  | 'PARTIAL_CONTINUATION'
  | 'SHED_RETRY'
  /** The mob was moved or fell off its route, or could not get on to a new one. */
  | 'OFF_ROUTE'
  | 'STALLED'
  | 'DOOR_REFUSED'
  /** By `replan`. */
  | 'REQUESTED';

/** What each event carries. */
export interface ControllerEvents {
  /** A search was asked for. */
  replan: { readonly reason: ReplanReason };
  /** A search came back with a route, whole or partial. */
  route: { readonly status: PathStatus; readonly stop: PathStop; readonly nodes: readonly PathNode[] };
  shed: { readonly retryInTicks: number };
  /** Once a goal, as soon as it is proved. The mob walks on to the nearest place. */
  targetUnreachable: { readonly goal: Goal };
  completed: NavigationOutcome;
  partial: NavigationOutcome;
  stuck: NavigationOutcome;
  failed: NavigationOutcome;
  cancelled: NavigationOutcome;
}

type EventType = keyof ControllerEvents;
type Listener = (event: never) => void;

const EVENT_TYPES: readonly EventType[] = [
  'replan',
  'route',
  'shed',
  'targetUnreachable',
  'completed',
  'partial',
  'stuck',
  'failed',
  'cancelled',
];

/** Holds events back until the controller is in a settled state, so that a listener may call any of its methods. */
export class EventQueue {
  private listeners: readonly { readonly type: EventType; readonly listener: Listener }[] = [];
  /** Undefined while nothing is due, which spares each tick a look at the list. */
  private due: (() => void)[] | undefined = undefined;
  private flushing = false;

  on<Type extends EventType>(type: Type, listener: (event: ControllerEvents[Type]) => void): () => void {
    if (!EVENT_TYPES.includes(type)) {
      throw new RangeError(`There is no event "${String(type)}"; there are ${EVENT_TYPES.join(', ')}`);
    }
    if (typeof listener !== 'function') throw new TypeError('listener must be a function');
    const entry = { type, listener };
    this.listeners = [...this.listeners, entry];
    return () => {
      this.listeners = this.listeners.filter((each) => each !== entry);
    };
  }

  add<Type extends EventType>(type: Type, event: ControllerEvents[Type]): void {
    for (const entry of this.listeners) {
      if (entry.type !== type) continue;
      this.due ??= [];
      this.due.push(() => entry.listener(event as never));
    }
  }

  /** If a listener throws, the error reaches the caller and the remaining events wait for the next flush. */
  flush(): void {
    const { due } = this;
    if (due === undefined || this.flushing) return;
    this.flushing = true;
    try {
      // Events that these listeners cause wait too, so a listener that answers a failure with another cannot spin.
      for (let count = due.length; count > 0; count--) due.shift()!();
      if (due.length === 0) this.due = undefined;
    } finally {
      this.flushing = false;
    }
  }
}
