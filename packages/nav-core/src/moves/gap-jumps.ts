import { CONTACT, Trait } from '@mobwise/world-core/internal';
import { KEEP_TRAPDOORS } from '../space/clearance';
import { cellBits, FEET, MAX_STACKED_HEIGHT, unplain } from '../space/columns';
import { heightOf, isWholeLevel, LEVEL_SHIFT, LEVELS_PER_BLOCK, NO_LEVEL } from '../space/levels';
import type { Space } from '../space/space';
import { jumpReach } from './jump-reach';
import { Move, type MoveSink, type MoveSource, STEP_X, STEP_Z } from './move';
import type { ShapedSteps } from './shaped-steps';

/** How far a landing may be above or below the take-off, in levels: a block, with a carpet or thin snow on it. */
const MAX_STEP = (LEVELS_PER_BLOCK * 9) / 8;
/** The room that a jump needs on each side of the box, in blocks, where its cells leave that much. A graze stops it dead. */
const SIDE_ROOM = 0.05;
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
    const { jumpGap, span, cellsTall, maxRise } = space.agent;
    // A wide body overhangs both edges of a gap, so its places on either side are nearer together.
    const longest = jumpGap - span + 2;
    for (let direction = 0; direction < 4; direction++) {
      /** The floor of a dip that lies in the way. The body jumps it only if it could not climb out on the far side. */
      let dip = NO_LEVEL;
      for (let distance = 1; distance <= longest; distance++) {
        const toX = x + STEP_X[direction]! * distance;
        const toZ = z + STEP_Z[direction]! * distance;
        if (!space.isLoaded(toX, toZ)) {
          if (distance > 1) sink.addUnloaded();
          break;
        }
        if (cellsTall > 1 && space.holds.layerTraits(toX, (level + MAX_STEP) >> LEVEL_SHIFT, toZ) & Trait.CUBE) break;
        const landing = this.floorNear(toX, level, toZ);
        if (landing === NO_LEVEL) continue;
        if (distance > 1 && heightOf(landing - dip) > maxRise) this.jump(x, level, z, toX, landing, toZ, sink);
        if (heightOf(level + MAX_STEP - landing) <= maxRise || landing >= level) break;
        dip = landing;
      }
    }
  }

  /** The highest dry floor in a column within about a block of `level`. */
  private floorNear(x: number, level: number, z: number): number {
    const { clearance, columns, holds, places, agent } = this.space;
    const { levels } = this;
    if (isWholeLevel(level) && agent.cellsTall <= MAX_STACKED_HEIGHT && !agent.climbsWalls) {
      const stack = columns.union(x, (level >> LEVEL_SHIFT) - FEET, z, agent.span);
      if ((unplain(stack) & cellBits(FEET - 3, FEET + agent.cellsTall)) === 0) return this.plainFloorNear(stack, level);
    }
    levels.length = 0;
    for (let y = (level + MAX_STEP) >> LEVEL_SHIFT; y >= (level - MAX_STEP) >> LEVEL_SHIFT; y--) {
      if ((holds.layerTraits(x, y, z) & (Trait.WATER | Trait.LAVA)) === 0) places.collect(x, y, z, levels);
    }
    const mayHang = agent.climbsLadders || agent.climbsWalls;
    for (const candidate of levels) {
      if (Math.abs(candidate - level) <= MAX_STEP && (!mayHang || clearance.stands(x, heightOf(candidate), z)))
        return candidate;
    }
    return NO_LEVEL;
  }

  /** `floorNear` for a stack that holds only air and plain cubes. */
  private plainFloorNear(stack: number, level: number): number {
    const { places, agent } = this.space;
    for (let rise = 1; rise >= -1; rise--) {
      const floor = FEET + rise - 1;
      const fits = (stack & cellBits(floor, floor + agent.cellsTall)) === 1 << floor;
      if (fits && places.isInWorld((level >> LEVEL_SHIFT) + rise)) return level + rise * LEVELS_PER_BLOCK;
    }
    return NO_LEVEL;
  }

  private jump(x: number, level: number, z: number, toX: number, toLevel: number, toZ: number, sink: MoveSink): void {
    const { clearance, terrain, agent } = this.space;
    const [y, toY] = [heightOf(level), heightOf(toLevel)];
    if (y - toY > agent.capabilities.maxFall) return;
    this.shaped.standAt(x, level, z);
    if (!this.shaped.canJump || !this.hasFooting(x, y, z) || !this.hasFooting(toX, toY, toZ)) return;

    const fullApex = y + agent.apex;
    clearance.gather(x, z, toX, toZ, Math.min(y, toY), fullApex, y, KEEP_TRAPDOORS);
    // Nobody opens a door in mid-air, and a cobweb would catch the body.
    if (clearance.traitsSeen & (agent.opens | Trait.COBWEB)) return;
    const apex = this.apexOfFlight(x, y, z, toX, toY, toZ, fullApex);
    if (apex === undefined || this.isCaught(x, z, toX, toZ, y, apex)) return;
    const air = Math.abs(toX - x) + Math.abs(toZ - z) + agent.span - 2 - agent.width;
    if (air > jumpReach(agent, toY - y, apex < fullApex ? apex - y : Number.POSITIVE_INFINITY)) return;
    const overhead = terrain.overhead(x, z, toX, toZ, y, Math.max(y, toY), fullApex);
    // The box may still hang over the gap as it comes down on a lower floor.
    const behind = toY < y ? terrain.harmIn(toX - Math.sign(toX - x), toZ - Math.sign(toZ - z), toY, y) : 0;
    sink.addMove(toX, toLevel, toZ, Move.JUMP, terrain.ofPassage(x, z, toX, toZ, y, apex) | overhead | behind);
  }

  /** How high the feet get, among the shapes last gathered. Undefined if the body would hit anything but a roof. */
  private apexOfFlight(
    x: number,
    y: number,
    z: number,
    toX: number,
    toY: number,
    toZ: number,
    fullApex: number,
  ): number | undefined {
    const { clearance, agent } = this.space;
    const [x0, z0, x1, z1] = [clearance.centre(x), clearance.centre(z), clearance.centre(toX), clearance.centre(toZ)];
    const [dx, dz] = [Math.sign(toX - x), Math.sign(toZ - z)];
    const high = Math.max(y, toY);
    // From the centre of either place to where the box just touches the edge of that place's floor, from the gap.
    const short = agent.width / 2 + 1 - agent.span / 2;
    const [farX, farZ] = [x1 - dx * short, z1 - dz * short];
    const side = Math.min(SIDE_ROOM, (agent.span - agent.width) / 2);
    const isOpen =
      clearance.isClear(x0 - side * dz, z0 - side * dx, x1 + side * dz, z1 + side * dx, high, high) &&
      clearance.isClear(x1, z1, x1, z1, toY, high) &&
      (toY <= y + agent.capabilities.stepHeight / 2 || clearance.isClear(x0, z0, farX, farZ, y, high));
    if (!isOpen) return undefined;
    const apex = clearance.headroom(x0, z0, x1, z1, high, fullApex);
    // A roof that is already overhead at the edge only stops the rise. One that begins later stops the body dead.
    const [gapX, gapZ] = [x0 + dx * short, z0 + dz * short];
    const isLowestFirst =
      clearance.headroom(gapX, gapZ, gapX, gapZ, high, fullApex) <=
      clearance.headroom(gapX, gapZ, x1, z1, high, fullApex) + CONTACT;
    return isLowestFirst ? apex : undefined;
  }

  /** Whether a ladder, a vine or water lies where the feet pass. */
  private isCaught(x: number, z: number, toX: number, toZ: number, y: number, apex: number): boolean {
    const { holds } = this.space;
    for (let cell = Math.floor(y); cell <= apex; cell++) {
      for (let i = Math.min(x, toX); i <= Math.max(x, toX); i++) {
        for (let j = Math.min(z, toZ); j <= Math.max(z, toZ); j++)
          if (holds.layerTraits(i, cell, j) & (Trait.CLIMBABLE | Trait.WATER)) return true;
      }
    }
    return false;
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
