import type { PathNode } from '@mobwise/nav-core';
import { hasEdits } from '@mobwise/nav-core/internal';
import type { Point } from '@mobwise/world-core';
import { MOVES } from '../following/moves';
import type { PathFollower } from '../following/path-follower';
import type { PathRequestSlot } from '../requests/path-request-slot';
import type { Target } from './target';

/** Ticks before a shed search is sent again. Up to as many again are added, so that a crowd does not retry as one. */
const SHED_DELAY = 10;
/** The next part of a far route is asked for while this many nodes of the last are left. */
const CONTINUATION_LEAD = 8;
/** A blocked mob waits a tick for every this many places that its last search expanded, before it searches again. */
const VISITS_PER_COOLDOWN_TICK = 1000;
const MIN_COOLDOWN = 5;
const MAX_COOLDOWN = 100;
/** A target that has moved no further than this, in blocks, has only drifted: its search would go much as before. */
const DRIFT = 2;
/** The longest wait for an answer that is planned for, in ticks. After a longer one the mob stops and asks again. */
const MAX_LATENCY = 100;

/** Decides when a wanted search is sent, where it starts, and when its answer can be used. Times are in ticks. */
export class ReplanPolicy {
  /** How long an answer is expected to take. */
  private latency = 0;
  /** A blocked mob does not repeat its search before this tick. */
  private cooldownEnd = 0;

  constructor(
    private readonly slot: PathRequestSlot,
    private readonly follower: PathFollower,
    private readonly target: Target,
  ) {}

  /** A search must be wanted. */
  isTimeToSend(now: number): boolean {
    const { slot, follower, target } = this;
    const { query, pendingReason } = slot;
    if (now < slot.retryAt) return false;
    const hasOnlyDrifted = pendingReason === 'NEW_TARGET' && query !== undefined && target.isNear(query.goal, DRIFT);
    if (!slot.isFreeToSend(hasOnlyDrifted)) return false;
    if (now < this.cooldownEnd && (hasOnlyDrifted || pendingReason === 'BLOCK_CHANGE')) return false;
    if (!follower.hasRoute) {
      // A mob that is finishing a leap searches from where it lands, unless it is falling out of the world.
      const { position, world } = follower.motor.mob;
      return follower.canStopNow || position.y < world.minY;
    }
    const nodesLeft = follower.nodes.length - follower.index;
    if (slot.continuesRoute) return nodesLeft <= CONTINUATION_LEAD + this.lead && !this.hasEditsAhead;
    if (pendingReason !== 'NEW_TARGET' || query === undefined || slot.search !== undefined) return true;
    // A far target that has moved a little changes nothing yet about the way there.
    return now - query.sentAt >= nodesLeft >> 2 || !target.isNear(query.goal, nodesLeft >> 2);
  }

  /** A mob in mid-air cannot change its course, except beyond the place where it will land. */
  canUseAnswer(): boolean {
    const { follower } = this;
    if (!follower.hasRoute || follower.canStopNow) return true;
    const seam = this.slot.query?.seam;
    return seam !== undefined && follower.nodes.includes(seam, follower.index);
  }

  /**
   * The node of the route to search from, or undefined to search from the mob. It is one that the mob will not have
   * passed when the answer comes, and from which it could still come back.
   */
  chooseSeam(jumpHeight: number): PathNode | undefined {
    const { nodes, index, segment, canStopNow, onShortcut, hasRoute } = this.follower;
    if (!hasRoute) return undefined;
    if (this.slot.continuesRoute) return nodes.at(-1);
    if (hasEdits(nodes[index]!)) return undefined;
    const { lead } = this;
    if (onShortcut && lead < segment.distance) return undefined;
    if (canStopNow && isOneWay(segment.from, nodes[index]!, jumpHeight)) return undefined;
    const last = Math.min(index + Math.max(0, lead - Math.floor(segment.distance)), nodes.length - 1);
    let seam = index;
    while (seam < last && !hasEdits(nodes[seam + 1]!) && !isOneWay(nodes[seam]!, nodes[seam + 1]!, jumpHeight)) seam++;
    return nodes[seam];
  }

  /** The estimate rises at once with a slow answer, and falls by halves. */
  noteAnswer(now: number): void {
    const waited = Math.min(now - this.slot.query!.waitingSince, MAX_LATENCY);
    this.latency = Math.max(waited, (this.latency + waited) >> 1);
  }

  /** Holds back the next search of a mob whose last one found no way, for longer the more that one cost. */
  startCooldown(now: number, visited: number): void {
    this.cooldownEnd = now + Math.min(MIN_COOLDOWN + Math.floor(visited / VISITS_PER_COOLDOWN_TICK), MAX_COOLDOWN);
  }

  endCooldown(): void {
    this.cooldownEnd = 0;
  }

  /** The mob's position spreads the delays, which keeps a run repeatable. */
  shedDelay(now: number): number {
    return SHED_DELAY + ((now + (Math.abs(this.follower.motor.mob.position.x * 7) | 0)) % SHED_DELAY);
  }

  /** A search sees the world as it is, so it cannot start from beyond an edit that has yet to be made. */
  private get hasEditsAhead(): boolean {
    return this.follower.nodes.findLastIndex(hasEdits) >= this.follower.index;
  }

  /** The nodes that the mob will pass while it waits for an answer. */
  private get lead(): number {
    return Math.ceil(this.latency * this.follower.motor.mob.speed * this.follower.pace);
  }
}

function isOneWay(from: Point, to: PathNode, jumpHeight: number): boolean {
  return MOVES[to.movement].isOneWay(from, to, jumpHeight);
}
