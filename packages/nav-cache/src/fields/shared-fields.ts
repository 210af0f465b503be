import type { Goal, GroundSearchLimits, Influence, NavigationRequest } from '@mobwise/nav-core';
import { isPointGoal } from '@mobwise/nav-core/internal';
import type { Point, VoxelWorld } from '@mobwise/world-core';
import { distance } from '@mobwise/world-core/internal';
import type { CachedField } from './cached-field';
import { type Extent, SharedTarget, type TargetId } from './shared-target';

/** Beyond this the oldest target is forgotten. There is at most one an actor, so only abandoned actors come near it. */
const MAX_TARGETS = 65_536;
/** In blocks, for requests whose path length has no limit. */
const MAX_RADIUS = 256;

/** Influences that price a place by where it is, whoever asks and whatever blocks lie beyond the route's corridor. */
const SHAREABLE: ReadonlySet<Influence['type']> = new Set(['zone', 'line', 'allowedAreas', 'fear'] as const);

export interface SharingLimits {
  readonly minCrowd: number;
  readonly maxBytes: number;
}

/** An actor's part in the sharing. Only `SharedFields` writes to it. */
export interface Membership {
  target: SharedTarget | undefined;
  /** The target that it joined last, even if it has left: a mob that arrives and sets off again is still in the crowd. */
  latest: SharedTarget | undefined;
}

type ResolvedRequest = NavigationRequest & {
  readonly limits: GroundSearchLimits;
  readonly influences: readonly Influence[];
};

/** The point that a field must lead to in order to answer a goal, if any can. */
export function centreOf(goal: Goal): Point | undefined {
  if (isPointGoal(goal)) return goal;
  return goal.goal === 'near' ? goal.point : undefined;
}

/** A flyer's field would fill the sky, while its own search is nearly a straight line. */
function isShareable({ mode, influences }: ResolvedRequest): boolean {
  return mode !== 'FLYING' && influences.every(({ type }) => SHAREABLE.has(type));
}

function sameTarget(a: TargetId, b: TargetId): boolean {
  return a.x === b.x && a.z === b.z && a.y === b.y && a.kind === b.kind && a.world === b.world;
}

/** Whether a target lies within a cell of a point, and has members other than this one. */
function isShared(target: SharedTarget | undefined, member: Membership, point: Point): boolean {
  if (target === undefined || target.members <= (member.target === target ? 1 : 0)) return false;
  const { x, y, z } = target.id;
  return Math.abs(x + 0.5 - point.x) <= 1.5 && Math.abs(y - point.y) <= 1.5 && Math.abs(z + 0.5 - point.z) <= 1.5;
}

/** Which actors head for which targets, and the fields that are kept for them within a cap on memory. */
export class SharedFields {
  bytes = 0;
  private readonly targets = new Map<string, SharedTarget>();
  /** Those with a field, the least recently asked for first. */
  private readonly withField = new Set<SharedTarget>();
  private lastTouched: SharedTarget | undefined;
  private readonly worldIds = new WeakMap<VoxelWorld, number>();
  private worldCount = 0;

  constructor(private readonly limits: SharingLimits) {}

  get count(): number {
    return this.withField.size;
  }

  /** Moves an actor to its request's target. Undefined if no field could answer it. Equal settings have equal `kind`. */
  join(member: Membership, kind: number, request: ResolvedRequest): SharedTarget | undefined {
    const centre = centreOf(request.goal);
    const maxRadius = Math.min(request.limits.maxPathLength, MAX_RADIUS);
    if (centre === undefined || distance(request.start, centre) > maxRadius || !isShareable(request)) {
      this.leave(member);
      return undefined;
    }
    const target = this.find(this.idOf(request, kind, centre), maxRadius, member.latest);
    if (target !== member.target) {
      this.leave(member);
      member.target = target;
      target.members++;
      if (target !== member.latest) target.countArrival();
      member.latest = target;
    }
    if (target !== this.lastTouched) this.touch(target);
    return target;
  }

  /**
   * Whether other actors head for this goal too, so that a field may come to answer it. It allocates nothing, and so
   * looks only at the actor's own last target and at the one that was asked for most recently.
   */
  hasCrowd(member: Membership, goal: Goal): boolean {
    const centre = centreOf(goal);
    return (
      centre !== undefined && (isShared(member.latest, member, centre) || isShared(this.lastTouched, member, centre))
    );
  }

  leave(member: Membership): void {
    const { target } = member;
    member.target = undefined;
    if (target !== undefined && --target.members + target.dependants === 0) this.forget(target);
  }

  /** Notes that a field is being built for a target, and returns its extent. Only its first field uses an anchor. */
  beginBuild(target: SharedTarget): Extent {
    if (target.hasBeenBuilt) this.dropAnchor(target);
    return target.beginBuild();
  }

  /** Gives a target its field, and makes room for it by dropping those least recently asked for. */
  keep(target: SharedTarget, field: CachedField): void {
    this.dropField(target);
    if (this.targets.get(target.key) !== target) return;
    target.isEvicted = field.bytes > this.limits.maxBytes;
    if (target.isEvicted) return;
    for (const oldest of this.withField) {
      if (this.bytes + field.bytes <= this.limits.maxBytes) break;
      this.dropField(oldest);
      oldest.isEvicted = true;
    }
    target.field = field;
    this.withField.add(target);
    this.bytes += field.bytes;
  }

  /** Forgets each target that has not been asked for during the last `idleLimit` sweeps and this one. */
  sweep(idleLimit: number): void {
    for (const target of this.targets.values()) if (target.idleSweeps++ >= idleLimit) this.forget(target);
  }

  clear(): void {
    for (const target of this.targets.values()) this.forget(target);
  }

  private idOf({ world, box }: NavigationRequest, kind: number, centre: Point): TargetId {
    if (!this.worldIds.has(world)) this.worldIds.set(world, this.worldCount++);
    // A box that covers an even number of cells stands on their corners.
    const shift = Math.ceil(box.width) % 2 === 0 ? 0.5 : 0;
    const [x, y, z] = [Math.floor(centre.x + shift), Math.floor(centre.y), Math.floor(centre.z + shift)];
    return { world: this.worldIds.get(world)!, kind, x, y, z };
  }

  private find(id: TargetId, maxRadius: number, previous: SharedTarget | undefined): SharedTarget {
    if (this.lastTouched !== undefined && sameTarget(this.lastTouched.id, id)) return this.lastTouched;
    const key = `${id.world} ${id.kind} ${id.x} ${id.y} ${id.z}`;
    let target = this.targets.get(key);
    if (target !== undefined) return target;
    target = new SharedTarget(key, id, this.limits.minCrowd, maxRadius);
    if (previous !== undefined) target.follow(previous);
    if (this.targets.size >= MAX_TARGETS) this.forget(this.targets.values().next().value!);
    this.targets.set(key, target);
    return target;
  }

  private touch(target: SharedTarget): void {
    for (const used of [target.anchor, target]) if (used && this.withField.delete(used)) this.withField.add(used);
    this.lastTouched = target;
  }

  private dropAnchor(target: SharedTarget): void {
    const { anchor } = target;
    target.anchor = undefined;
    if (anchor !== undefined && --anchor.dependants + anchor.members === 0) this.forget(anchor);
  }

  private forget(target: SharedTarget): void {
    this.dropAnchor(target);
    this.dropField(target);
    if (this.targets.get(target.key) === target) this.targets.delete(target.key);
    if (this.lastTouched === target) this.lastTouched = undefined;
  }

  private dropField(target: SharedTarget): void {
    if (this.withField.delete(target)) this.bytes -= target.field!.bytes;
    target.field = undefined;
  }
}
