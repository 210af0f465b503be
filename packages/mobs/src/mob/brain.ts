import type { CortexRuntimeOptions } from '@mobwise/cortex-runtime';
import { BlackboardKey } from '@mobwise/cortex-sensing';
import type { ControllerOptions } from '@mobwise/nav-system';
import type { Entity, Point } from '@mobwise/world-core';
import type { Mob } from './mob';

/** How a kind of mob behaves. It holds nothing about any one mob, so all of the kind share it. */
export interface Brain<M extends Mob = Mob>
  extends Pick<CortexRuntimeOptions<M>, 'tree' | 'sensor' | 'goals' | 'hooks'> {
  /** What a saved level calls it. Give a brain of your own a name of its own. */
  readonly name: string;
  /** It thinks once in this many ticks, up to 100. The ready brains take 2, as the game's do. Default 1. */
  readonly intervalTicks?: number;
  /** Laid over what the preset gives the mob's controller. */
  readonly controller?: ControllerOptions;
  /** Whether a shut door goes under `BehaviourKeys.DOOR`, for a `BreakDoorAction`, and is not opened. */
  readonly breaksDoors?: boolean;
  /** Called when the mob has survived a blow. Default: whoever struck becomes its target. */
  onHurt?(mob: M, by: Entity): void;
}

export const MAX_THINK_INTERVAL = 100;

/** The blackboard keys behind a mob's properties, so that they are saved with the rest. */
export const MobKeys: {
  readonly HOME: BlackboardKey<Point>;
  readonly OWNER: BlackboardKey<Entity>;
  readonly ATTACKER: BlackboardKey<Entity>;
} = {
  HOME: BlackboardKey.of<Point>('home'),
  OWNER: BlackboardKey.of<Entity>('owner'),
  ATTACKER: BlackboardKey.of<Entity>('attacker'),
};
