import { type Admission, CANCELLED, requestOf, type SearchPool } from '@mobwise/nav-async/internal';
import { CachedField, centreOf, type Membership, SharedFields, type SharedTarget } from '@mobwise/nav-cache/internal';
import type { Goal } from '@mobwise/nav-core';
import { TargetField } from '@mobwise/nav-core/internal';
import type { ControllerSearch } from '../controller-search';
import { FieldBuild } from './field-build';
import type { SharedFieldOptions } from './field-options';

/** Fields are swept this many times in their expiry. */
const SWEEPS = 4;

function requestFor({ query: { world, kind, start, goal } }: ControllerSearch) {
  return requestOf(world, kind.settings, start, goal);
}

/** Answers controllers from shared target fields where it can, and passes the rest on to admission. */
export class FieldSharing {
  readonly fields: SharedFields;
  private readonly builds = new Map<SharedTarget, FieldBuild>();
  private readonly sweeper: NodeJS.Timeout | undefined;
  private isOn = true;

  constructor(
    private readonly pool: SearchPool,
    private readonly admission: Admission,
    options: Required<SharedFieldOptions>,
  ) {
    this.fields = new SharedFields(options);
    // With no workers a run must repeat exactly, so nothing in it may depend on a clock.
    if (pool.parallelism > 0) this.sweeper = startSweeping(this.fields, options.expirySeconds);
  }

  get enabled(): boolean {
    return this.isOn;
  }

  set enabled(enabled: boolean) {
    this.isOn = enabled;
    if (enabled) return;
    for (const build of this.builds.values()) build.abandon();
    this.fields.clear();
  }

  /** How many requests wait for a field. */
  get waiting(): number {
    return [...this.builds.values()].reduce((sum, build) => sum + build.waiting, 0);
  }

  /** Whether a field may come to answer a request for this goal. It allocates nothing. */
  mayAnswer(member: Membership, goal: Goal): boolean {
    return this.fields.hasCrowd(member, goal);
  }

  /** `replaces` is the actor's earlier request, which the caller is about to end. */
  route(search: ControllerSearch, member: Membership, replaces: ControllerSearch | undefined): void {
    const previous = member.target;
    // A field holds walks only, so a mob that may dig or place searches for itself.
    const { id, settings } = search.query.kind;
    const mayShare = this.isOn && settings.terraform === undefined;
    if (!mayShare) this.fields.leave(member);
    const target = mayShare ? this.fields.join(member, id, requestFor(search)) : undefined;
    if (target === undefined) this.admission.enter(search, search.urgent, replaces);
    else this.share(search, target, replaces);
    this.stopIfDeserted(previous);
  }

  leave(member: Membership): void {
    const previous = member.target;
    this.fields.leave(member);
    this.stopIfDeserted(previous);
  }

  /** Call it after the pool has closed. */
  close(): void {
    clearInterval(this.sweeper);
    this.enabled = false;
  }

  private share(search: ControllerSearch, target: SharedTarget, replaces: ControllerSearch | undefined): void {
    const answered = this.answer(search, target);
    const running = this.builds.get(target);
    const build = running ?? (target.wantsField ? this.createBuild(search, target) : undefined);
    if (build === undefined) {
      if (!answered) this.searchAlone(search, target, replaces);
      return;
    }
    if (!answered) build.hold(search);
    if (running === undefined) this.admission.enterAhead(build);
  }

  private answer(search: ControllerSearch, target: SharedTarget): boolean {
    const startedAt = performance.now();
    const route = target.routeFrom(requestFor(search));
    if (route === undefined) return false;
    search.source = 'SHARED_TARGET_FIELD';
    search.finish(route, startedAt, performance.now() - startedAt);
    return true;
  }

  private searchAlone(search: ControllerSearch, target: SharedTarget, replaces?: ControllerSearch): void {
    if (target.field !== undefined) search.source = 'FIELD_MISS_SEARCH';
    else search.source = target.isEvicted ? 'UNTRACKED_FALLBACK' : 'INDIVIDUAL_SEARCH';
    this.admission.enter(search, search.urgent, replaces);
  }

  private createBuild({ query }: ControllerSearch, target: SharedTarget): FieldBuild {
    const { revision } = query.world;
    const limits = this.fields.beginBuild(target);
    const { box } = query.kind.settings;
    const toCentre = { ...query, goal: centreOf(query.goal)! };
    const build = new FieldBuild(toCentre, limits, this.pool.metrics, (waiters, data) => {
      this.builds.delete(target);
      target.endBuild();
      if (data) this.fields.keep(target, new CachedField(new TargetField(data), limits.radius, box, revision));
      this.release(waiters, target, data !== undefined);
    });
    this.builds.set(target, build);
    return build;
  }

  /**
   * Answers the requests that waited for a field. Those that it does not reach may wait for a wider one, but never for
   * another of the same reach: a world that is always being edited would keep them waiting for ever.
   */
  private release(waiters: readonly ControllerSearch[], target: SharedTarget, built: boolean): void {
    if (this.pool.closed) {
      for (const search of waiters) search.abandon(CANCELLED);
      return;
    }
    const unanswered = built ? waiters.filter((search) => !this.answer(search, target)) : waiters;
    const widen = built && unanswered.length > 0 && target.isUnedited && target.wantsField;
    if (!widen) {
      for (const search of unanswered) this.searchAlone(search, target);
      return;
    }
    const build = this.createBuild(unanswered[0]!, target);
    for (const search of unanswered) build.hold(search);
    this.admission.enterAhead(build);
  }

  private stopIfDeserted(target: SharedTarget | undefined): void {
    if (target?.members === 0) this.builds.get(target)?.abandon();
  }
}

/** The timer holds the fields and nothing else, so it keeps neither the process nor the system alive. */
function startSweeping(fields: SharedFields, expirySeconds: number): NodeJS.Timeout {
  return setInterval(() => fields.sweep(SWEEPS), (expirySeconds * 1000) / SWEEPS).unref();
}
