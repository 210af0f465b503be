import { stateIdOf } from '@mobwise/flying-squid';
import type { VoxelWorld } from '@mobwise/world-core';
import type { Column, Server } from 'flying-squid';

const AIR = 0;
const FULL_LIGHT = 15;
/** The heights that are lit. They take in the moat's bed and the highest roof. */
const LIT = { from: 48, to: 111 };

/** flying-squid works out no light, so every column is given that of this one. */
function daylitColumn(column: Column): Column {
  for (let y = LIT.from; y <= LIT.to; y++) {
    for (let cell = 0; cell < 256; cell++) column.setSkyLight({ x: cell & 15, y, z: cell >> 4 }, FULL_LIGHT);
  }
  return column;
}

/** Loads the town into the server's empty overworld, and keeps it loaded when no player is near. */
export function copyTown(town: VoxelWorld, { overworld, registry }: Server): void {
  const { skyLightMask, skyLightSections } = daylitColumn(overworld.chunkGenerator(0, 0));
  for (const { x, z } of town.chunks()) {
    const column = Object.assign(overworld.chunkGenerator(x, z), { skyLightMask, skyLightSections });
    for (const { y, palette, indices } of town.getChunk(x, z)!) {
      const ids = palette.map((state) => stateIdOf(registry, state) ?? AIR);
      if (ids.every((id) => id === AIR)) continue;
      for (let cell = 0; cell < 4096; cell++) {
        const id = ids[indices?.[cell] ?? 0]!;
        if (id !== AIR) column.setBlockStateId({ x: cell & 15, y: y * 16 + (cell >> 8), z: (cell >> 4) & 15 }, id);
      }
    }
    overworld.setLoadedColumn(x, z, column);
  }
  const unloadColumn = overworld.unloadColumn.bind(overworld);
  overworld.unloadColumn = (x, z) => void (town.isLoaded({ x: x * 16, y: 0, z: z * 16 }) || unloadColumn(x, z));
}
