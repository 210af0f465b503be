import { EventEmitter } from 'node:events';
import type { ControllerEvents } from '@mobwise/nav-system';
import { requireChoice, requireFunction } from '@mobwise/world-core/internal';
import type { TripOutcome } from './outcome';

/** The controller's events that the navigator passes on as they are. */
export const PROGRESS_EVENTS = ['replan', 'route', 'shed', 'targetUnreachable', 'dig', 'place', 'editRefused'] as const;
export const ENDINGS = ['completed', 'partial', 'stuck', 'failed', 'cancelled'] as const;

/** What each event of `bot.navigator` carries. A trip ends with one of the last five, unless another replaces it. */
export interface NavigatorEvents extends Pick<ControllerEvents, (typeof PROGRESS_EVENTS)[number]> {
  completed: TripOutcome;
  partial: TripOutcome;
  stuck: TripOutcome;
  failed: TripOutcome;
  cancelled: TripOutcome;
}

/** Holds events back until the navigator has finished its tick, so that a listener may call any of its methods. */
export class TripEvents {
  private readonly emitter = new EventEmitter().setMaxListeners(0);
  private readonly due: [type: keyof NavigatorEvents, event: unknown][] = [];

  on<Type extends keyof NavigatorEvents>(type: Type, listener: (event: NavigatorEvents[Type]) => void): () => void {
    requireChoice('event', type, [...PROGRESS_EVENTS, ...ENDINGS]);
    this.emitter.on(type, requireFunction('listener', listener));
    return () => void this.emitter.off(type, listener);
  }

  add(type: keyof NavigatorEvents, event: unknown): void {
    this.due.push([type, event]);
  }

  addEnding(outcome: TripOutcome): void {
    this.add(outcome.state.toLowerCase() as Lowercase<TripOutcome['state']>, outcome);
  }

  /** If a listener throws, the error reaches the caller and the remaining events wait for the next flush. */
  flush(): void {
    while (this.due.length > 0) this.emitter.emit(...this.due.shift()!);
  }
}
