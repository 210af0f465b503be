import { type Point, VoxelWorld } from '@mobwise/world-core';
import { Random } from '../random';
import { growCountryside } from './countryside';
import { buildDefences } from './defences';
import { Land } from './land';
import { STREET_LEVEL } from './layout';
import { buildQuarters } from './quarters';
import { Site } from './site';
import { layStreets } from './streets';

export interface Town {
  /** 256 blocks square, centred on 0, 0. Chunks beyond that are not loaded. */
  readonly world: VoxelWorld;
  /** A standing place in the market square. */
  readonly spawn: Point;
}

/** A walled town in rolling land. The street plan is fixed; the seed chooses the houses, the hills and the woods. */
export function generateTown(seed = 1): Town {
  const random = new Random(seed);
  const world = new VoxelWorld({ missingChunks: 'unloaded' });
  const centre = new Site(world, { x: 0, y: STREET_LEVEL, z: 0 });
  const land = new Land(random);
  land.shape(world);
  layStreets(centre, random);
  buildDefences(centre, random);
  buildQuarters(centre, random);
  growCountryside(centre, land, random);
  return { world, spawn: centre.standingAt([0, 0, 6]) };
}
