import { createRequire } from 'node:module';
import { type Point, VoxelWorld } from '@mobwise/world-core';
import { Vec3 } from 'vec3';
import { prismarineCopy } from '../../prismarine-copy';
import { medianMicros } from '../../timing';

const require = createRequire(import.meta.url);

/** Copying is slow, so the peer gets only the chunks this near the first of the places. */
const CHUNK_REACH = 3;
const STEPS = 40;
const FORWARD = { forward: true, back: false, left: false, right: false, jump: false, sprint: false, sneak: false };

function excerpt(world: VoxelWorld, centre: Point): VoxelWorld {
  const part = new VoxelWorld({ minY: world.minY, height: world.height, missingChunks: 'unloaded' });
  for (const { x, z } of world.chunks()) {
    const away = Math.max(Math.abs(x - (centre.x >> 4)), Math.abs(z - (centre.z >> 4)));
    if (away <= CHUNK_REACH) part.setChunk(x, z, world.getChunk(x, z)!);
  }
  return part;
}

/** Microseconds for one prismarine-physics `simulatePlayer` step, of players who walk off from the guards' places. */
export function simulatePlayerMicros(world: VoxelWorld, places: readonly Point[], repeats: number): number {
  const { Physics, PlayerState } = require('prismarine-physics');
  const centre = places[0]!;
  const peer = prismarineCopy(excerpt(world, centre));
  const physics = Physics(peer.registry, peer.world);
  const starts = places.filter(({ x, z }) => Math.hypot(x - centre.x, z - centre.z) < 32).slice(0, 50);

  const playerAt = ({ x, y, z }: Point, yaw: number): unknown => {
    const entity = {
      position: new Vec3(x, y, z),
      velocity: new Vec3(0, 0, 0),
      onGround: true,
      yaw,
      pitch: 0,
      effects: {},
    };
    const { minecraftVersion } = (peer.registry as unknown as { version: { minecraftVersion: string } }).version;
    return new PlayerState({ version: minecraftVersion, entity, jumpTicks: 0, inventory: { slots: [] } }, FORWARD);
  };
  const teams = Array.from({ length: repeats + 2 }, () => starts.map(playerAt));
  const walk = (): void => {
    for (const player of teams.pop()!)
      for (let step = 0; step < STEPS; step++) physics.simulatePlayer(player, peer.world);
  };
  walk();
  walk();
  return medianMicros(repeats, walk) / (starts.length * STEPS);
}
