import { packIndices, paletteEntry } from './nbt';

/** `states` runs along x, then z, then y. Each function gives a file's root compound. */
export interface Build {
  size: [number, number, number];
  states: string[];
}

function indexed({ states }: Build) {
  const palette = [...new Set(states)].filter((state) => state !== undefined);
  return { palette, indices: states.map((state) => palette.indexOf(state)) };
}

export function positionOf({ size: [width, , length] }: Build, cell: number): [number, number, number] {
  return [cell % width, Math.floor(cell / (width * length)), Math.floor(cell / width) % length];
}

/** Cells whose state is undefined are left out, as structure voids are. */
export function structureBlock(build: Build, DataVersion = 3955) {
  const { palette, indices } = indexed(build);
  const blocks = indices
    .map((state, cell) => ({ state, pos: positionOf(build, cell) }))
    .filter(({ state }) => state >= 0);
  return { DataVersion, size: build.size, palette: palette.map(paletteEntry), blocks };
}

export function sponge(build: Build, Version: number) {
  const { palette, indices } = indexed(build);
  const [Width, Height, Length] = build.size;
  const Palette = Object.fromEntries(palette.map((state, index) => [state, index]));
  const Data = Uint8Array.from(indices.flatMap((index) => (index < 128 ? [index] : [(index & 127) | 128, index >> 7])));
  const head = { Version, DataVersion: Version > 1 ? 3955 : undefined, Width, Height, Length };
  return Version === 3 ? { Schematic: { ...head, Blocks: { Palette, Data } } } : { ...head, Palette, BlockData: Data };
}

/** `corner` is the region's lowest. A backward region is given from its highest, with a negative size. */
export function litematicRegion(build: Build, corner = [0, 0, 0], backward = false) {
  const { palette, indices } = indexed(build);
  const point = ([x, y, z]) => ({ x, y, z });
  return {
    Position: point(corner.map((value, axis) => (backward ? value + build.size[axis] - 1 : value))),
    Size: point(build.size.map((side) => (backward ? -side : side))),
    BlockStatePalette: palette.map(paletteEntry),
    BlockStates: packIndices(indices, Math.max(2, Math.ceil(Math.log2(palette.length))), false),
  };
}

export function litematic(Regions) {
  return { Version: 6, MinecraftDataVersion: 3955, Regions };
}

/** The states are `id:meta`. */
export function mcedit({ size: [Width, Height, Length], states }: Build) {
  const part = (index) => Uint8Array.from(states, (state) => Number(state.split(':')[index]));
  return { Width, Height, Length, Materials: 'Alpha', Blocks: part(0), Data: part(1) };
}
