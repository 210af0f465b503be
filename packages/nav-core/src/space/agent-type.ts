import type { BoundingBox, NavigationMode } from '@mobwise/world-core';
import { CONTACT, Trait } from '@mobwise/world-core/internal';
import { type GroundCapabilities, sameCapabilities } from '../profiles/capabilities';
import type { MobTraversalProfile } from '../profiles/profile';
import { SampleGrid } from './sample-grid';

/** The thickness of a door, trapdoor or ladder. */
const PANEL = 3 / 16;
/** A nudge is half a panel's thickness. It centres a body in the part of a cell that the panel leaves free. */
const NUDGE = PANEL / 2;
/** Offsets from the centre of a place, in the order in which they are tried. */
export const NUDGE_X: readonly number[] = [0, NUDGE, -NUDGE, 0, 0];
export const NUDGE_Z: readonly number[] = [0, 0, 0, NUDGE, -NUDGE];

/** A jump peaks a little over the highest ledge that it clears. In blocks. */
const APEX_MARGIN = 0.01;

/** How far a body sinks to the bed, or a floater rises from it, in one move. In blocks. */
const MAX_DEPTH = 16;

/** Everything about a request that decides which moves exist. Requests of one agent type share one graph. */
export class AgentType {
  readonly width: number;
  readonly height: number;
  /** The side of the square of cells that the body stands in. */
  readonly span: number;
  /** How many cells the body fills when it stands on a whole block. */
  readonly cellsTall: number;
  /**
   * How many entries of `NUDGE_X` to try. It is 1 unless the body is so wide that it clears a panel only when nudged.
   */
  readonly nudges: number;
  readonly samples: SampleGrid;

  readonly walks: boolean;
  readonly floats: boolean;
  /** Whether the body moves through water in three dimensions. */
  readonly dives: boolean;
  /** Whether it floats, but also swims under water for as long as its breath lasts. */
  readonly divesOnBreath: boolean;
  readonly breaches: boolean;
  readonly walksOnLava: boolean;
  /** The deepest drop that it takes into water. */
  readonly maxFallIntoWater: number;
  readonly climbsLadders: boolean;
  readonly climbsWalls: boolean;
  readonly jumpGap: number;
  /** The traits of the doors and gates that the mob can open. */
  readonly opens: number;
  /** The traits of the doors and trapdoors that it shuts, where their open leaves are in its way. */
  readonly shuts: number;
  /** The traits of the fluids that hold the body up. */
  readonly buoyantIn: number;
  /** The most height that one move gains, in blocks. A stair block takes two steps, and counts as one move. */
  readonly maxRise: number;
  /** How high a jump in the open lifts the feet, in blocks, and how many cells above their own the head then reaches. */
  readonly apex: number;
  readonly apexCells: number;
  /** The greatest depth of fluid that the body sinks or rises through in one move, in blocks. */
  readonly maxSink: number;
  readonly maxBob: number;
  readonly blockTerrain: MobTraversalProfile['blockTerrain'] | undefined;

  /** A block affects the moves from a place only if it is within this many cells: sideways, below and above. */
  readonly reachSideways: number;
  readonly reachDown: number;
  readonly reachUp: number;

  constructor(
    box: BoundingBox,
    readonly mode: NavigationMode,
    readonly capabilities: GroundCapabilities,
    private readonly profile: MobTraversalProfile,
  ) {
    this.width = box.width;
    this.height = box.height;
    this.span = Math.ceil(box.width - CONTACT);
    this.cellsTall = Math.ceil(box.height - CONTACT);
    const slack = (this.span - box.width) / 2;
    this.nudges = slack < PANEL && slack >= NUDGE ? NUDGE_X.length : 1;
    this.samples = new SampleGrid(box.width);

    this.dives = mode === 'WATER' || mode === 'AMPHIBIOUS';
    this.walks = mode !== 'WATER' && mode !== 'FLYING';
    this.floats = this.walks && !this.dives && profile.floats;
    this.divesOnBreath = this.floats && capabilities.dive === true;
    this.walksOnLava = this.walks && profile.walksOnLava === true;
    this.maxFallIntoWater = Math.max(capabilities.maxFall, capabilities.maxFallIntoWater ?? 0);
    this.breaches = mode === 'WATER' && profile.breaches;
    // A ladder holds a body by its centre, and the centre of an even span lies between cells.
    this.climbsLadders = this.walks && capabilities.climb !== false && this.span % 2 === 1;
    this.climbsWalls = mode === 'WALL_CLIMBER';
    this.jumpGap = this.walks && !this.dives && capabilities.jumpHeight >= 1 ? Math.floor(capabilities.jumpGap) : 0;
    this.opens = (capabilities.openDoors ? Trait.DOOR : 0) | (capabilities.openGates ? Trait.GATE : 0);
    this.shuts = (this.opens & Trait.DOOR) | (capabilities.openTrapdoors ? Trait.TRAPDOOR : 0);
    this.buoyantIn = this.floats ? Trait.WATER | Trait.LAVA : this.dives ? Trait.WATER : 0;
    this.maxRise = Math.max(capabilities.jumpHeight, capabilities.stepHeight, Math.min(2 * capabilities.stepHeight, 1));
    this.apex = capabilities.jumpHeight + APEX_MARGIN;
    this.apexCells = Math.max(Math.floor(this.apex + box.height - CONTACT), this.cellsTall);
    this.maxSink = this.walks && this.buoyantIn === 0 ? MAX_DEPTH : 0;
    this.maxBob = this.floats ? MAX_DEPTH : 0;
    this.blockTerrain = Object.keys(profile.blockTerrain).length > 0 ? profile.blockTerrain : undefined;

    // The reach is one cell more than the longest move, because hazards and grips beside its end matter too.
    this.reachSideways = Math.max(this.jumpGap, this.divesOnBreath ? 1 : 0) + 2;
    const deepest = Math.max(Math.ceil(this.maxFallIntoWater) + this.maxSink, this.divesOnBreath ? MAX_DEPTH : 0);
    this.reachDown = (this.walks ? deepest : 0) + 3;
    this.reachUp = this.cellsTall + (this.walks ? Math.max(Math.ceil(this.maxRise), this.maxBob) : 0) + 3;
  }

  matches(
    box: BoundingBox,
    mode: NavigationMode,
    capabilities: GroundCapabilities,
    profile: MobTraversalProfile,
  ): boolean {
    return (
      this.width === box.width &&
      this.height === box.height &&
      this.mode === mode &&
      sameCapabilities(this.capabilities, capabilities) &&
      (this.profile === profile || sameMoves(this.profile, profile))
    );
  }
}

/** Whether two profiles allow the same moves. Costs are applied on top of the graph, so they do not count. */
function sameMoves(a: MobTraversalProfile, b: MobTraversalProfile): boolean {
  const names = Object.keys(a.blockTerrain);
  return (
    a.floats === b.floats &&
    a.breaches === b.breaches &&
    a.walksOnLava === b.walksOnLava &&
    names.length === Object.keys(b.blockTerrain).length &&
    names.every((name) => a.blockTerrain[name] === b.blockTerrain[name])
  );
}
