import { CortexRuntime } from '@mobwise/cortex-runtime';
import { TargetSensor, VanillaTargetPredicates } from '@mobwise/cortex-sensing';
import { EntityIndex, VoxelWorld } from '@mobwise/world-core';

export const at = (x, y, z) => ({ x, y, z });
export const spot = (x, z) => at(x + 0.5, 64, z + 0.5);

export const eyes = (options = {}) =>
  new TargetSensor({
    selector: TargetSensor.nearestMatching(24, VanillaTargetPredicates.players()),
    retargetInterval: 1,
    visibility: TargetSensor.lineOfSight(),
    ...options,
  });

/** A host's own mover: it glides straight to its goal, half a block a tick, unless a test tells it otherwise. */
class Glider {
  active = false;
  state = 'IDLE';
  targetUnreachable = false;
  pace = 1;
  goals = [];
  isUnreachable = (_goal) => false;

  constructor(readonly position) {}

  moveTo(goal) {
    this.goals.push(goal);
    this.follow(goal);
  }

  follow(goal) {
    Object.assign(this, { goal, active: true, state: 'FOLLOWING', targetUnreachable: this.isUnreachable(goal) });
  }

  cancel() {
    this.end('CANCELLED');
  }

  end(state) {
    Object.assign(this, { active: false, state, targetUnreachable: false });
  }

  tick() {
    if (!this.active || this.targetUnreachable) return;
    const { goal, position } = this;
    const left = Math.hypot(goal.x - position.x, goal.y - position.y, goal.z - position.z);
    if (left > 0.5) {
      for (const axis of 'xyz') position[axis] += ((goal[axis] - position[axis]) * 0.5) / left;
    } else {
      Object.assign(position, goal);
      this.end('COMPLETED');
    }
  }
}

/** One agent on a stone floor. An error in its brain fails the test, unless the options say what else to do. */
export function scene(options, id = 1) {
  const world = new VoxelWorld();
  world.fill(at(-40, 63, -40), at(40, 63, 40), 'stone');
  const level = { world, tick: 0, entities: new EntityIndex() };
  const spawn = (type, x, z) => {
    const box = { width: 0.6, height: 1.8 };
    const entity = { id: id++, type, position: spot(x, z), velocity: at(0, 0, 0), box, alive: true, level };
    level.entities.add(entity);
    return entity;
  };
  const agent = spawn('zombie', 0, 0);
  const mover = new Glider(agent.position);
  const onError = (error) => {
    throw error;
  };
  const brain = new CortexRuntime({ agent, mover, onError, ...options });
  /** Gives the name of the action that is running at the end. */
  const run = (ticks = 1) => {
    for (let tick = 0; tick < ticks; tick++) {
      level.tick++;
      brain.tick();
      mover.tick();
      for (const entity of level.entities) level.entities.update(entity);
    }
    return brain.action?.name;
  };
  return { world, level, agent, mover, brain, blackboard: brain.blackboard, spawn, run };
}
