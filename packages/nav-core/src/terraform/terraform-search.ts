import { editsWorld } from '../request/terraform';
import { createResult, type PathResult, type PathStatus, type PathStop } from '../results/path-result';
import type { Interruption } from '../search/interruption';
import { isEnclosed } from './enclosure';
import { EMPTIED, LabelSearch } from './label-search';
import { NOWHERE, type Pass } from './pass';
import { polishOf } from './polish';
import { type Route, routeTo } from './route';
import type { Scene } from './scene';

const UNLIMITED = Number.POSITIVE_INFINITY;

/** Labels expanded between looks at the clock, the signal and the progress made. */
const SLICE = 32;
/** A pass keeps as many labels as `maxVisited`, within these bounds. A label takes about 150 bytes, with its edits. */
const MIN_LABELS = 2 ** 17;
const MAX_LABELS = 2 ** 21;
/** The share of the remaining budget that a draft may use. The rest is for the passes after it. */
const DRAFT_SHARE = 0.5;
/** The most labels to expand for a route that is cheaper than one in hand. */
const POLISH_BUDGET = 16_384;
/** How many labels to expand without coming nearer: at the horizon, and when no route is to be had anyway. */
const HORIZON_PATIENCE = 256;
const PARTIAL_PATIENCE = 512;
/** A pass gives up once it has come no nearer for this share of `maxVisited`, since rock and air never run out. */
const STALL_SHARE = 1 / 8;
const MIN_PATIENCE = 4096;
/** A draft that has not ended after this many labels checks whether its goal is walled in. */
const ENCLOSURE_CHECK = 512;

/** How a pass ended. It has a route if it met the goal, or if it went as far as it can see towards it. */
interface Outcome {
  readonly stop: PathStop;
  readonly route?: Route | undefined;
}

/** Yields between slices, and returns its outcome. */
type Steps<Result> = Generator<void, Result, void>;

/**
 * Answers one request that may dig and place, in up to three passes:
 *
 * 1. A draft, greedy and with any number of blocks, finds some route quickly.
 * 2. If that used more blocks than there are, a second draft counts them.
 * 3. A polish at true prices may edit only along the draft, and walk anywhere. So a walk that is cheaper wins.
 */
export class TerraformSearch {
  private readonly search: LabelSearch;
  private readonly count: number;
  /** Why no budget can reach the goal from here, if that is known from the start. */
  private readonly horizon: PathStop | undefined;
  private interrupted: PathStatus | undefined;
  /** The route without edits that has come nearest, over the passes that have ended. */
  private nearestWalk: { readonly route: Route; readonly remaining: number } | undefined;
  private isInPass = false;
  private hasTriedProof = false;
  private isEnclosed = false;

  constructor(
    private readonly scene: Scene,
    private readonly interruption: Interruption,
  ) {
    const { goal, blocks, limits, request } = scene;
    this.search = new LabelSearch(scene);
    this.count = request.terraform?.place?.count ?? 0;
    const { onVisit } = interruption.control;
    if (onVisit !== undefined) this.search.onVisit = (node) => onVisit(scene.positionOf(node));

    const { minX, minZ, maxX, maxZ } = goal.bounds;
    const isLoaded = (x: number, z: number): boolean => blocks.isLoaded(Math.floor(x), Math.floor(z));
    const isHidden = maxX - minX <= 16 && [minX, maxX].every((x) => !isLoaded(x, minZ) && !isLoaded(x, maxZ));
    const isFar = scene.start !== 0 && goal.estimate(scene.placeOf(scene.start)) > limits.maxPathLength + 1;
    this.horizon = isFar ? 'LENGTH_BOUNDED' : isHidden ? 'CHUNK_UNLOADED' : undefined;
  }

  get visited(): number {
    return this.search.visited;
  }

  *run(): Steps<PathResult> {
    const { scene, search, count } = this;
    const { goal, request } = scene;
    if (scene.start === 0) return this.stranded();
    const walk: Pass = { goal, supply: 0, editsFrom: NOWHERE };
    if (!editsWorld(request.terraform)) return this.resultOf(yield* this.pass(walk, this.budgetLeft));

    let draft = yield* this.draft(UNLIMITED);
    let wanted = 0;
    if ((draft.route?.blocksUsed ?? search.successors.mostBlocksUsed) > count && draft.stop !== 'FRONTIER_EXHAUSTED') {
      const counted = yield* this.draft(count);
      // What more blocks would finish is not begun with fewer.
      const fallsShort = draft.stop === 'REACHED' && counted.stop !== 'REACHED';
      wanted = draft.route?.blocksUsed ?? 0;
      draft = fallsShort ? { stop: counted.stop } : counted;
    }
    if (draft.route !== undefined) {
      const polish = polishOf(scene, draft.route, draft.stop === 'REACHED', count);
      const polished = polish && (yield* this.pass(polish, Math.min(POLISH_BUDGET, this.budgetLeft)));
      return this.resultOf(polished?.stop === 'REACHED' ? { ...draft, route: polished.route } : draft);
    }

    // The drafts may have spent their budget in the rock, or have reached by an edit what a walk reaches too.
    const patience = this.isEnclosed ? PARTIAL_PATIENCE : this.patience;
    const walked = yield* this.pass({ ...walk, patience }, this.budgetLeft);
    if (walked.stop === 'REACHED') return this.resultOf(walked);
    const result = this.resultOf({ stop: draft.stop });
    if (wanted === 0 || this.interrupted !== undefined) return result;
    return {
      ...result,
      blocksNeeded: wanted,
      reason: `Too few blocks: the route takes ${wanted}, and there are ${count}`,
    };
  }

  /** The result if the search were to end now. */
  resultSoFar(): PathResult {
    if (this.scene.start === 0) return this.stranded();
    if (this.isInPass) this.keepNearestWalk();
    return this.resultOf({ stop: 'FRONTIER_TRUNCATED' });
  }

  private draft(supply: number): Steps<Outcome> {
    const { goal, limits } = this.scene;
    const pass = { goal, supply, isGreedy: limits.heuristicWeight > 1, patience: this.patience };
    return this.pass(pass, Math.ceil(this.budgetLeft * DRAFT_SHARE));
  }

  private get patience(): number | undefined {
    const { heuristicWeight, maxVisited } = this.scene.limits;
    return heuristicWeight > 1 ? Math.max(maxVisited * STALL_SHARE, MIN_PATIENCE) : undefined;
  }

  private get budgetLeft(): number {
    return Math.floor(Math.min(this.scene.limits.maxVisited, Number.MAX_SAFE_INTEGER)) - this.search.visited;
  }

  /** Runs one pass, which expands at most `budget` labels. */
  private *pass(pass: Pass, budget: number): Steps<Outcome> {
    if (this.interrupted !== undefined) return { stop: 'FRONTIER_TRUNCATED' };
    this.search.begin(pass);
    this.isInPass = true;
    const outcome = yield* this.advance(pass, budget);
    if (outcome.stop !== 'REACHED' && pass.goal === this.scene.goal) this.keepNearestWalk();
    this.isInPass = false;
    return outcome;
  }

  private *advance(pass: Pass, budget: number): Steps<Outcome> {
    const { scene, search } = this;
    const { progress, labels, successors } = search;
    const horizon = pass.goal === scene.goal ? this.horizon : undefined;
    const maxLabels = Math.min(Math.max(scene.limits.maxVisited, MIN_LABELS), MAX_LABELS);
    const first = search.visited;
    // Edits on a route that stops short are worth making only if it can be continued from its end.
    const stopShort = (stop: PathStop): Outcome => ({
      stop,
      route:
        progress.atHorizon && stop !== 'FRONTIER_EXHAUSTED' ? routeTo(scene, labels, progress.landed.label) : undefined,
    });
    for (;;) {
      this.interrupted = this.interruption.check();
      if (this.interrupted !== undefined) return { stop: 'FRONTIER_TRUNCATED' };
      const end = search.advance(Math.min(SLICE, budget - (search.visited - first)));
      if (end > 0) return { stop: 'REACHED', route: routeTo(scene, labels, end) };
      const spent = search.visited - first;
      const isSlow = spent >= ENCLOSURE_CHECK || end === EMPTIED;
      if (isSlow && pass.maxCost === undefined && this.provesEnclosed()) return { stop: 'FRONTIER_EXHAUSTED' };
      if (end === EMPTIED) return stopShort(this.whyEmptied());
      if (spent >= budget || labels.count > maxLabels || progress.stalled > (pass.patience ?? UNLIMITED))
        return stopShort('FRONTIER_TRUNCATED');

      successors.dropsHopeless = successors.metLimit && horizon === undefined;
      search.walksOnly = progress.atHorizon && horizon !== undefined;
      if (search.walksOnly && progress.stalled > HORIZON_PATIENCE) return stopShort(horizon!);
      yield;
    }
  }

  /** Tries the proof once, so that the pass after it can still look for the nearest walk. */
  private provesEnclosed(): boolean {
    if (this.hasTriedProof) return false;
    this.hasTriedProof = true;
    this.isEnclosed = isEnclosed(this.scene);
    return this.isEnclosed;
  }

  private whyEmptied(): PathStop {
    const { metBreathLimit, metLimit, metUnloaded } = this.search.successors;
    // A place has one label, so a dearer way there with more breath left may have been lost.
    if (metBreathLimit) return 'FRONTIER_TRUNCATED';
    if (metLimit) return 'LENGTH_BOUNDED';
    return metUnloaded || this.scene.edits.digging?.metUnloaded ? 'CHUNK_UNLOADED' : 'FRONTIER_EXHAUSTED';
  }

  private keepNearestWalk(): void {
    const { label, remaining } = this.search.progress.walking;
    if (remaining <= (this.nearestWalk?.remaining ?? UNLIMITED))
      this.nearestWalk = { route: routeTo(this.scene, this.search.labels, label), remaining };
  }

  private resultOf({ stop, route = this.nearestWalk?.route }: Outcome): PathResult {
    const { scene, search } = this;
    const nodes = route?.nodes ?? [{ ...scene.placeOf(scene.start), movement: 'WALK' }];
    const { x, y, z } = scene.goal.centre ?? nodes.at(-1)!;
    if (stop === 'REACHED') return createResult('FOUND', stop, nodes, route!.cost, search.visited, { x, y, z });
    const status = this.interrupted ?? 'PARTIAL';
    const why = this.interrupted === undefined ? stop : 'FRONTIER_TRUNCATED';
    return createResult(status, why, nodes, route?.cost ?? 0, search.visited, { x, y, z });
  }

  /** The result for a start that has no place: in rock, over the void, or in an unloaded chunk. */
  private stranded(): PathResult {
    const { blocks, request, goal } = this.scene;
    const { x, y, z } = request.start;
    const stop = blocks.isLoaded(Math.floor(x), Math.floor(z)) ? 'FRONTIER_EXHAUSTED' : 'CHUNK_UNLOADED';
    return createResult('PARTIAL', stop, [{ x, y, z, movement: 'WALK' }], 0, 0, goal.centre ?? { x, y, z });
  }
}
