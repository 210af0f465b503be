import { Blackboard } from '@mobwise/cortex-sensing';
import { EntityIndex, VoxelWorld } from '@mobwise/world-core';

export const at = (x, y, z) => ({ x, y, z });

/** A stone floor under y = 64, and an agent in the middle of the cell at the origin. Every entity is a plain object. */
export function scene() {
  const world = new VoxelWorld();
  world.fill(at(-40, 63, -40), at(40, 63, 40), 'stone');
  const level = { world, tick: 0, entities: new EntityIndex() };
  let ids = 0;
  const spawn = (type, x, z, extra = {}) => {
    const position = at(x + 0.5, 64, z + 0.5);
    const entity = { id: ++ids, type, position, velocity: at(0, 0, 0), box: { width: 0.6, height: 1.8 }, alive: true };
    level.entities.add(Object.assign(entity, extra));
    return entity;
  };
  const move = (entity, x, z) => {
    Object.assign(entity.position, { x: x + 0.5, z: z + 0.5 });
    level.entities.update(entity);
  };
  const agent = spawn('zombie', 0, 0, { level });
  const blackboard = new Blackboard();
  const sense = (sensor, ticks = 1) => {
    for (let tick = 0; tick < ticks; tick++) {
      level.tick++;
      sensor.tick(agent, blackboard);
    }
  };
  const wallAt = (x, state = 'stone') => world.fill(at(x, 64, -30), at(x, 68, 30), state);
  return { world, level, agent, blackboard, spawn, move, sense, wallAt };
}
