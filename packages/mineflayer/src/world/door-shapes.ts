import type { VoxelWorld } from '@mobwise/world-core';
import type { Bot } from 'mineflayer';
import type { Vec3 } from 'vec3';

// These are missing from mineflayer's types.
interface PhysicsWorld {
  getBlock(position: Vec3): { readonly name: string; shapes: unknown } | null;
}
interface Simulator {
  simulatePlayer(state: unknown, world: PhysicsWorld): unknown;
}

/**
 * Before 1.13 a door's facing is stored in its lower half and its hinge in the upper. prismarine-block shapes each half
 * from its own data, so a bot bumps into leaves that the server does not have. This gives the bot's physics the shapes
 * from the mirror, which joins the halves.
 */
export function correctDoorShapes(bot: Bot, mirror: () => VoxelWorld | undefined): void {
  if (bot.registry.isNewerOrEqualTo('1.13')) return;
  const physics = bot.physics as unknown as Simulator;
  const simulate = physics.simulatePlayer.bind(physics);
  physics.simulatePlayer = (state, world) =>
    simulate(state, {
      getBlock(position) {
        const block = world.getBlock(position);
        const door = block?.name.endsWith('_door') ? mirror()?.getBlock(position) : undefined;
        if (door !== undefined) block!.shapes = mirror()!.collisionShape(door);
        return block;
      },
    });
}
