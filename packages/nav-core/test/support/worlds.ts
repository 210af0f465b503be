import { EntityPathfinder } from '@mobwise/nav-core';
import { VoxelWorld } from '@mobwise/world-core';

export const at = (x, y, z) => ({ x, y, z });
/** The middle of a cell's floor. */
export const on = (x, y, z) => at(x + 0.5, y, z + 0.5);

export const ZOMBIE = { width: 0.6, height: 1.95 };
export const SILVERFISH = { width: 0.4, height: 0.3 };
export const GOLEM = { width: 1.4, height: 2.7 };
export const SPIDER = { width: 1.4, height: 0.9 };
export const COD = { width: 0.5, height: 0.3 };
export const BEE = { width: 0.7, height: 0.6 };

export const OPTIMAL = { heuristicWeight: 1 };
export const UNLIMITED = { maxPathLength: Infinity, maxVisited: Infinity };

export const pathfinder = new EntityPathfinder();

/** Plans for a zombie, unless the request gives another box. */
export const findPath = (request, control = undefined) => pathfinder.findPath({ box: ZOMBIE, ...request }, control);

/** Applies fills, each `[x0, y0, z0, x1, y1, z1, state]`, or `[x, y, z, state]` for one block. */
export function build(world, fills) {
  for (const fill of fills) {
    const corners = fill.slice(0, -1);
    world.fill(at(...corners.slice(0, 3)), at(...corners.slice(-3)), fill.at(-1));
  }
  return world;
}

/** Ground at y 0 that goes on for longer than the default length limit, with the fills on top. */
export const plain = (...fills) => build(new VoxelWorld(), [[-96, -8, -96, 95, -1, 95, 'stone'], ...fills]);

/** A world in which only the listed chunks are loaded, each with ground at y 0. */
export function loadedChunks(...chunks) {
  const world = new VoxelWorld({ missingChunks: 'unloaded' });
  for (const [x, z] of chunks) loadGround(world, x, z);
  return world;
}

export const loadGround = (world, chunkX, chunkZ) => world.setChunk(chunkX, chunkZ, [{ y: -1, palette: ['stone'] }]);

export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y, a.z - b.z);
export const lengthOf = (nodes) => nodes.slice(1).reduce((sum, node, i) => sum + distance(nodes[i], node), 0);
export const endOf = ({ nodes }) => at(nodes.at(-1).x, nodes.at(-1).y, nodes.at(-1).z);
export const movementsOf = ({ nodes }) => nodes.map((node) => node.movement);

/** Every cell that the box overlaps at some node, as "x,y,z". */
export function cellsTouched(nodes, { width, height }) {
  const cells = new Set();
  const half = width / 2 - 1e-6;
  for (const node of nodes) {
    for (let x = Math.floor(node.x - half); x < node.x + half; x++) {
      for (let y = Math.floor(node.y); y < node.y + height - 1e-6; y++) {
        for (let z = Math.floor(node.z - half); z < node.z + half; z++) cells.add(`${x},${y},${z}`);
      }
    }
  }
  return [...cells];
}
