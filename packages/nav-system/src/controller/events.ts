import type { Goal, PathResult } from '@mobwise/nav-core';
import { requireFunction } from '@mobwise/world-core/internal';
import type { EditEvents } from '../following/interactions/interaction';
import type { ReplanReason } from '../requests/path-query';
import type { NavigationOutcome } from './outcome';

/** What each event carries. */
export interface ControllerEvents extends EditEvents {
  /** A search was asked for. */
  replan: { readonly reason: ReplanReason };
  /** A search came back with a route, whole or partial. */
  route: Pick<PathResult, 'status' | 'stop' | 'nodes' | 'cost' | 'visited' | 'blocksNeeded'>;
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
  'dig',
  'place',
  'editRefused',
  'completed',
  'partial',
  'stuck',
  'failed',
  'cancelled',
];

/** Makes each event's payload once, and shares it from then on. */
function shared<Key, Payload>(create: (key: Key) => Payload): (key: Key) => Payload {
  const payloads = new Map<Key, Payload>();
  return (key) => {
    if (!payloads.has(key)) payloads.set(key, Object.freeze(create(key)));
    return payloads.get(key)!;
  };
}

// These two come with every shed, which must allocate nothing.
export const replanEvent: (reason: ReplanReason) => ControllerEvents['replan'] = shared((reason) => ({ reason }));
export const shedEvent: (ticks: number) => ControllerEvents['shed'] = shared((retryInTicks) => ({ retryInTicks }));

/** Holds events back until the controller is in a settled state, so that a listener may call any of its methods. */
export class EventQueue {
  private listeners: readonly { readonly type: EventType; readonly listener: Listener }[] = [];
  /** The first `dueCount` items are the calls to make: a listener, then its event. The array is reused. */
  private readonly due: unknown[] = [];
  private dueCount = 0;
  private isDelivering = false;
  private isClosed = false;
  /** The first error that a listener threw, until `flush` throws it on. */
  private failure: { readonly error: unknown } | undefined = undefined;

  on<Type extends EventType>(type: Type, listener: (event: ControllerEvents[Type]) => void): () => void {
    if (!EVENT_TYPES.includes(type)) {
      throw new RangeError(`There is no event "${String(type)}"; there are ${EVENT_TYPES.join(', ')}`);
    }
    const entry = { type, listener: requireFunction('listener', listener) };
    this.listeners = [...this.listeners, entry];
    return () => {
      this.listeners = this.listeners.filter((each) => each !== entry);
    };
  }

  add<Type extends EventType>(type: Type, event: ControllerEvents[Type]): void {
    for (const entry of this.listeners) {
      if (entry.type !== type) continue;
      this.due[this.dueCount++] = entry.listener;
      this.due[this.dueCount++] = event;
    }
  }

  /** Notes that no tick will follow, so the delivery that is under way, or else the next, must leave nothing behind. */
  close(): void {
    this.isClosed = true;
  }

  /** Calls every listener that is due, and then throws the first error that any of them has thrown. */
  flush(): void {
    this.deliver();
    const { failure } = this;
    if (failure === undefined || this.isDelivering) return;
    this.failure = undefined;
    throw failure.error;
  }

  /** Calls every listener that is due. It never throws, and keeps an error for the next `flush`. */
  deliver(): void {
    if (this.dueCount === 0 || this.isDelivering) return;
    const { due } = this;
    this.isDelivering = true;
    // Events that these listeners cause wait for the next flush, so one that answers a failure with another cannot spin.
    const count = this.dueCount;
    let at = 0;
    for (; at < (this.isClosed ? this.dueCount : count); at += 2) {
      try {
        (due[at] as Listener)(due[at + 1] as never);
      } catch (error) {
        this.failure ??= { error };
      }
    }
    due.copyWithin(0, at, this.dueCount);
    this.dueCount -= at;
    due.fill(undefined, this.dueCount);
    this.isDelivering = false;
  }
}
