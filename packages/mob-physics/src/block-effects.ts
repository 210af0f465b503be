import { AIR, type BlockReader, CONTACT, Trait } from '@mobwise/world-core/internal';
import type { MovingBox, Snare } from './moving-box';

const COBWEB: Snare = { sideways: 0.25, vertical: 0.05 };
const BERRY_BUSH: Snare = { sideways: 0.8, vertical: 0.75 };
const POWDER_SNOW: Snare = { sideways: 0.9, vertical: 1.5 };

/** What one cell of a bubble column adds to the vertical speed, and the speed beyond which it adds none. */
const BUBBLES = { lift: 0.06, fastestRise: 0.7, drag: 0.03, fastestSink: -0.3 };
const BUBBLES_AT_SURFACE = { lift: 0.1, fastestRise: 1.8, drag: 0.03, fastestSink: -0.9 };

/** A body that falls faster than this against the side of honey slides down it. */
const HONEY_GRIP_SPEED = -0.08;
const HONEY_SLIDE_SPEED = -0.05;
/** One that falls faster than this loses sideways speed too. */
const HONEY_BRAKING_SPEED = -0.13;
/** A honey block is this much smaller than its cell, at the top and on each side. */
const HONEY_INSET = 1 / 16;

/** A body must reach this far into a cell to be in it. */
const SKIN = 0.001;

/** The traits of the blocks that act on a body in their cell. */
export const ACTIVE_TRAITS: number =
  Trait.COBWEB | Trait.DAMAGING | Trait.POWDER_SNOW | Trait.HONEY | Trait.BUBBLES_UP | Trait.BUBBLES_DOWN;

function rideBubbles({ velocity }: MovingBox, lifts: boolean, isAtSurface: boolean): void {
  const { lift, fastestRise, drag, fastestSink } = isAtSurface ? BUBBLES_AT_SURFACE : BUBBLES;
  velocity.y = lifts ? Math.min(velocity.y + lift, fastestRise) : Math.max(velocity.y - drag, fastestSink);
}

function slideDownHoney(body: MovingBox, x: number, y: number, z: number): void {
  const { position, velocity } = body;
  if (body.onGround || velocity.y >= HONEY_GRIP_SPEED || position.y > y + 1 - HONEY_INSET - CONTACT) return;
  const away = Math.max(Math.abs(x + 0.5 - position.x), Math.abs(z + 0.5 - position.z));
  if (away + CONTACT <= 0.5 - HONEY_INSET + body.box.width / 2) return;
  if (velocity.y < HONEY_BRAKING_SPEED) {
    velocity.x *= HONEY_SLIDE_SPEED / velocity.y;
    velocity.z *= HONEY_SLIDE_SPEED / velocity.y;
  }
  velocity.y = HONEY_SLIDE_SPEED;
  body.fallDistance = 0;
}

/** Lets each block that a body overlaps act on it. Returns the snare that will slow its next move, if it is in one. */
export function applyBlockEffects(blocks: BlockReader, body: MovingBox, movesFreely: boolean): Snare | undefined {
  const { position, box } = body;
  const reach = box.width / 2 - SKIN;
  let touched = 0;
  for (let y = Math.floor(position.y + SKIN) | 0; y <= position.y + box.height - SKIN; y++) {
    for (let z = Math.floor(position.z - reach) | 0; z <= position.z + reach; z++) {
      for (let x = Math.floor(position.x - reach) | 0; x <= position.x + reach; x++) {
        const traits = blocks.traitsAt(x, y, z);
        // Of the two damaging blocks, the cactus has a shape and the berry bush has none.
        if ((traits & Trait.SHAPE) === 0) touched |= traits;
        if (movesFreely) continue;
        if (traits & Trait.HONEY) slideDownHoney(body, x, y, z);
        if (traits & (Trait.BUBBLES_UP | Trait.BUBBLES_DOWN)) {
          rideBubbles(body, (traits & Trait.BUBBLES_UP) !== 0, blocks.stateAt(x, y + 1, z) === AIR);
        }
      }
    }
  }
  if (touched & Trait.COBWEB && body.mode !== 'WALL_CLIMBER') return COBWEB;
  if (touched & Trait.DAMAGING) return BERRY_BUSH;
  const atFeet = blocks.traitsAt(Math.floor(position.x) | 0, Math.floor(position.y) | 0, Math.floor(position.z) | 0);
  return atFeet & Trait.POWDER_SNOW ? POWDER_SNOW : undefined;
}
