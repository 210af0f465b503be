import type { Point } from '@mobwise/world-core';
import type { BlockReader, CellBounds } from '@mobwise/world-core/internal';
import { forEachNear } from '../graph/invalidation';
import { MAX_AVOID_RADIUS } from '../influences/influences';
import type { SearchRequest } from '../request/navigation-request';
import type { SearchControl } from '../request/search-control';
import { createResult, failedResult, hasEdits, type PathResult } from '../results/path-result';
import type { Interruption } from '../search/interruption';
import { interruptionOf } from '../search/planner';
import { Scene } from './scene';
import { TerraformSearch } from './terraform-search';

/** How often to search before making do, when changes keep arriving just where the search is reading. */
const ATTEMPTS = 4;

/**
 * A search that keeps all its state to itself, so it can be left between slices while the world changes and other
 * searches run. If a change may have spoilt its answer, it starts again. The request must be sound, and need not edit.
 */
export class SlicedSearch {
  /** True once changes have kept the result from being what a search of the present world would give. */
  raced = false;
  private readonly interruption: Interruption;
  private attempts = 0;
  private current: { scene: Scene; search: TerraformSearch; steps: Generator<void, PathResult> } | undefined;
  /** The world's revision when the current attempt began, and how many places the attempts before it expanded. */
  private revision = 0;
  private visitedBefore = 0;
  private result: PathResult | undefined;

  constructor(
    private readonly blocks: BlockReader,
    private readonly request: SearchRequest,
    control?: SearchControl,
  ) {
    this.interruption = interruptionOf(control);
  }

  get visited(): number {
    return this.visitedBefore + (this.current?.search.visited ?? 0);
  }

  /** Expands about this many places. Returns the result once there is one. What a user's code throws makes it FAILED. */
  advance(places: number): PathResult | undefined {
    const limit = this.visited + places;
    try {
      do {
        if (this.result !== undefined) break;
        const step = (this.current ?? this.begin()).steps.next();
        if (step.done) this.conclude(step.value);
      } while (this.visited < limit);
    } catch (error) {
      this.result = failedResult(error);
    }
    return this.result;
  }

  finish(): PathResult {
    return this.advance(Number.POSITIVE_INFINITY)!;
  }

  /** The result, or else the nearest that the search has come so far without an edit. */
  best(): PathResult {
    return this.result ?? this.current?.search.resultSoFar() ?? this.advance(1) ?? this.best();
  }

  private begin(): NonNullable<SlicedSearch['current']> {
    this.attempts++;
    this.revision = this.blocks.synchronise();
    const scene = new Scene(this.blocks, this.request);
    const search = new TerraformSearch(scene, this.interruption);
    this.current = { scene, search, steps: search.run() };
    return this.current;
  }

  private conclude(result: PathResult): void {
    const changes = this.changesThatMatter(result);
    if (changes.length === 0) {
      this.result = result;
    } else if (this.attempts < ATTEMPTS && this.blocks.synchronise() !== this.revision && !this.interruption.check()) {
      this.visitedBefore = this.visited;
      this.current = undefined;
    } else {
      this.raced = true;
      this.result = this.sparedPart(result, changes);
    }
  }

  /** A whole route stands unless a change is near it. Any other answer rests on every place that the search saw. */
  private changesThatMatter({ found, nodes }: PathResult): CellBounds[] {
    const { journal } = this.blocks;
    const changes: CellBounds[] = [];
    journal.visitChanges(this.revision, journal.begun, (change) => {
      let matters = nodes.some((node) => this.isNear(node, change));
      if (!found) {
        const { graph, goal } = this.current!.scene;
        matters ||= goal.centre !== undefined && this.isNear(goal.centre, change);
        forEachNear(graph, change, () => {
          matters = true;
        });
      }
      if (matters) changes.push({ ...change });
    });
    return changes;
  }

  private isNear({ x, y, z }: Point, change: CellBounds): boolean {
    const { reachSideways, reachDown, reachUp, span } = this.current!.scene.space.agent;
    const reach = reachSideways + span + (this.request.influences?.length ? MAX_AVOID_RADIUS : 0);
    const isBeside =
      x < change.minX - reach || x > change.maxX + reach || z < change.minZ - reach || z > change.maxZ + reach;
    return !isBeside && y + reachUp >= change.minY && y - reachDown <= change.maxY + 1;
  }

  /** The walk up to the first node that a change casts doubt on, or that needs an edit. */
  private sparedPart({ status, found, nodes, cost, visited, goal }: PathResult, changes: CellBounds[]): PathResult {
    const end = nodes.findIndex((node) => hasEdits(node) || changes.some((each) => this.isNear(node, each)));
    const kept = end < 0 ? nodes : nodes.slice(0, Math.max(end, 1));
    const keptCost = (cost * (kept.length - 1)) / Math.max(nodes.length - 1, 1);
    return createResult(found ? 'PARTIAL' : status, 'FRONTIER_TRUNCATED', kept, keptCost, visited, goal);
  }
}
