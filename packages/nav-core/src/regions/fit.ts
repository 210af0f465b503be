import {
  type BlockReader,
  type CellBounds,
  CONTACT,
  EYE_LEVEL,
  FLOAT_HEIGHT,
  UNPLAIN_SHIFT,
} from '@mobwise/world-core/internal';
import type { TerrainCostTable } from '../profiles/terrain-cost-table';
import type { AgentType } from '../space/agent-type';

/** What some blocks hold besides air. The plainer they are, the more boxes fit the same places among them. */
export const CUBES = 0;
export const CUBES_AND_WATER = 1;
export const ANY_SHAPES = 2;

const outlines = new Int32Array(256);

/** Which of the three describes the blocks within the bounds. A chunk that is not loaded counts as `ANY_SHAPES`. */
export function contentsOf(blocks: BlockReader, { minX, minY, minZ, maxX, maxY, maxZ }: CellBounds): number {
  let unplain = 0;
  for (let y = minY & ~15; y <= maxY; y += 16) {
    const layers = (0xffff << Math.max(minY - y, 0)) & (0xffff >> Math.max(y + 15 - maxY, 0));
    for (let z = minZ & ~15; z <= maxZ; z += 16) {
      for (let x = minX & ~15; x <= maxX; x += 16) {
        if (blocks.isPlain(x, y, z, 16, 16)) continue;
        blocks.copyOutlines(x, y, z, 16, outlines, 16);
        for (let row = Math.max(minZ - z, 0); row <= Math.min(maxZ - z, 15); row++) {
          for (let column = Math.max(minX - x, 0); column <= Math.min(maxX - x, 15); column++) {
            const outline = outlines[(row << 4) | column]!;
            if (outline & (outline >> UNPLAIN_SHIFT) & layers) return ANY_SHAPES;
            unplain |= (outline >> UNPLAIN_SHIFT) & layers;
          }
        }
      }
    }
  }
  return unplain === 0 ? CUBES : CUBES_AND_WATER;
}

/**
 * For each of the three, all that decides an agent type's regions among such blocks. Agent types with equal text have
 * equal regions there. Among cubes, a box matters only by the cells that it takes up.
 */
export function fitsOf(agent: AgentType, costTable: TerrainCostTable): readonly string[] {
  const { mode, capabilities, floats, breaches, walksOnLava, blockTerrain, width, height, span } = agent;
  const rules = [mode, Object.entries(capabilities).sort(), floats, breaches, walksOnLava, blockTerrain, costTable];
  const exact = [width, height];
  const cells = [span, span - width < 4 * CONTACT, agent.cellsTall, agent.apexCells];
  // A floater rides part of a block up, and its eyes are under water or not by ninths of a block.
  const eyes = [0, FLOAT_HEIGHT].map((feet) => Math.floor(9 * (feet + height * EYE_LEVEL)));
  const afloat = floats ? [Math.floor(FLOAT_HEIGHT + height - CONTACT), eyes] : [];
  // The exact width decides how far a body jumps and from how far it grips. `blockTerrain` can make a cube anything.
  const boxes = agent.jumpGap > 0 || agent.climbsWalls || blockTerrain ? [exact, exact] : [cells, [cells, afloat]];
  return [...boxes, exact].map((box) => JSON.stringify([rules, box]));
}
