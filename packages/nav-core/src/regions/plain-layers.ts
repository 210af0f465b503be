import { CONTACT, FLOAT_HEIGHT, UNPLAIN_SHIFT, WORLD_LIMIT } from '@mobwise/world-core/internal';
import { STEP_X, STEP_Z } from '../moves/move';
import { TerrainBit } from '../profiles/terrain';
import { MAX_STACKED_HEIGHT } from '../space/columns';
import { levelOf } from '../space/levels';
import type { Space } from '../space/space';
import { PlainLayer } from './plain-layer';
import {
  BELOW,
  columnAt,
  IN_SECTION,
  lowestBit,
  MARGIN,
  MAX_WINDOW_SPAN,
  ROW,
  SectionBlocks,
  smear,
  widen,
} from './section-blocks';
import { FORBIDDEN, type TerrainKinds } from './terrain-kinds';

/** How many layers are kept. A section's regions are mostly built soon after each other. */
const KEPT = 128;
/** The deepest drop whose floor, and any fence under that, a window shows. */
const MAX_PLAIN_FALL = BELOW - 2;
/** Masks do not show these, so a profile that forbids one gets no plain places. */
const UNSEEN = TerrainBit.WALKABLE | TerrainBit.OPEN | TerrainBit.WATER_BORDER;
/** Masks do not tell these from other water, so a profile that prices one gets no plain places in water. */
const UNSEEN_IN_WATER = TerrainBit.DEEP_WATER | TerrainBit.CURRENT;
/** From a column's index to that of the north-west corner of the square that reaches one, or `MARGIN`, columns round it. */
const RING = ROW + 1;
const WIDE_RING = MARGIN * RING;

/** In an outline that begins at the floor: anything at the feet or the head, or something odd that may rise from the floor. */
const ABOVE_FLOOR = 0b110 | (1 << UNPLAIN_SHIFT);

/** Works out which places are plain: on dry ground, afloat on open water, and in open air or water. */
export class PlainLayers {
  /** False if this agent type has no plain places, and so builds every region move by move. */
  readonly apply: boolean;
  private readonly applyInWater: boolean;
  private readonly blocks: SectionBlocks;
  private readonly layers: (PlainLayer | undefined)[] = new Array(KEPT).fill(undefined);
  /** The cells that the body fills, and those over them that bear on its moves and its terrain. */
  private readonly tall: number;
  private readonly overhead: number;

  constructor(
    private readonly space: Space,
    private readonly kinds: TerrainKinds,
  ) {
    const { span, cellsTall, blockTerrain, climbsWalls, walks, capabilities } = space.agent;
    const fitsWindow = span <= MAX_WINDOW_SPAN && cellsTall <= MAX_STACKED_HEIGHT;
    const leaps = walks && Math.max(capabilities.stepHeight, capabilities.jumpHeight) >= 2;
    this.apply = fitsWindow && !leaps && !climbsWalls && !blockTerrain && (kinds.costTable.forbidden & UNSEEN) === 0;
    this.applyInWater = (kinds.costTable.priced & UNSEEN_IN_WATER) === 0;
    this.blocks = new SectionBlocks(space.blocks, span);
    this.tall = cellsTall;
    this.overhead = Math.max(cellsTall, 2) + 1;
  }

  /** Must be called when any block has changed. */
  forget(): void {
    for (const layer of this.layers) if (layer !== undefined) layer.kind = FORBIDDEN;
  }

  /** For the section with this lowest corner. The layer is good until the next call. */
  layerOf(x: number, y: number, z: number, kind: number): PlainLayer {
    const slot = ((x >> 4) + (z >> 4) * 13 + (y >> 4) * 37 + (kind < 0 ? KEPT / 2 : 0)) & (KEPT - 1);
    const layer = this.layers[slot] ?? new PlainLayer();
    this.layers[slot] = layer;
    if (layer.kind === kind && layer.x === x && layer.y === y && layer.z === z) return layer;
    layer.x = x;
    layer.y = y;
    layer.z = z;
    layer.kind = kind;
    layer.lift = layer.rises = layer.fall = 0;
    layer.isVolume = false;
    layer.plain.fill(0);
    if (this.apply && Math.max(Math.abs(x), Math.abs(z)) + 32 < WORLD_LIMIT) this.fill(layer);
    return layer;
  }

  private fill(layer: PlainLayer): void {
    const { walks, dives, floats, divesOnBreath } = this.space.agent;
    const isWater = this.applyInWater && layer.kind === this.kinds.of(TerrainBit.WATER);
    if (!walks && !dives) this.fillFlight(layer);
    else if (isWater && dives) this.fillDeepWater(layer);
    else if (isWater && floats && !divesOnBreath) this.fillSurface(layer);
    else if (walks && layer.kind === this.kinds.of(0)) this.fillGround(layer);
  }

  private fillGround(layer: PlainLayer): void {
    const { blocks, tall, overhead } = this;
    const { capabilities, jumpGap, maxFallIntoWater } = this.space.agent;
    const { open, places, plain } = layer;
    const inWorld = this.read(layer);
    layer.rises = Math.max(capabilities.stepHeight, capabilities.jumpHeight) >= 1 ? -1 : 0;
    layer.fall = Math.min(Math.floor(capabilities.maxFall), MAX_PLAIN_FALL);
    const { filled, wet, odd } = blocks;
    for (let z = -1; z <= 16; z++) {
      for (let at = columnAt(-1, z), end = at + 18; at < end; at++) {
        const fits = ~smear(filled[at]!, 0, tall - 1) & inWorld;
        open[at] = fits;
        places[at] = fits & (filled[at]! << 1);
      }
    }
    this.keepWithinSection(layer);
    if (blocks.hasOdd) this.keepClearOf(layer, odd, MARGIN, layer.fall + 2, overhead);
    if (blocks.hasWet) this.keepClearOf(layer, wet, 1, layer.fall + 2, overhead);

    // The move sources decide what lies beyond a brink: a jump, or a drop deeper than the window shows.
    if (jumpGap === 0 && maxFallIntoWater < layer.fall + 1) return;
    const shallow = jumpGap > 0 ? Math.min(layer.fall, 1) : layer.fall;
    const brinks = blocks.notWet;
    for (let at = 0; at < plain.length; at++) brinks[at] = open[at]! & ~smear(places[at]!, shallow, 0);
    this.keepClearOf(layer, brinks, 1, 0, 0);
    if (jumpGap > 0) for (let direction = 0; direction < 4; direction++) this.keepClearOfDips(layer, direction);
  }

  /** A body jumps a dip one block deep if something higher lies beyond it. That may be outside the window. */
  private keepClearOfDips(layer: PlainLayer, direction: number): void {
    const { blocks, agent } = this.space;
    const { plain, places } = layer;
    const [dx, dz] = [STEP_X[direction]!, STEP_Z[direction]!];
    for (let z = 0; z < 16; z++) {
      for (let x = 0, at = columnAt(0, z); x < 16; x++, at++) {
        for (let rest = plain[at]! & (places[at + dx + dz * ROW]! << 1); rest !== 0; rest &= rest - 1) {
          const floor = layer.y + lowestBit(rest) - BELOW - 1;
          for (let ahead = 2; ahead <= agent.jumpGap + 1; ahead++) {
            const outline = blocks.outlineAt(layer.x + x + dx * ahead, floor, layer.z + z + dz * ahead, 3, agent.span);
            if (outline & ABOVE_FLOOR) plain[at]! &= ~(rest & -rest);
          }
        }
      }
    }
  }

  /** A floater is plain where it is afloat in every column around. */
  private fillSurface(layer: PlainLayer): void {
    const { filled, wet, notWet, odd } = this.blocks;
    const inWorld = this.read(layer);
    const overFeet = Math.floor(FLOAT_HEIGHT + this.space.agent.height - CONTACT);
    layer.lift = levelOf(FLOAT_HEIGHT);
    for (let at = 0; at < filled.length; at++) {
      const taken = smear((filled[at]! | wet[at]!) >>> 1, 0, overFeet);
      const afloat = ~notWet[at]! & ~(notWet[at]! << 1) & ~taken & (inWorld >>> 1);
      layer.open[at] = layer.places[at] = afloat;
      notWet[at] = ~afloat;
    }
    this.keepWithinSection(layer);
    this.keepClearOf(layer, notWet, 1, 0, 0);
    if (this.blocks.hasOdd) this.keepClearOf(layer, odd, MARGIN, 2, this.overhead + 1);
  }

  private fillDeepWater(layer: PlainLayer): void {
    const { notWet, odd } = this.blocks;
    const { walks, breaches } = this.space.agent;
    const inWorld = this.read(layer);
    layer.isVolume = true;
    for (let at = 0; at < notWet.length; at++)
      layer.open[at] = layer.places[at] = ~smear(notWet[at]!, 0, this.tall - 1) & inWorld;
    this.keepWithinSection(layer);
    if (this.blocks.hasOdd) this.keepClearOf(layer, odd, MARGIN, 3, this.overhead);
    // Near the bed or the surface, these bodies have other moves than a fish's.
    if (walks || breaches) this.keepClearOf(layer, notWet, 1, 2, this.overhead);
  }

  private fillFlight(layer: PlainLayer): void {
    const { blocks, kinds, tall } = this;
    const { filled, wet, odd } = blocks;
    const inWorld = this.read(layer);
    const shunsWater = kinds.of(TerrainBit.WATER) === FORBIDDEN;
    layer.isVolume = true;
    for (let at = 0; at < filled.length; at++)
      layer.open[at] = layer.places[at] = ~smear(filled[at]! | (shunsWater ? wet[at]! : 0), 0, tall - 1) & inWorld;
    this.keepWithinSection(layer);
    if (blocks.hasOdd) this.keepClearOf(layer, odd, MARGIN, 3, this.overhead);

    const [inAir, byWater, inWater] = [0, TerrainBit.WATER_BORDER, TerrainBit.WATER].map((terrain) =>
      kinds.of(terrain) === layer.kind ? -1 : 0,
    );
    const around = blocks.notWet;
    around.set(wet);
    if (blocks.hasWet) widen(around, 3);
    for (let z = 0; z < 16; z++) {
      for (let at = columnAt(0, z), end = at + 16; at < end; at++) {
        const isIn = smear(wet[at]!, 0, tall - 1);
        const isNear = smear(around[at - RING]!, 1, this.overhead - 2);
        layer.plain[at]! &= (isIn & inWater!) | (isNear & ~isIn & byWater!) | (~isNear & inAir!);
      }
    }
    if (!this.applyInWater) this.keepClearOf(layer, wet, MARGIN, 3, this.overhead);
  }

  /** Reads the layer's blocks, and returns the heights at which the body is within the world. */
  private read(layer: PlainLayer): number {
    this.blocks.read(layer.x, layer.y, layer.z);
    let inWorld = 0;
    for (let bit = 0; bit < 32; bit++) if (this.space.places.isInWorld(layer.y - BELOW + bit)) inWorld |= 1 << bit;
    return inWorld;
  }

  private keepWithinSection({ plain, places }: PlainLayer): void {
    for (let z = 0; z < 16; z++)
      for (let at = columnAt(0, z), end = at + 16; at < end; at++) plain[at] = places[at]! & IN_SECTION;
  }

  /**
   * A place stays plain only if `cells` has none within `sideways` columns of it, from `down` cells under its feet to
   * `up` cells over them. It overwrites `cells`.
   */
  private keepClearOf({ plain }: PlainLayer, cells: Int32Array, sideways: number, down: number, up: number): void {
    widen(cells, 2 * sideways + 1);
    const corner = sideways === 1 ? RING : WIDE_RING;
    for (let z = 0; z < 16; z++) {
      for (let at = columnAt(0, z), end = at + 16; at < end; at++) {
        const near = cells[at - corner]!;
        if (near !== 0 && plain[at] !== 0) plain[at]! &= ~smear(near, down, up);
      }
    }
  }
}
