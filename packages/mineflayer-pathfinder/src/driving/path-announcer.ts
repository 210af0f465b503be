import type { NavigatorEvents } from '@mobwise/mineflayer';
import type { Bot } from 'mineflayer';
import { computedPath, NO_ROUTE, type PartiallyComputedPath, type Route } from '../translation/paths';
import { ThinkTimer } from './think-timer';

export type PathResetReason =
  | 'goal_updated'
  | 'movements_updated'
  | 'block_updated'
  | 'chunk_loaded'
  | 'goal_moved'
  | 'dig_error'
  | 'place_error'
  | 'no_scaffolding_blocks'
  | 'stuck';

const RESET_REASONS: Partial<Record<NavigatorEvents['replan']['reason'], PathResetReason>> = {
  BLOCK_CHANGE: 'block_updated',
  STALLED: 'stuck',
  DOOR_REFUSED: 'stuck',
  OFF_ROUTE: 'stuck',
};

/** Emits `path_update` and `path_reset` for the routes to one goal. */
export class PathAnnouncer {
  /** The latest route, until it is reset. */
  route: Route | undefined;
  /** Times the present search. */
  readonly thinking: ThinkTimer = new ThinkTimer();

  constructor(
    private readonly bot: Bot,
    private readonly countBlocks: () => number,
  ) {}

  update(status: PartiallyComputedPath['status'], route: Route = this.route ?? NO_ROUTE): void {
    this.route = route.nodes.length > 1 ? route : undefined;
    // A bot that was there already has no path to tell of.
    if (this.route === undefined && status === 'success') return;
    const figures = { blocks: this.countBlocks(), time: this.thinking.read() };
    this.bot.emit('path_update', computedPath(status, route, figures));
  }

  /** Announces the route that the navigator has kept, because it serves the new goal too. */
  repeat(): void {
    const { entity, navigator } = this.bot;
    const start = { ...entity.position, movement: 'WALK' } as const;
    this.update('success', { nodes: [start, ...navigator.route], cost: navigator.route.length, visited: 0 });
  }

  /** Emits nothing if there was no route. */
  reset(reason: PathResetReason): void {
    const { route } = this;
    this.route = undefined;
    if (route !== undefined) this.bot.emit('path_reset', reason);
  }

  noticeReplan({ reason }: NavigatorEvents['replan']): void {
    const reset = RESET_REASONS[reason];
    if (reset !== undefined) this.reset(reset);
  }
}
