import type { Goal, Terraform } from '@mobwise/nav-core';
import { customGoalsOf } from '@mobwise/nav-core/internal';
import type { ControllerOptions } from '@mobwise/nav-system';
import type { Bot } from 'mineflayer';
import { countBlocks, diggerOf } from './hands/inventory';
import { type ResolvedSettings, supplyOf, terraformOf } from './settings';

/** What both a search and a controller are told. */
type PlanningOptions = Pick<ControllerOptions, 'capabilities' | 'profile' | 'limits' | 'influences' | 'terraform'>;

/** The settings, with the tools and blocks that the bot has now. */
export function planningOptions(bot: Bot, settings: ResolvedSettings): PlanningOptions {
  const { capabilities, profile, limits, influences } = settings;
  const { blocks, count } = supplyOf(settings);
  const digger = settings.dig ? diggerOf(bot) : {};
  const terraform: Terraform | undefined = terraformOf(settings, digger, Math.min(countBlocks(bot, blocks), count));
  return { capabilities, profile, limits, influences, terraform };
}

/** Whether a search would run a function of the user's that has no module, and so cannot be sent to a worker. */
export function hasClosures(goal: Goal, { influences = [], terraform }: PlanningOptions): boolean {
  const costs = [terraform?.dig, terraform?.place].filter((part) => part?.cost !== undefined);
  const code = [...customGoalsOf(goal), ...influences.filter((each) => each.type === 'custom'), ...costs];
  return code.some((each) => each!.moduleUrl === undefined);
}
