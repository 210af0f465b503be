import { type Point, VoxelWorld } from '@mobwise/world-core';
import { type CellBounds, requirePoint, storeOf, WORLD_LIMIT } from '@mobwise/world-core/internal';
import { StateResolver } from '../blocks/state-resolver';
import { readingPath } from '../bytes/files';
import type { BlockReport, LoadOptions } from '../report';
import { TimeSlice } from '../time-slice';
import { type Placed, sectionsIn, stampSteps } from './stamp';
import { ORIGIN, type Piece, type Structure, volumeOf } from './structure';
import { readStructureFile } from './structure-file';

export interface PasteOptions extends LoadOptions {
  /** Whether the structure's air replaces what is there. Default true. */
  readonly air?: boolean | undefined;
}

export interface PastedStructure {
  /** In blocks along each axis. */
  readonly size: Point;
  readonly report: BlockReport;
}

export interface LoadedStructure extends PastedStructure {
  readonly world: VoxelWorld;
}

type Step = () => void;

const FLOOR = -64;
const USUAL_TOP = 320;
/** Blocks of air kept over a structure that needs a taller world, for mobs on its roof. */
const HEADROOM = 16;

async function runInSlices(
  steps: readonly Step[],
  signal: AbortSignal | undefined,
  onDone?: (done: number) => void,
): Promise<void> {
  const slice = new TimeSlice();
  for (const [index, step] of steps.entries()) {
    signal?.throwIfAborted();
    step();
    onDone?.(index + 1);
    if (slice.isOver) await slice.next();
  }
  signal?.throwIfAborted();
}

function boundsOf({ offset, size }: Piece, at: Point): CellBounds {
  const [minX, minY, minZ] = [at.x + offset.x, at.y + offset.y, at.z + offset.z];
  return { minX, minY, minZ, maxX: minX + size.x - 1, maxY: minY + size.y - 1, maxZ: minZ + size.z - 1 };
}

/** Sets memory aside for each piece, and gives the work of filling it as steps of one layer each. */
function unpackSteps({ pieces }: Structure, resolver: StateResolver, at: Point): { placed: Placed[]; steps: Step[] } {
  const steps: Step[] = [];
  const placed = pieces.map((piece) => {
    const bounds = boundsOf(piece, at);
    if (Math.max(bounds.maxX, bounds.maxZ) > WORLD_LIMIT) throw new Error("it reaches beyond the world's limit");
    const readLayer = piece.open(resolver);
    const states = new Uint16Array(volumeOf(piece.size));
    const area = piece.size.x * piece.size.z;
    for (let y = 0; y < piece.size.y; y++) steps.push(() => readLayer(y, states.subarray(y * area, (y + 1) * area)));
    return { bounds, states };
  });
  return { placed, steps };
}

function requireRoom(world: VoxelWorld, { minY, maxY, ...sides }: CellBounds): void {
  const top = world.minY + world.height - 1;
  if (minY < world.minY || maxY > top) {
    throw new RangeError(
      `The structure would reach from y ${minY} to ${maxY}, outside the world's ${world.minY} to ${top}`,
    );
  }
  const missing = sectionsIn({ ...sides, minY, maxY: minY }).find((corner) => !world.isLoaded(corner));
  if (missing)
    throw new RangeError(`The structure covers chunk ${missing.x >> 4}, ${missing.z >> 4}, which is not loaded`);
}

/** Reads a .nbt, .schem, .litematic or .schematic file into a world of air, with its lowest corner at 0, 0, 0. */
export async function loadStructure(path: string | URL, options: LoadOptions = {}): Promise<LoadedStructure> {
  const { signal, onProgress } = options;
  const structure = await readingPath(path, signal, readStructureFile);
  const { size, isLegacy } = structure;
  const top = Math.max(USUAL_TOP, Math.ceil((size.y + HEADROOM) / 16) * 16);
  const world = new VoxelWorld({ minY: FLOOR, height: top - FLOOR });
  const resolver = new StateResolver(world, options, structure.legacyNames);
  await readingPath(path, signal, () => {
    const { placed, steps } = unpackSteps(structure, resolver, ORIGIN);
    const all = [...steps, ...stampSteps(storeOf(world), placed, false, isLegacy)];
    return runInSlices(all, signal, (done) => onProgress?.({ done, total: all.length }));
  });
  return { world, size, report: resolver.report };
}

/**
 * Writes a structure file into a world, with its lowest corner in the cell at `corner`. The blocks go in all at once,
 * after the whole file has been read: if it is damaged, does not fit or is aborted, no block changes.
 */
export async function pasteStructure(
  world: VoxelWorld,
  path: string | URL,
  corner: Point,
  options: PasteOptions = {},
): Promise<PastedStructure> {
  const { signal, onProgress, air = true } = options;
  const store = storeOf(world);
  requirePoint(corner, 'corner');
  const at = { x: Math.floor(corner.x), y: Math.floor(corner.y), z: Math.floor(corner.z) };
  const structure = await readingPath(path, signal, readStructureFile);
  const resolver = new StateResolver(world, options, structure.legacyNames);
  const pieces = await readingPath(path, signal, async () => {
    const { placed, steps } = unpackSteps(structure, resolver, at);
    await runInSlices(steps, signal, (done) => onProgress?.({ done, total: steps.length }));
    return placed;
  });
  for (const { bounds } of pieces) requireRoom(world, bounds);
  for (const step of stampSteps(store, pieces, air, structure.isLegacy)) step();
  return { size: structure.size, report: resolver.report };
}
