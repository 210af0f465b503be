import {
  type BlockReader,
  CEILING_GRIP_REACH,
  CONTACT,
  Colliders,
  continuesLadder,
  FLOAT_HEIGHT,
  isClimbable,
  TRAITS_OF_STATE,
  Trait,
  WALL_GRIP_REACH,
} from '@mobwise/world-core/internal';
import type { AgentType } from './agent-type';
import { type Columns, FEET, ODD_SHIFT } from './columns';

/** Finds what holds a body up other than a floor: fluids, ladders, walls and ceilings. Heights here are whole cells. */
export class Holds {
  private readonly colliders = new Colliders();

  constructor(
    private readonly blocks: BlockReader,
    private readonly columns: Columns,
    private readonly agent: AgentType,
  ) {}

  /** The combined traits of the cells at height `y` in the square that the body stands in. */
  layerTraits(x: number, y: number, z: number): number {
    const { span } = this.agent;
    let traits = 0;
    for (let i = 0; i < span; i++) for (let j = 0; j < span; j++) traits |= this.blocks.traitsAt(x + i, y, z + j);
    // To a strider, lava is a floor and not a fluid.
    return this.agent.walksOnLava ? traits & ~Trait.LAVA : traits;
  }

  isBuoyant(x: number, y: number, z: number): boolean {
    return (this.layerTraits(x, y, z) & this.agent.buoyantIn) !== 0;
  }

  /** Whether a diver with its feet in this cell is below the surface, or under a roof that the water reaches. */
  isDiving(x: number, y: number, z: number): boolean {
    if (!this.agent.divesOnBreath || (this.layerTraits(x, y, z) & Trait.WATER) === 0) return false;
    return (this.layerTraits(x, y + 1, z) & (Trait.WATER | Trait.CUBE)) !== 0;
  }

  /** Whether a bubble column carries a floater up from this height, so that it can go no other way. */
  isLifted(x: number, y: number, z: number): boolean {
    const { floats, cellsTall } = this.agent;
    const feet = Math.round(y - CONTACT);
    if (!floats || (this.layerTraits(x, feet, z) & this.layerTraits(x, feet + 1, z) & Trait.BUBBLES_UP) === 0)
      return false;
    return (this.layerTraits(x, feet + cellsTall, z) & Trait.SHAPE) === 0;
  }

  /** Whether a swimmer in this cell has something to push against, which is what lifts it to a ladder just above. */
  hasBank(x: number, y: number, z: number): boolean {
    return this.touches(x, z, 0.5 + this.agent.width / 2, y + FLOAT_HEIGHT, y + FLOAT_HEIGHT + this.agent.height);
  }

  /** Whether a climber just past the top of a ladder can stand on its top edge, and so jump. */
  isOnLadderTop(x: number, y: number, z: number): boolean {
    const isLadder =
      (this.blocks.traitsAt(x, y - 1, z) & (Trait.CLIMBABLE | Trait.SHAPE | Trait.PLATFORM)) ===
      (Trait.CLIMBABLE | Trait.SHAPE);
    return isLadder && this.agent.climbsLadders && this.agent.span === 1 && !this.hasLadder(x, y, z);
  }

  /** Whether every cell of one layer holds water. */
  isFlooded(x: number, y: number, z: number): boolean {
    const { span } = this.agent;
    let traits: number = Trait.WATER;
    for (let i = 0; i < span; i++) for (let j = 0; j < span; j++) traits &= this.blocks.traitsAt(x + i, y, z + j);
    return traits !== 0;
  }

  /** Whether feet in this cell can climb through it. */
  climbsAt(x: number, y: number, z: number): boolean {
    return this.hasLadder(x, y, z) || this.hasWall(x, y, z);
  }

  /** Whether the body can stay here, on a ladder, a wall or a ceiling. */
  grips(x: number, y: number, z: number): boolean {
    return this.climbsAt(x, y, z) || this.hasCeiling(x, y, z);
  }

  /** Whether the body grips here, or is just past the top of a ladder or a wall, where it can be for a moment. */
  hangs(x: number, y: number, z: number): boolean {
    return this.grips(x, y, z) || this.climbsAt(x, y - 1, z);
  }

  hasLadder(x: number, y: number, z: number): boolean {
    const { blocks, agent } = this;
    if (!agent.climbsLadders) return false;
    const centreX = x + (agent.span >> 1);
    const centreZ = z + (agent.span >> 1);
    if (isClimbable(blocks, centreX, y, centreZ)) return true;
    const state = blocks.stateAt(centreX, y, centreZ);
    const isHatch =
      agent.capabilities.openTrapdoors && (TRAITS_OF_STATE[state]! & (Trait.TRAPDOOR | Trait.IRON)) === Trait.TRAPDOOR;
    return isHatch && continuesLadder(blocks, state, centreX, y, centreZ);
  }

  /**
   * Whether a wall is within reach. It must span the cell's whole height, so that the grip holds between two places.
   */
  private hasWall(x: number, y: number, z: number): boolean {
    const { agent } = this;
    if (!agent.climbsWalls) return false;
    const around = this.columns.union(x - 1, y - FEET, z - 1, agent.span + 2) >> FEET;
    if (around & 1) return true;
    if (((around >> ODD_SHIFT) & 1) === 0) return false;
    const reach = agent.width / 2 + WALL_GRIP_REACH;
    return this.touches(x, z, reach, y, y + 4 * CONTACT) && this.touches(x, z, reach, y + 1 - 4 * CONTACT, y + 1);
  }

  private hasCeiling(x: number, y: number, z: number): boolean {
    const { agent } = this;
    if (!agent.climbsWalls || !agent.capabilities.ceilings) return false;
    return this.touches(x, z, agent.width / 2, y + agent.height, y + agent.height + CEILING_GRIP_REACH);
  }

  /** Whether a loaded shape lies within `reach` of the centre of a place, between two heights. */
  private touches(x: number, z: number, reach: number, lowY: number, highY: number): boolean {
    const { blocks, colliders } = this;
    const centreX = x + this.agent.span / 2;
    const centreZ = z + this.agent.span / 2;
    const [minX, minZ, maxX, maxZ] = [centreX - reach, centreZ - reach, centreX + reach, centreZ + reach];
    for (let cellX = Math.floor(minX); cellX < maxX; cellX++) {
      for (let cellZ = Math.floor(minZ); cellZ < maxZ; cellZ++) if (!blocks.isLoaded(cellX, cellZ)) return false;
    }
    colliders.gather(blocks, minX, lowY, minZ, maxX, highY, maxZ, Number.NEGATIVE_INFINITY);
    return colliders.overlaps(minX, lowY, minZ, maxX, highY, maxZ);
  }
}
