import { isPointGoal } from '@mobwise/nav-core/internal';
import type { Point } from '@mobwise/world-core';
import { type BlockStore, storeOf } from '@mobwise/world-core/internal';
import type { Job } from '../jobs/job';
import type { RequestKind } from '../jobs/request-kinds';
import type { JobSlots } from './job-slots';
import { type JobExtras, JobRow, type Offer } from './protocol';
import type { Needs } from './worker-knowledge';
import type { WorldIds } from './world-ids';

function writePoint(rows: Float64Array, at: number, { x, y, z }: Point): void {
  rows[at] = x;
  rows[at + 1] = y;
  rows[at + 2] = z;
}

/** Writes jobs that have slots as workers read them, and lists what a worker must hold in order to run them. */
export function writeOffer(jobs: readonly Job[], slots: JobSlots, worldIds: WorldIds): { offer: Offer; needs: Needs } {
  const rows = new Float64Array(jobs.length * JobRow.LENGTH);
  const extras = new Map<number, JobExtras>();
  const worlds = new Map<number, BlockStore>();
  const kinds = new Set<RequestKind>();
  jobs.forEach((job, index) => {
    const { world, kind, start, goal } = job.query;
    const store = storeOf(world);
    const worldId = worldIds.of(store);
    worlds.set(worldId, store);
    kinds.add(kind);

    const at = index * JobRow.LENGTH;
    rows[at + JobRow.SLOT] = job.slot;
    rows[at + JobRow.TICKET] = slots.ticketOf(job);
    rows[at + JobRow.WORLD] = worldId;
    rows[at + JobRow.KIND] = kind.id;
    writePoint(rows, at + JobRow.START, start);
    if (job.field === undefined && isPointGoal(goal)) writePoint(rows, at + JobRow.GOAL, goal);
    else extras.set(job.slot, { goal, field: job.field });
  });
  return { offer: { rows, extras: extras.size > 0 ? extras : undefined }, needs: { worlds, kinds } };
}
