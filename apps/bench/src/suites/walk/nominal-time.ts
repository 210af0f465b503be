import type { PathNode } from '@mobwise/nav-core';
import type { BoundingBox, Point, VoxelWorld } from '@mobwise/world-core';
import type { WalkMob } from './mobs';

// The game's own rates, in blocks a tick, worked out from its constants and not from our physics.
const LADDER_UP = 0.1176;
const LADDER_DOWN = 0.15;
const PADDLING = 0.098;
const UPSTREAM = 0.028;
const COBWEB_SINKING = 0.004;
const SWIMMING_UP = 0.135;
const SINKING = 0.025;
const GRAVITY = 0.08;
/** Ticks from the start of a jump until it is down on a block one higher, and until it is level again. */
const HOP_TICKS = 9;
const LEAP_TICKS = 12;
/** What soul sand and honey, and a cobweb, leave of a walker's speed. */
const STICKY_SHARE = 0.58;
const COBWEB_SHARE = 0.11;

/** The blocks that a box overlaps at a node, as one text. */
function blocksAt(world: VoxelWorld, node: Point, { width, height }: BoundingBox): string {
  let blocks = '';
  for (let x = Math.floor(node.x - width / 2); x < node.x + width / 2; x++) {
    for (let z = Math.floor(node.z - width / 2); z < node.z + width / 2; z++) {
      for (let y = Math.floor(node.y); y < node.y + height; y++) blocks += world.getBlock({ x, y, z });
    }
  }
  return blocks;
}

/** How far the shallowest water has dropped from its source; 0 where it is still. */
function waterLevelOf(blocks: string): number {
  return Math.max(0, ...Array.from(blocks.matchAll(/water\[level=([1-7])]/g), (match) => Number(match[1])));
}

function ticksForStep(world: VoxelWorld, mob: WalkMob, from: PathNode, to: PathNode): number {
  const across = Math.hypot(to.x - from.x, to.z - from.z);
  const rise = to.y - from.y;
  const [behind, ahead] = [blocksAt(world, from, mob.box), blocksAt(world, to, mob.box)];
  const isWet = /:water|kelp|seagrass|bubble|waterlogged=true/.test(behind + ahead);
  if ((behind + ahead).includes('cobweb') && mob.mode !== 'WALL_CLIMBER') {
    return across / (mob.speed * COBWEB_SHARE) + Math.min(Math.abs(rise), 1) / COBWEB_SINKING;
  }
  const movesFreely =
    mob.mode === 'FLYING' ||
    mob.mode === 'WATER' ||
    (mob.mode === 'AMPHIBIOUS' && to.movement === 'SWIM') ||
    (mob.mode === 'WALL_CLIMBER' && to.movement === 'CLIMB');
  if (movesFreely) return Math.hypot(across, rise) / mob.speed;
  if (isWet) {
    const still = mob.speedAttribute === undefined ? Math.min(mob.speed, PADDLING) : PADDLING * mob.speedAttribute;
    const paddling = waterLevelOf(ahead) < waterLevelOf(behind) ? Math.min(UPSTREAM, still) : still;
    const sinks = !mob.profile.floats || (to.movement === 'SWIM' && rise <= -1);
    return across / paddling + (rise > 0 ? rise / SWIMMING_UP : -rise / (sinks ? SINKING : LADDER_DOWN));
  }

  const isSticky = /soul_sand|honey_block/.test(world.getBlock({ ...to, y: to.y - 0.2 }) ?? '');
  const speed = mob.speed * (isSticky ? STICKY_SHARE : 1);
  switch (to.movement) {
    case 'CLIMB':
      return across / Math.min(speed, LADDER_DOWN) + (rise > 0 ? rise / LADDER_UP : -rise / LADDER_DOWN);
    case 'STEP_UP':
      return Math.max(across / speed, HOP_TICKS);
    case 'FALL':
      if (/vine|ladder/.test(ahead)) return across / Math.min(speed, LADDER_DOWN) - rise / LADDER_DOWN;
      return across / speed + Math.sqrt((-2 * rise) / GRAVITY);
    case 'JUMP':
      return Math.max(across / speed, LEAP_TICKS);
    default:
      return across / speed;
  }
}

/** The ticks that a route takes a mob that is always at full speed: no time to start, turn, brake or open a door. */
export function nominalTicks(world: VoxelWorld, mob: WalkMob, nodes: readonly PathNode[]): number {
  return nodes.slice(1).reduce((ticks, node, index) => ticks + ticksForStep(world, mob, nodes[index]!, node), 0);
}

export function lengthOf(nodes: readonly Point[]): number {
  return nodes.slice(1).reduce((length, { x, y, z }, index) => {
    const from = nodes[index]!;
    return length + Math.hypot(x - from.x, y - from.y, z - from.z);
  }, 0);
}
