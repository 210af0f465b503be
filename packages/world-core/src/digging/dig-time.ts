import { requireVanillaBlock } from '../blocks/block-registry';
import { parseState } from '../blocks/state-text';
import type { VanillaBlock } from '../blocks/vanilla-blocks';
import { refuse, requireObject } from '../checks/require';
import { type Material, materialOf } from './materials';
import { type Digger, diggerFault, type Tool, toolTypeOf } from './tools';

/** Where a mob is as it digs. Each of these makes digging five times as slow. */
export interface DigStance {
  /** Its eyes are in water. */
  readonly underwater?: boolean | undefined;
  /** Its feet are off the ground, as on a ladder or afloat. */
  readonly airborne?: boolean | undefined;
}

export interface DigTime {
  /** 0 if the block breaks at a touch, and `Infinity` if it never does. */
  readonly ticks: number;
  /** The fastest of the tools, or undefined if a bare hand does as well. */
  readonly tool: Tool | undefined;
  /** Whether the block drops anything when it is dug so. */
  readonly harvests: boolean;
}

/** Ticks for each unit of hardness at a hand's speed, when the block will drop and when it will not. */
const HARVEST_TICKS = 30;
const WASTE_TICKS = 100;
const STANCE_PENALTY = 5;
const HASTE_BONUS = 0.2;
/** By level. Higher levels are as the last. */
const FATIGUE_FACTORS = [1, 0.3, 0.09, 0.0027, 0.00081];
/** Keeps a product such as 0.6 x 30 from being rounded up to one tick more. */
const ROUNDING = 1e-9;

function speedOn(material: Material, tool: Tool): number {
  const { kind, speed } = toolTypeOf(tool);
  const bladeSpeed = kind === 'shears' ? material.shearsSpeed : kind === 'sword' ? material.swordSpeed : 1;
  const plain = kind === material.toolKind ? speed : bladeSpeed;
  const efficiency = typeof tool === 'string' ? 0 : (tool.efficiency ?? 0);
  return plain > 1 && efficiency > 0 ? plain + efficiency ** 2 + 1 : plain;
}

function harvests(material: Material, tool: Tool | undefined): boolean {
  if (material.tier === 0) return true;
  if (tool === undefined) return false;
  const { kind, tier } = toolTypeOf(tool);
  // The one block that needs a tool and has no kind of its own is the cobweb, which any blade harvests.
  return material.toolKind === '' ? speedOn(material, tool) > 1 : kind === material.toolKind && tier >= material.tier;
}

/** `digTime` for a digger that is known to be valid. With `mustHarvest`, a tool that harvests wins over a faster one. */
export function digTimeOf(block: VanillaBlock, digger: Digger, stance: DigStance, mustHarvest = false): DigTime {
  const material = materialOf(block);
  let pace = (1 + HASTE_BONUS * (digger.haste ?? 0)) * FATIGUE_FACTORS[Math.min(digger.miningFatigue ?? 0, 4)]!;
  if (stance.underwater && !digger.aquaAffinity) pace /= STANCE_PENALTY;
  if (stance.airborne) pace /= STANCE_PENALTY;

  const timeWith = (tool: Tool | undefined): DigTime => {
    const drops = harvests(material, tool);
    const speed = pace * (tool === undefined ? 1 : speedOn(material, tool));
    const ticks = Math.ceil((material.hardness * (drops ? HARVEST_TICKS : WASTE_TICKS)) / speed - ROUNDING);
    return { ticks: ticks <= 1 ? 0 : ticks, tool, harvests: drops && Number.isFinite(ticks) };
  };
  let best = timeWith(undefined);
  for (const tool of digger.tools ?? []) {
    const time = timeWith(tool);
    const goesByHarvest = time.harvests !== best.harvests && (mustHarvest || time.ticks === best.ticks);
    if (goesByHarvest ? time.harvests : time.ticks < best.ticks) best = time;
  }
  return best;
}

/** How long a vanilla block takes to dig by the game's rules, and with which tool. Throws if a name is unknown. */
export function digTime(block: string, digger: Digger & DigStance = {}): DigTime {
  refuse(diggerFault('digger', requireObject('digger', digger)));
  return digTimeOf(requireVanillaBlock(parseState(block).name), digger, digger);
}
