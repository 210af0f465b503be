import { createRequire } from 'node:module';
import { boxCollides, type Point } from '@mobwise/world-core';
import { Vec3 } from 'vec3';
import type { Scene } from './scenes';

const require = createRequire(import.meta.url);
const registry = require('prismarine-registry')('1.21.11');
const { Physics } = require('prismarine-physics');

/** How long a key is held before the next choice, in ticks. */
const HOLD = 2;
/** The most states that are tried further before a scene counts as too hard. */
const BUDGET = 400;
/** Eight headings, and then letting go of forward. Each is tried with and without jump. */
const YAWS = [...Array.from({ length: 8 }, (_, eighth) => (eighth * Math.PI) / 4), undefined];

/** The part of prismarine-physics' player state that a dry or swimming body changes. */
interface Player {
  readonly pos: Vec3;
  readonly vel: Vec3;
  readonly onGround: boolean;
}

/** The scene as prismarine-physics reads a world. Only water and shapes matter among its blocks. */
function blocksOf({ world }: Scene): { getBlock(point: Vec3): unknown } {
  const blocks = new Map<number, unknown>();
  return {
    getBlock({ x, y, z }) {
      const key = (Math.floor(x) * 64 + Math.floor(y)) * 64 + Math.floor(z);
      if (!blocks.has(key)) {
        const position = new Vec3(x, y, z).floored();
        const state = world.getBlock(position)!;
        const type = registry.blocksByName[state.includes(':water') ? 'water' : 'stone'].id;
        const shapes = world.collisionShape(state, position);
        const boundingBox = shapes.length > 0 ? 'block' : 'empty';
        blocks.set(key, {
          position,
          type,
          shapes,
          boundingBox,
          metadata: 0,
          isWaterlogged: state.includes('logged=true'),
        });
      }
      return blocks.get(key);
    },
  };
}

/**
 * Whether some run of key presses takes the scene's mob to the goal under prismarine-physics, with no sprinting.
 * `hint` is a way that may lead there. It only orders the search.
 */
export function keysReachGoal(scene: Scene, hint: readonly Point[]): boolean {
  const { box, start, goal } = scene;
  const blocks = blocksOf(scene);
  const physics = Object.assign(Physics(registry, blocks), {
    playerHalfWidth: box.width / 2,
    playerHeight: box.height,
  });
  const marks = hint.filter((_, index) => index % 3 === 0);
  /** Lower for a point that is near the hint and far along it. */
  const stillToGo = ({ x, y, z }: Point): number =>
    marks.reduce((least, mark, index) => {
      const away = Math.sqrt((mark.x - x) ** 2 + (mark.y - y) ** 2 / 4 + (mark.z - z) ** 2);
      return Math.min(least, 3 * away - 0.15 * index);
    }, Number.POSITIVE_INFINITY);

  const press = ({ pos, vel, onGround }: Player, yaw: number | undefined, jump: boolean): Player => {
    const control = {
      forward: yaw !== undefined,
      back: false,
      left: false,
      right: false,
      jump,
      sprint: false,
      sneak: false,
    };
    const player = {
      pos: pos.clone(),
      vel: vel.clone(),
      onGround,
      control,
      yaw: yaw ?? 0,
      pitch: 0,
      jumpTicks: 0,
      depthStrider: 0,
    };
    for (let tick = 0; tick < HOLD; tick++) physics.simulatePlayer(player, blocks);
    return player;
  };

  const open = [
    { player: { pos: new Vec3(start.x, start.y, start.z), vel: new Vec3(0, 0, 0), onGround: true }, rank: 0 },
  ];
  const seen = new Set<string>();
  for (let tried = 0; tried < BUDGET && open.length > 0; tried++) {
    const { player } = open.sort((a, b) => b.rank - a.rank).pop()!;
    if (player.pos.distanceTo(new Vec3(goal.x, goal.y, goal.z)) < 0.3) return true;
    for (const yaw of YAWS) {
      for (const jump of player.onGround || player.pos.y < 0 ? [false, true] : [false]) {
        const next = press(player, yaw, jump);
        const { pos, vel } = next;
        // Rounding can leave a body a hair inside a wall, and prismarine-physics then lets it walk through.
        if (boxCollides(scene.world, pos, box)) continue;
        const key = [pos.x * 12, pos.y * 8, pos.z * 12, vel.y * 4].map(Math.round).join();
        if (seen.size < seen.add(key).size) open.push({ player: next, rank: stillToGo(pos) });
      }
    }
  }
  return false;
}
