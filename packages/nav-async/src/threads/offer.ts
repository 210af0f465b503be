import { isPointGoal } from '@mobwise/nav-core/internal';
import type { Point } from '@mobwise/world-core';
import { type BlockStore, distance, storeOf } from '@mobwise/world-core/internal';
import type { Job } from '../jobs/job';
import type { RequestKind } from '../jobs/request-kinds';
import type { JobSlots } from './job-slots';
import { EXPRESS_MILLIS, type JobExtras, JobRow, type Offer } from './protocol';
import type { Needs } from './worker-knowledge';
import type { WorldIds } from './world-ids';

const MAX_EXPRESS_OFFER = 64;
/** The blocks that a trip is taken to span when its goal is no point. */
const UNKNOWN_DISTANCE = 32;

function distanceOf({ query: { start, goal }, field }: Job): number {
  return field?.radius ?? (isPointGoal(goal) ? distance(start, goal) : UNKNOWN_DISTANCE);
}

/** The jobs that are likeliest to be short: those that have yielded least, and among them the nearest goals. */
export function expressJobs(waiting: readonly Job[]): Job[] {
  return waiting
    .filter(({ yields }) => yields < EXPRESS_MILLIS.length)
    .sort((a, b) => a.yields - b.yields || distanceOf(a) - distanceOf(b))
    .slice(0, MAX_EXPRESS_OFFER);
}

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
    const { world, kind, start, goal, wantsRoute } = job.query;
    const store = storeOf(world);
    const worldId = worldIds.of(store);
    worlds.set(worldId, store);
    kinds.add(kind);

    const at = index * JobRow.LENGTH;
    rows[at + JobRow.SLOT] = job.slot;
    rows[at + JobRow.TICKET] = slots.ticketOf(job);
    rows[at + JobRow.WORLD] = worldId;
    rows[at + JobRow.KIND] = kind.id;
    rows[at + JobRow.YIELDS] = job.yields;
    writePoint(rows, at + JobRow.START, start);
    if (job.field === undefined && wantsRoute !== false && isPointGoal(goal)) writePoint(rows, at + JobRow.GOAL, goal);
    else extras.set(job.slot, { goal, field: job.field, wantsRoute });
  });
  return { offer: { rows, extras: extras.size > 0 ? extras : undefined }, needs: { worlds, kinds } };
}
