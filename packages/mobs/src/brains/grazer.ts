// A grazing animal strolls, and stops to eat where there is grass. When it is hurt, it bolts.
import { BehaviourTree, LookAtAction, type Mind } from '@mobwise/cortex-runtime';
import { TargetSensor } from '@mobwise/cortex-sensing';
import type { Point } from '@mobwise/world-core';
import type { Brain } from '../mob/brain';
import type { Mob } from '../mob/mob';
import { PanicAction } from './panic-action';
import { roam } from './parts';

/** The ground just ahead of a mob that is standing still, if that is grass. */
function grassAhead({ agent: { position, facing, level }, mover }: Mind<Mob>): Point | undefined {
  const ground = { x: position.x + facing.x / 2, y: position.y - 0.1, z: position.z + facing.z / 2 };
  return !mover.active && level.world.getBlock(ground)?.startsWith('minecraft:grass_block') ? ground : undefined;
}

const graze = new LookAtAction<Mob>({ name: 'graze', at: grassAhead, durationTicks: 40, restTicks: 80 });

export const grazer: Brain = {
  name: 'grazer',
  intervalTicks: 2,
  // It picks no target and never looks back. It runs from where the blow came from, and calms down in five seconds.
  sensor: new TargetSensor<Mob>({ selector: () => undefined, visibility: () => false, forgetAfterUnseenTicks: 100 }),
  tree: BehaviourTree.first(new PanicAction(32), graze, roam(8, 160)),
};
