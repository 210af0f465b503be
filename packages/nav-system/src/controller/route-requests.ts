import type { Goal, GroundSearchLimits, Influence, PathNode, PathResult } from '@mobwise/nav-core';
import type { Point } from '@mobwise/world-core';
import type { Follower } from '../following/follower';
import type { RouteLine } from '../routing/route-line';
import type { ReplanReason } from './events';
import type { Settings } from './options';

/** The longest wait that is planned for, in ticks. After a longer one the mob stops, and is searched for again. */
const MAX_LATENCY = 100;

/** What was asked for, kept until the answer comes. */
export interface Question {
  readonly reason: ReplanReason;
  readonly goal: Goal;
  /** The target's version. */
  readonly version: number;
  /** The node of the mob's route that the search starts from, if it does not start from the mob. */
  readonly seam: PathNode | undefined;
  /** Where the mob was. */
  readonly place: Point;
  readonly tick: number;
  /** The world's journal revision. */
  readonly revision: number;
}

/** Paces one mob's searches: one at a time, left to finish, with every wish in the meantime merged into the next. */
export class RouteRequests {
  /** Why a search is owed, if one is. */
  wish: ReplanReason | undefined = undefined;
  /** No search is sent before this tick. */
  notBefore = 0;
  /** The search in flight, or the last one if its answer has been taken. */
  question: Question | undefined = undefined;
  inFlight = false;
  /** The ticks that an answer is expected to take. */
  latency = 0;

  constructor(
    private readonly line: RouteLine,
    private readonly follower: Follower,
    private readonly settings: Settings,
  ) {}

  /** Whether a route is owed or on its way. */
  get pending(): boolean {
    return this.wish !== undefined || this.inFlight;
  }

  /** The nodes that the mob will pass while it waits for an answer. */
  get lead(): number {
    return Math.ceil(this.latency * this.follower.drive.mob.speed * this.follower.pace);
  }

  /** `fromEnd` continues the present route; otherwise the search starts from where the mob will be when it is back. */
  send(
    goal: Goal,
    version: number,
    limits: GroundSearchLimits,
    zones: readonly Influence[],
    fromEnd: boolean,
    tick: number,
  ): void {
    const { follower, settings } = this;
    const { mob, blocks } = follower.drive;
    const seam = fromEnd && follower.hasRoute ? follower.nodes.at(-1) : this.chooseSeam();
    const { mode, profile, capabilities } = settings;
    const influences = zones.length === 0 ? settings.influences : [...settings.influences, ...zones];
    const start: Point = seam ?? mob.position;
    const place = { x: mob.position.x, y: mob.position.y, z: mob.position.z };
    this.question = { reason: this.wish!, goal, version, seam, place, tick, revision: blocks.journal.committed };
    this.wish = undefined;
    this.inFlight = true;
    this.line.ask(
      { world: mob.world, start, goal, box: mob.box, mode, profile, capabilities, limits, influences },
      !follower.hasRoute,
    );
  }

  take(tick: number): PathResult | undefined {
    const { follower } = this;
    // A mob in mid-air cannot change its course, except beyond the place where it will land.
    if (follower.hasRoute && follower.isCommitted && !this.isSeamAhead()) return undefined;
    const result = this.line.take();
    if (result === undefined) return undefined;
    this.inFlight = false;
    const waited = Math.min(tick - this.question!.tick, MAX_LATENCY);
    if (!result.shed) this.latency = Math.max(waited, (this.latency + waited) >> 1);
    return result;
  }

  cancel(): void {
    if (this.inFlight) this.line.cancel();
    this.inFlight = false;
    this.wish = undefined;
    this.notBefore = 0;
  }

  /** Cancels, and gives up the mob's share in any target field. */
  release(): void {
    this.cancel();
    this.line.close();
  }

  private isSeamAhead(): boolean {
    const { seam } = this.question!;
    return seam !== undefined && this.follower.nodes.includes(seam, this.follower.index);
  }

  /** A node that the mob will not have passed when the answer comes, and from which it could still come back. */
  private chooseSeam(): PathNode | undefined {
    const { nodes, index, leg, isCommitted, onShortcut, hasRoute } = this.follower;
    if (!hasRoute) return undefined;
    const { lead } = this;
    if (onShortcut && lead < leg.distance) return undefined;
    if (!isCommitted && this.isOneWay(leg.from, nodes[index]!)) return undefined;
    const last = Math.min(index + Math.max(0, lead - Math.floor(leg.distance)), nodes.length - 1);
    let seam = index;
    while (seam < last && !this.isOneWay(nodes[seam]!, nodes[seam + 1]!)) seam++;
    return nodes[seam];
  }

  private isOneWay(from: Point, to: PathNode): boolean {
    return to.movement === 'JUMP' || (to.movement === 'FALL' && from.y - to.y > this.settings.capabilities.jumpHeight);
  }
}
