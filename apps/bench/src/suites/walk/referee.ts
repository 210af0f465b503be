import type { Body } from '@mobwise/mob-physics';
import { boxCollides } from '@mobwise/world-core';

/** What the game makes of a block. */
interface Verdict {
  readonly hurts: boolean;
  /** How much of its cell water fills, if there is none above it. */
  readonly water: number;
  readonly breaksAFall: boolean;
}

const HURTS = /:(lava|fire|soul_fire|cactus|powder_snow)(\[|$)|sweet_berry_bush\[age=[123]/;
const WET = /:(water\[|kelp|seagrass|tall_seagrass)|waterlogged=true/;
const BREAKS_A_FALL = /ladder|vine|scaffolding|cobweb|:water\[|bubble_column|kelp|seagrass/;
const STALAGMITE = /pointed_dripstone\[thickness=tip,vertical_direction=up/;
const BREATH = 300;
/** Less than a whole block beyond a safe fall does no damage. */
const FALL_SLACK = 0.99;

const verdicts = new Map<string, Verdict>();

function verdictOn(block: string): Verdict {
  if (!verdicts.has(block))
    verdicts.set(block, {
      hurts: HURTS.test(block),
      water: WET.test(block) ? (8 - Number(/water\[level=([1-7])]/.exec(block)?.[1] ?? 0)) / 9 : 0,
      breaksAFall: BREAKS_A_FALL.test(block),
    });
  return verdicts.get(block)!;
}

/** Watches a body for what the game would punish. It reads only positions and blocks, and none of the body's own counts. */
export class Referee {
  private peak: number;
  private airSpent = 0;

  /** @param safeFall 3 in the game, or more for a mob that was told that it may fall further. */
  constructor(
    private readonly body: Body,
    private readonly safeFall: number,
    private readonly breathes: boolean,
  ) {
    this.peak = body.position.y;
  }

  /** Call after every tick. Names the harm that the tick did, if any. */
  judge(): string | undefined {
    const { world, position, box } = this.body;
    const touched = this.blocksTouched();
    const eyes = box.height * 0.85;
    const { water } = verdictOn(this.blockAt(eyes));
    const eyesInCell = position.y + eyes - Math.floor(position.y + eyes);
    const isUnder = water > 0 && (water > eyesInCell || verdictOn(this.blockAt(eyes + 1)).water > 0);
    this.airSpent = isUnder && this.breathes ? this.airSpent + 1 : Math.max(this.airSpent - 4, 0);
    if (boxCollides(world, position, box)) return 'inside a block';
    if (this.airSpent > BREATH) return 'drowning';
    return touched.find((block) => verdictOn(block).hurts) ?? this.judgeFloor(touched);
  }

  private judgeFloor(touched: readonly string[]): string | undefined {
    const { position, box, onGround, mode } = this.body;
    const isInWater = verdictOn(this.blockAt(0)).water > position.y - Math.floor(position.y);
    const isHeld =
      isInWater ||
      mode === 'FLYING' ||
      this.body.steering.cling ||
      touched.some((block) => verdictOn(block).breaksAFall);
    const fall = isHeld ? 0 : this.peak - position.y;
    this.peak = onGround || isHeld ? position.y : Math.max(this.peak, position.y);
    if (!onGround) return undefined;
    const floor = this.blockAt(-0.2);
    if (floor.includes('magma_block')) return 'on magma';
    if (fall > 1.5 && STALAGMITE.test(floor)) return 'a fall on a stalagmite';
    if (floor.includes('farmland') && fall > 0.5 && box.width ** 2 * box.height > 0.512) return 'trampled farmland';
    return fall > this.safeFall + FALL_SLACK && !floor.includes('slime') ? 'a fall' : undefined;
  }

  private blockAt(rise: number): string {
    const { x, y, z } = this.body.position;
    return this.body.world.getBlock({ x, y: y + rise, z }) ?? '';
  }

  private blocksTouched(): string[] {
    const { world, position, box } = this.body;
    const half = box.width / 2 - 1e-3;
    const blocks: string[] = [];
    for (let x = Math.floor(position.x - half); x < position.x + half; x++) {
      for (let z = Math.floor(position.z - half); z < position.z + half; z++) {
        for (let y = Math.floor(position.y + 1e-3); y < position.y + box.height - 1e-3; y++)
          blocks.push(world.getBlock({ x, y, z }) ?? '');
      }
    }
    return blocks;
  }
}
