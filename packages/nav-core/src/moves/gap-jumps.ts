import { Trait } from '@mobwise/world-core/internal';
import { KEEP_TRAPDOORS } from '../space/clearance';
import { heightOf, LEVEL_SHIFT, LEVELS_PER_BLOCK, NO_LEVEL } from '../space/levels';
import type { Space } from '../space/space';
import { Move, type MoveSink, type MoveSource, STEP_X, STEP_Z } from './move';
import type { ShapedSteps } from './shaped-steps';

/** How far a landing may be above and below the take-off, in levels. */
const MAX_RISE = LEVELS_PER_BLOCK / 4;
const MAX_DROP = LEVELS_PER_BLOCK;
/** A jump peaks a little over the highest ledge that it clears. In blocks. */
const APEX_MARGIN = 0.01;
/** The narrowest floor to take off from or land on, in blocks. A post or a stair's tread will not do. */
const MIN_FOOTING = 0.75;

/** Jumps along an axis, over columns in which there is nothing to walk on. */
export class GapJumps implements MoveSource {
  private readonly levels: number[] = [];

  constructor(
    private readonly space: Space,
    private readonly shaped: ShapedSteps,
  ) {}

  findMoves(x: number, level: number, z: number, sink: MoveSink): void {
    const { space } = this;
    // A wide body overhangs both edges of a gap, so its places on either side are nearer together.
    const longest = space.agent.jumpGap - space.agent.span + 2;
    for (let direction = 0; direction < 4; direction++) {
      for (let distance = 1; distance <= longest; distance++) {
        const toX = x + STEP_X[direction]! * distance;
        const toZ = z + STEP_Z[direction]! * distance;
        if (!space.isLoaded(toX, toZ)) {
          if (distance > 1) sink.addUnloaded();
          break;
        }
        if (space.holds.layerTraits(toX, (level >> LEVEL_SHIFT) + 1, toZ) & Trait.CUBE) break;
        const landing = this.floorNear(toX, level, toZ);
        if (landing === NO_LEVEL) continue;
        if (distance > 1 && landing <= level + MAX_RISE) this.jump(x, level, z, toX, landing, toZ, sink);
        break;
      }
    }
  }

  /** The highest dry floor in a column within a block of `level`. */
  private floorNear(x: number, level: number, z: number): number {
    const { clearance, holds, places, agent } = this.space;
    const { levels } = this;
    levels.length = 0;
    for (let y = (level >> LEVEL_SHIFT) + 1; y >= (level - MAX_DROP) >> LEVEL_SHIFT; y--) {
      if ((holds.layerTraits(x, y, z) & (Trait.WATER | Trait.LAVA)) === 0) places.collect(x, y, z, levels);
    }
    const mayHang = agent.climbsLadders || agent.climbsWalls;
    for (const candidate of levels) {
      if (Math.abs(candidate - level) <= MAX_DROP && (!mayHang || clearance.stands(x, heightOf(candidate), z)))
        return candidate;
    }
    return NO_LEVEL;
  }

  private jump(x: number, level: number, z: number, toX: number, toLevel: number, toZ: number, sink: MoveSink): void {
    const { clearance, terrain, agent } = this.space;
    const [y, toY] = [heightOf(level), heightOf(toLevel)];
    if (y - toY > agent.capabilities.maxFall) return;
    this.shaped.standAt(x, level, z);
    if (!this.shaped.canJump || !this.hasFooting(x, y, z) || !this.hasFooting(toX, toY, toZ)) return;

    const apex = y + agent.capabilities.jumpHeight + APEX_MARGIN;
    clearance.gather(x, z, toX, toZ, Math.min(y, toY), apex, y, KEEP_TRAPDOORS);
    // Nobody opens a door in mid-air, and a ladder or a cobweb would catch the body.
    if (clearance.traitsSeen & (agent.opens | Trait.COBWEB)) return;
    for (let cell = Math.floor(y); cell <= apex; cell++) {
      for (let i = Math.min(x, toX); i <= Math.max(x, toX); i++) {
        for (let j = Math.min(z, toZ); j <= Math.max(z, toZ); j++) {
          if (this.space.holds.layerTraits(i, cell, j) & (Trait.CLIMBABLE | Trait.WATER)) return;
        }
      }
    }
    const [x0, z0, x1, z1] = [clearance.centre(x), clearance.centre(z), clearance.centre(toX), clearance.centre(toZ)];
    if (!clearance.isClear(x0, z0, x1, z1, Math.max(y, toY), apex) || !clearance.isClear(x1, z1, x1, z1, toY, apex))
      return;
    sink.addMove(toX, toLevel, toZ, Move.JUMP, terrain.ofPassage(x, z, toX, toZ, y, apex));
  }

  private hasFooting(x: number, y: number, z: number): boolean {
    const { clearance } = this.space;
    if (clearance.fit(x, y, z) !== 0) return false;
    const { boxes, length } = clearance.colliders;
    for (let i = 0; i < length; i += 6) {
      if (
        boxes[i + 4] === y &&
        boxes[i + 3]! - boxes[i]! >= MIN_FOOTING &&
        boxes[i + 5]! - boxes[i + 2]! >= MIN_FOOTING
      )
        return true;
    }
    return false;
  }
}
