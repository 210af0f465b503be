import type { Point, VoxelWorld } from '@mobwise/world-core';
import {
  type BlockStore,
  nearestName,
  requireCount,
  requireNumber,
  requirePoint,
  SECTION_CELLS,
  storeOf,
  VANILLA_BLOCKS,
  vanillaBlock,
} from '@mobwise/world-core/internal';

/** A block's name, with or without `minecraft:`, or a pattern that is tested on vanilla names without it. */
export type BlockName = string | RegExp;

export interface NearestBlocksOptions {
  /** In blocks, from the point to the middle of a cell, up to 512. Default 16. */
  readonly range?: number;
  /** The most cells to return. Default 1. */
  readonly count?: number;
}

interface Found extends Point {
  readonly distanceSquared: number;
}

const MAX_RANGE = 512;
const states = new Uint16Array(SECTION_CELLS);

function matches(wanted: BlockName, name: string): boolean {
  return typeof wanted === 'string' ? wanted.replace(/^minecraft:/, '') === name : name.search(wanted) >= 0;
}

function requireName(name: BlockName): void {
  if (name instanceof RegExp) return;
  if (typeof name !== 'string') throw new TypeError('names must be block names or regular expressions');
  const bareName = name.replace(/^minecraft:/, '');
  if (bareName.includes(':') || vanillaBlock(bareName) !== undefined) return;
  const known = VANILLA_BLOCKS.map((block) => block.name);
  throw new RangeError(`Unknown block ${JSON.stringify(name)}; did you mean "${nearestName(bareName, known)}"?`);
}

/** A test of stored states, which looks at each state's name only once. */
function stateTest(blocks: BlockStore, names: readonly BlockName[]): (state: number) => boolean {
  const answers = new Map<number, boolean>();
  return (state) => {
    let answer = answers.get(state);
    if (answer === undefined) {
      const name = blocks.nameOf(state).replace(/^minecraft:/, '');
      answer = names.some((wanted) => matches(wanted, name));
      answers.set(state, answer);
    }
    return answer;
  };
}

/** The lowest corners of the sections that the range reaches, nearest first, each with its least distance. */
function sectionsAround(world: VoxelWorld, centre: Point, range: number): Found[] {
  const gap = (value: number, corner: number): number => Math.max(corner + 0.5 - value, value - corner - 15.5, 0);
  const firstY = Math.max(Math.floor(centre.y - range) & ~15, world.minY);
  const lastY = Math.min(centre.y + range, world.minY + world.height - 1);
  const sections: Found[] = [];
  for (let x = Math.floor(centre.x - range) & ~15; x <= centre.x + range; x += 16) {
    for (let z = Math.floor(centre.z - range) & ~15; z <= centre.z + range; z += 16) {
      if (!storeOf(world).isLoaded(x, z)) continue;
      for (let y = firstY; y <= lastY; y += 16) {
        const distanceSquared = gap(centre.x, x) ** 2 + gap(centre.y, y) ** 2 + gap(centre.z, z) ** 2;
        if (distanceSquared <= range * range) sections.push({ x, y, z, distanceSquared });
      }
    }
  }
  return sections.sort(nearerFirst);
}

function nearerFirst(a: Found, b: Found): number {
  return a.distanceSquared - b.distanceSquared || a.y - b.y || a.z - b.z || a.x - b.x;
}

/**
 * The nearest cells that hold one of the named blocks, nearest first. A section whose palette has none of them is
 * passed over unread, and so is a chunk that is not loaded.
 */
export function nearestBlocks(
  world: VoxelWorld,
  centre: Point,
  names: BlockName | readonly BlockName[],
  { range = 16, count = 1 }: NearestBlocksOptions = {},
): Point[] {
  const blocks = storeOf(world);
  const wanted = [names].flat();
  requirePoint(centre, 'centre');
  wanted.forEach(requireName);
  requireNumber('range', range, 0, MAX_RANGE);
  requireCount('count', count, 1);
  const isWanted = stateTest(blocks, wanted);

  let found: Found[] = [];
  let limit = range * range;
  for (const section of sectionsAround(world, centre, range)) {
    if (section.distanceSquared > limit) break;
    if (!blocks.sectionMayHold(section.x, section.y, section.z, isWanted)) continue;
    const uniform = blocks.readSection(section.x, section.y, section.z, states);
    if (typeof uniform === 'number') states.fill(uniform);
    for (let cell = 0, isMatch = false; cell < SECTION_CELLS; cell++) {
      // Most cells are like the one before.
      if (cell === 0 || states[cell] !== states[cell - 1]) isMatch = isWanted(states[cell]!);
      if (!isMatch) continue;
      const x = section.x + (cell & 15);
      const y = section.y + (cell >> 8);
      const z = section.z + ((cell >> 4) & 15);
      const distanceSquared = (x + 0.5 - centre.x) ** 2 + (y + 0.5 - centre.y) ** 2 + (z + 0.5 - centre.z) ** 2;
      if (distanceSquared <= limit) found.push({ x, y, z, distanceSquared });
    }
    if (found.length < count) continue;
    found = found.sort(nearerFirst).slice(0, count);
    limit = found.at(-1)!.distanceSquared;
  }
  return found.sort(nearerFirst).map(({ x, y, z }) => ({ x, y, z }));
}
