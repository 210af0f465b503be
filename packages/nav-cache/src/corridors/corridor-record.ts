import type { NavigationPlan } from '@mobwise/nav-core';
import type { BlockStore } from '@mobwise/world-core/internal';
import { emptyBounds, stepBounds } from './corridor';

const step = emptyBounds();

function visitCells({ nodes, box }: NavigationPlan, visit: (x: number, y: number, z: number) => void): void {
  for (let index = 0; index < nodes.length; index++) {
    const { minX, minY, minZ, maxX, maxY, maxZ } = stepBounds(step, nodes, index, box);
    for (let x = minX; x <= maxX; x++) {
      for (let z = minZ; z <= maxZ; z++) for (let y = minY; y <= maxY; y++) visit(x, y, z);
    }
  }
}

function readStates(store: BlockStore, plan: NavigationPlan): Uint16Array {
  const states: number[] = [];
  visitCells(plan, (x, y, z) => states.push(store.stateAt(x, y, z)));
  return Uint16Array.from(states);
}

/** A cell in each section that the corridor enters. */
function sectionsOf({ nodes, box }: NavigationPlan): [x: number, y: number, z: number][] {
  const sections = new Map<string, [number, number, number]>();
  for (let index = 0; index < nodes.length; index++) {
    const { minX, minY, minZ, maxX, maxY, maxZ } = stepBounds(step, nodes, index, box);
    for (let x = minX & ~15; x <= maxX; x += 16) {
      for (let z = minZ & ~15; z <= maxZ; z += 16) {
        for (let y = minY & ~15; y <= maxY; y += 16) sections.set(`${x} ${y} ${z}`, [x, y, z]);
      }
    }
  }
  return [...sections.values()];
}

/**
 * The blocks along a plan as they were when it was stored. Keeping the blocks themselves means that a door which was
 * opened and shut again, or a chunk that was unloaded and came back, leaves the plan valid.
 */
export class CorridorRecord {
  private readonly states: Uint16Array;
  private readonly sections: readonly [number, number, number][];
  /** Each section's revision when the blocks were last found as recorded. While those hold, no block need be read. */
  private sectionRevisions: number[];

  constructor(
    private readonly store: BlockStore,
    private readonly plan: NavigationPlan,
  ) {
    this.states = readStates(store, plan);
    this.sections = sectionsOf(plan);
    this.sectionRevisions = this.readRevisions();
  }

  isIntact(): boolean {
    const revisions = this.readRevisions();
    if (revisions.every((revision, index) => revision === this.sectionRevisions[index])) return true;
    let cell = 0;
    let intact = true;
    visitCells(this.plan, (x, y, z) => {
      intact &&= this.store.stateAt(x, y, z) === this.states[cell++];
    });
    if (intact) this.sectionRevisions = revisions;
    return intact;
  }

  private readRevisions(): number[] {
    return this.sections.map(([x, y, z]) => this.store.sectionRevision(x, y, z));
  }
}
