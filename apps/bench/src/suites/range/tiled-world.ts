import type { Section, VoxelWorld } from '@mobwise/world-core';
import { type Build, emptyLike } from '../../builds';

/** A square of chunks: its north-west corner and its side. */
interface Square {
  readonly x: number;
  readonly z: number;
  readonly side: number;
}

const OPPOSITE: Readonly<Record<string, string>> = { east: 'west', west: 'east', north: 'south', south: 'north' };

function largestLoadedSquare(world: VoxelWorld): Square {
  const sides = new Map<string, number>();
  const sideAt = (x: number, z: number): number => sides.get(`${x},${z}`) ?? 0;
  let largest = { x: 0, z: 0, side: 0 };
  for (const { x, z } of world.chunks().sort((a, b) => b.x - a.x || b.z - a.z)) {
    const side = 1 + Math.min(sideAt(x + 1, z), sideAt(x, z + 1), sideAt(x + 1, z + 1));
    sides.set(`${x},${z}`, side);
    if (side > largest.side) largest = { x, z, side };
  }
  return largest;
}

/** Turns the blocks round as well, so that stairs still rise the right way and fences still join. */
function reflected(section: Section, acrossX: boolean, acrossZ: boolean): Section {
  const turn = (side: string): string => ((/east|west/.test(side) ? acrossX : acrossZ) ? OPPOSITE[side]! : side);
  const palette = section.palette.map((state) => state.replace(/(?<=[[,=])(east|west|north|south)\b/g, turn));
  const { indices } = section;
  const flip = (acrossX ? 15 : 0) | (acrossZ ? 15 << 4 : 0);
  return indices === undefined
    ? { ...section, palette }
    : { ...section, palette, indices: Uint16Array.from(indices, (_, cell) => indices[cell ^ flip]!) };
}

/** For each build, a world of `chunks` by `chunks`: part of a save, reflected again and again so that its edges meet. */
export function tiledWorlds(source: VoxelWorld, builds: readonly Build[], chunks: number): VoxelWorld[] {
  const square = largestLoadedSquare(source);
  const period = 2 * square.side;
  const fold = (at: number): number => (at < square.side ? at : period - 1 - at);
  const worlds = builds.map((build) => emptyLike(build, source));
  for (let x = 0; x < Math.min(period, chunks); x++) {
    for (let z = 0; z < Math.min(period, chunks); z++) {
      const sections = source
        .getChunk(square.x + fold(x), square.z + fold(z))!
        .map((section) => reflected(section, x >= square.side, z >= square.side));
      for (let toX = x; toX < chunks; toX += period)
        for (let toZ = z; toZ < chunks; toZ += period) for (const world of worlds) world.setChunk(toX, toZ, sections);
    }
  }
  return worlds;
}
