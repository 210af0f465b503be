import {
  BANK_HEIGHT,
  CLIMB_OVERSHOOT,
  CONTACT,
  DEFAULT_STEP_HEIGHT,
  FLOAT_HEIGHT,
  Trait,
} from '@mobwise/world-core/internal';
import { KEEP_TRAPDOORS } from '../space/clearance';
import { heightOf, levelOf, NO_LEVEL } from '../space/levels';
import type { Space } from '../space/space';
import { BRUSHED_TRAITS } from '../space/terrain-survey';
import { Move, type MoveSink } from './move';
import { StepSweep } from './step-sweep';

const NONE = Number.NEGATIVE_INFINITY;
const FLUID = Trait.WATER | Trait.LAVA;
/** A body in one of these blocks cannot jump high enough to count. */
const CLINGING = Trait.HONEY | Trait.COBWEB | Trait.POWDER_SNOW;
/** Honey stops a jump even through a cover this thick, in blocks. */
const FLOOR_DEPTH = 0.5;

/** In blocks. */
const MAX_DIAGONAL_DIP = 0.25;

/** A walker's step to the next column, worked out against real shapes: stairs, slabs, doors, shores and the rest. */
export class ShapedSteps {
  /** Whether the place set by `standAt` has a floor, has the feet in a fluid, and allows a full jump. */
  grounded = false;
  inFluid = false;
  canJump = false;

  private readonly sweep: StepSweep;
  private x = 0;
  private y = 0;
  private z = 0;
  private nudge = 0;
  /** For the step being tried: the lowest height at which it may end, and the traits of the cells that it passed. */
  private lowestY = 0;
  private traitsPassed = 0;

  constructor(private readonly space: Space) {
    this.sweep = new StepSweep(space.agent);
  }

  /** Sets the place that steps start from. */
  standAt(x: number, level: number, z: number): void {
    const { clearance, holds, agent } = this.space;
    const y = heightOf(level);
    const feet = Math.floor(y);
    this.x = x;
    this.y = y;
    this.z = z;
    this.nudge = Math.max(clearance.fit(x, y, z), 0);
    this.grounded = clearance.isSupported(x, y, z, this.nudge);
    const atFeet = holds.layerTraits(x, feet, z);
    const atHead = holds.layerTraits(x, Math.floor(y + agent.height - CONTACT), z);
    this.inFluid = (atFeet & FLUID) !== 0;
    const underfoot = holds.layerTraits(x, Math.floor(y - FLOOR_DEPTH), z) & Trait.HONEY;
    const overhead = holds.layerTraits(x, Math.floor(y + agent.height - CONTACT) + 1, z) & Trait.COBWEB;
    const isStuck = ((atFeet | atHead | overhead | underfoot) & CLINGING) !== 0;
    this.canJump = this.grounded && !this.inFluid && !isStuck;

    const { sweep } = this;
    sweep.startY = y;
    sweep.grounded = this.grounded;
    if (this.inFluid && !isStuck) sweep.hopLimit = feet + BANK_HEIGHT;
    else sweep.hopLimit = y + (this.canJump ? agent.capabilities.jumpHeight : CLIMB_OVERSHOOT);
    if (!this.grounded && !this.inFluid && !isStuck && y === feet && holds.isOnLadderTop(x, feet, z)) {
      sweep.hopLimit = Math.max(sweep.hopLimit, y + agent.capabilities.jumpHeight);
    }
    // In a ladder or a vine, a jump becomes a climb, and ends where that does.
    if (atFeet & Trait.CLIMBABLE && !(holds.layerTraits(x, feet + 1, z) & Trait.CLIMBABLE)) {
      sweep.hopLimit = Math.min(sweep.hopLimit, feet + 1 + CLIMB_OVERSHOOT);
    }
  }

  /** Adds the step to the column at dx, dz, if there is one. */
  step(dx: number, dz: number, sink: MoveSink): void {
    const { space, sweep } = this;
    const x = this.x + dx;
    const z = this.z + dz;
    const isDiagonal = dx !== 0 && dz !== 0;
    if (!space.isLoaded(x, z)) {
      // A diagonal needs a free side, so a straight step meets the same unloaded chunk and reports it.
      if (!isDiagonal) sink.addUnloaded();
      return;
    }
    if (isDiagonal && !this.grounded && !this.inFluid) return;
    this.findDepth(x, z);
    // Choose the first nudge that gets across without a hop, or else the first that gets across at all.
    let chosen = -1;
    for (let nudge = 0; nudge < (isDiagonal ? 1 : space.agent.nudges); nudge++) {
      if (!this.crosses(x, z, nudge)) continue;
      if (!sweep.hopped || space.agent.nudges === 1) {
        this.addStep(x, z, sink);
        return;
      }
      if (chosen < 0) chosen = nudge;
    }
    if (chosen >= 0 && this.crosses(x, z, chosen)) this.addStep(x, z, sink);
  }

  /** Adds the move straight down: to the next grip, through scaffolding, or through a hatch. */
  descend(climbsDown: boolean, sink: MoveSink): void {
    const { x, y, z, space, sweep } = this;
    const below = Math.ceil(y) - 1;
    const climbs = climbsDown && space.holds.hangs(x, below, z);
    this.findDepth(x, z);
    if (climbs) {
      sweep.softFloor = below;
      this.lowestY = below;
    }
    space.clearance.drawLine(x, z, this.nudge, x, z, this.nudge);
    space.clearance.gather(x, z, x, z, this.lowestY, y, climbs ? below : y, NONE);
    this.traitsPassed = space.clearance.traitsSeen;
    if (!sweep.walk(space.clearance.colliders, space.clearance.line) || !this.comesToRest(x, z)) return;
    if (sweep.y >= y || !space.places.isPlace(x, sweep.y, z)) return;
    if (climbs) sink.addMove(x, levelOf(sweep.y), z, Move.CLIMB, 0);
    else this.addStep(x, z, sink);
  }

  /** Adds the move up to the surface for a floater that stands on the bed, as it does after passing under a ledge. */
  surface(sink: MoveSink): void {
    const { x, y, z, space } = this;
    // Soul sand is not quite a block high, so the water over it begins in the next cell.
    const from = this.inFluid ? y : Math.ceil(y);
    const level = this.grounded ? space.places.surfaceOver(x, from, z, space.agent.maxBob) : NO_LEVEL;
    if (level > levelOf(y))
      sink.addMove(x, level, z, Move.SWIM, space.terrain.ofPassage(x, z, x, z, y, heightOf(level)));
  }

  /** Sets how far down a step into this column may end, and the fluid that would catch it. */
  private findDepth(x: number, z: number): void {
    const { holds, agent } = this.space;
    this.lowestY = this.y - agent.capabilities.maxFall;
    this.sweep.softFloor = NONE;
    const bottom = Math.max(Math.floor(this.lowestY), this.space.blocks.minY);
    for (let y = Math.floor(this.y); y >= bottom; y--) {
      const traits = holds.layerTraits(x, y, z);
      if (traits & Trait.CUBE) return;
      if (traits & agent.buoyantIn) this.sweep.softFloor = y;
      else if (traits & FLUID) this.lowestY -= agent.maxSink;
      if (traits & FLUID) return;
    }
  }

  private crosses(x: number, z: number, nudge: number): boolean {
    const { clearance, places, agent } = this.space;
    const { sweep } = this;
    if (!this.walks(x, z, nudge, KEEP_TRAPDOORS)) {
      if (!clearance.sawTrapdoor || !this.walks(x, z, nudge, this.y)) return false;
      if (!places.isPlace(x, sweep.y, z)) return false;
    }
    return agent.nudges === 1 || (clearance.fit(x, sweep.y, z) === nudge && places.isPlace(x, sweep.y, z));
  }

  private walks(x: number, z: number, nudge: number, openAbove: number): boolean {
    const { clearance, agent } = this.space;
    const { sweep, y } = this;
    const highestY = Math.max(y + agent.maxRise, sweep.hopLimit);
    clearance.gather(this.x, this.z, x, z, Math.max(this.lowestY, sweep.softFloor), highestY, y, openAbove);
    this.traitsPassed = clearance.traitsSeen;
    if (!clearance.drawLine(this.x, this.z, this.nudge, x, z, nudge)) return false;
    if (!sweep.walk(clearance.colliders, clearance.line) || sweep.peak > highestY + CONTACT) return false;

    // A body may hop over a low panel that it meets head-on. It may not hop to cut a corner, or into a fall.
    if (x !== this.x && z !== this.z) {
      if (sweep.peak > Math.max(y + (sweep.hopped ? 0 : DEFAULT_STEP_HEIGHT), sweep.y)) return false;
      // A body that crosses a dip is still in the air when it meets the far side, and glances off it.
      if (sweep.landed && sweep.trough < Math.min(y, sweep.y) - MAX_DIAGONAL_DIP) return false;
    } else if (sweep.hopped && sweep.y < y - agent.capabilities.stepHeight) return false;
    return this.comesToRest(x, z);
  }

  /** Lets a floater rise to the surface from where the sweep ended. Returns false if the step falls too far. */
  private comesToRest(x: number, z: number): boolean {
    const { clearance, holds, places, agent } = this.space;
    const { sweep } = this;
    const feet = Math.floor(sweep.y);
    if (agent.floats && holds.isBuoyant(x, feet, z)) {
      const top = holds.isBuoyant(x, feet + 1, z) ? feet + 1 : feet;
      const wades = sweep.landed && top === feet;
      if (!wades && !holds.isBuoyant(x, top + 1, z) && clearance.passes(x, sweep.y, z, x, top + FLOAT_HEIGHT, z)) {
        sweep.y = top + FLOAT_HEIGHT;
        sweep.landed = false;
      } else if (!sweep.landed) return false;
    }
    return sweep.y >= this.lowestY + (sweep.peak - this.y) - CONTACT && places.isInWorld(sweep.y);
  }

  private addStep(x: number, z: number, sink: MoveSink): void {
    const { holds, terrain, agent } = this.space;
    const { y, peak, trough, hopped, landed } = this.sweep;
    // An amphibian's moves from water to water are found by `FreeMoves`.
    if (agent.dives && holds.isBuoyant(x, Math.floor(y), z) && holds.isBuoyant(this.x, Math.floor(this.y), this.z))
      return;
    const { stepHeight } = agent.capabilities;
    let move = Move.WALK;
    if (!landed) move = y < this.y - 1 ? Move.FALL : Move.SWIM;
    else if (hopped || y > this.y + stepHeight + CONTACT) move = Move.STEP_UP;
    else if (y < this.y - stepHeight - CONTACT) move = Move.FALL;
    const mayBrush = (this.traitsPassed & BRUSHED_TRAITS) !== 0 || agent.blockTerrain !== undefined;
    let brushed = mayBrush ? terrain.ofPassage(this.x, this.z, x, z, y, Math.max(peak, y)) : 0;
    // A diagonal enters the columns on both sides before it has risen.
    if (mayBrush && trough < y && x !== this.x && z !== this.z)
      brushed |= terrain.harmIn(this.x, z, trough, y) | terrain.harmIn(x, this.z, trough, y);
    // A hop rises to its full height, however low the ledge is. A swimmer's counts from the bottom of its cell.
    const apex = hopped ? Math.max((this.inFluid ? Math.floor(this.y) : this.y) + agent.apex, peak) : peak;
    const overhead = apex > this.y ? terrain.overhead(this.x, this.z, x, z, this.y, peak, apex) : 0;
    sink.addMove(x, levelOf(y), z, move, brushed | overhead);
  }
}
