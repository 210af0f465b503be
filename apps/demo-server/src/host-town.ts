import type { MobLevel } from '@mobwise/mobs';
import type { Point } from '@mobwise/world-core';
import { resolveConfig } from './config/config';
import { Demo } from './demo';
import { UserError } from './errors';

export interface HostedTownOptions {
  /** That of `generateTown`. */
  readonly spawn: Point;
  /** For the guards' posts and the intruder. Default 1. */
  readonly seed?: number | undefined;
  /** Told of whatever the page would announce, such as how a siege has ended. */
  readonly onNotice?: ((line: string) => void) | undefined;
}

export interface HostedTown {
  /** Call it beside each tick of the level. */
  tick(): void;
  /** Runs a command such as `/nav siege`. A mistake in it is a reply too. */
  command(text: string, reply: (line: string) => void): Promise<void>;
}

/** Posts the demo's guards in a level of another server's, whose world holds the generated town. */
export function hostTown(level: MobLevel, { spawn, seed, onNotice }: HostedTownOptions): HostedTown {
  const town = { world: level.world, near: spawn, name: 'Mobwise town', dimension: 'overworld', isTown: true };
  const demo = new Demo(town, resolveConfig({}), { seed }, level);
  demo.instance.events.on('notice', ({ text }) => text && onNotice?.(text));
  return {
    tick: () => demo.instance.scheduler.tick(),
    command: (text, reply) =>
      demo.command(text, reply).catch((error: unknown) => {
        if (!(error instanceof UserError)) throw error;
        reply(error.message);
      }),
  };
}
