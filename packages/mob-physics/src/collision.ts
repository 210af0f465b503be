import { type BlockReader, BoxQuery, CONTACT, NO_PLATFORMS, UNPLAIN_SHIFT, Vector } from '@mobwise/world-core/internal';
import type { MovingBox } from './moving-box';

const X = 0;
const Y = 1;
const Z = 2;
/** An outline has sixteen cells, and the floor takes one. */
const MAX_OUTLINED_HEIGHT = 15;

/** One try at a move. Both arrays are indexed by axis. */
class Attempt {
  readonly position = new Float64Array(3);
  /** What is asked for, and after `slide` what was allowed. */
  readonly move = new Float64Array(3);

  begin({ position }: MovingBox, wanted: Vector): void {
    this.position[X] = position.x;
    this.position[Y] = position.y;
    this.position[Z] = position.z;
    this.move[X] = wanted.x;
    this.move[Y] = wanted.y;
    this.move[Z] = wanted.z;
  }

  outreaches({ move: other }: Attempt): boolean {
    const { move } = this;
    return move[X]! * move[X]! + move[Z]! * move[Z]! > other[X]! * other[X]! + other[Z]! * other[Z]!;
  }
}

/**
 * Moves a box through the blocks as the game does: along y, then along the faster of x and z, then along the other,
 * and over a step if that gets further.
 */
export class Collision {
  /** The move to make. Set it before `moveBody`. */
  readonly wanted: Vector = new Vector();
  blockedX = false;
  blockedY = false;
  blockedZ = false;
  /** The traits of the cells round the move. */
  traits = 0;

  private readonly region = new BoxQuery();
  private readonly direct = new Attempt();
  private readonly stepped = new Attempt();
  private readonly ducked = new Attempt();
  /** The box's faces from its position: min x, y, z, then max x, y, z. */
  private readonly extent = new Float64Array(6);

  moveBody(blocks: BlockReader, body: MovingBox): void {
    if (this.crossesOpenFloor(blocks, body)) return;
    const { wanted, direct } = this;
    this.gather(blocks, body, false);
    this.measure(body);
    direct.begin(body, wanted);
    this.slide(direct, Y);
    this.cross(direct);

    const landed = wanted.y < 0 && direct.move[Y] !== wanted.y;
    const blocked = direct.move[X] !== wanted.x || direct.move[Z] !== wanted.z;
    const best = blocked && (landed || body.onGround) && body.stepHeight > 0 ? this.tryStep(blocks, body) : direct;
    this.blockedX = best.move[X] !== wanted.x;
    this.blockedY = best.move[Y] !== wanted.y;
    this.blockedZ = best.move[Z] !== wanted.z;
    body.position.x = best.position[X]!;
    body.position.y = best.position[Y]!;
    body.position.z = best.position[Z]!;
  }

  /**
   * Makes the commonest move without gathering shapes: along a floor of plain cubes, with only air round the box.
   * Returns false, having changed nothing, for any other.
   */
  private crossesOpenFloor(blocks: BlockReader, { position, box }: MovingBox): boolean {
    const { wanted } = this;
    const y = position.y | 0;
    if (y !== position.y || !(wanted.y < 0) || box.height >= MAX_OUTLINED_HEIGHT) return false;
    const half = box.width / 2;
    const x = Math.floor(position.x - half + Math.min(wanted.x, 0)) | 0;
    const z = Math.floor(position.z - half + Math.min(wanted.z, 0)) | 0;
    const farthest = Math.max(position.x + Math.max(wanted.x, 0) - x, position.z + Math.max(wanted.z, 0) - z);
    const cells = (box.height | 0) + 2;
    const outline = blocks.outlineAt(x, y - 1, z, cells, ((farthest + half) | 0) + 1);
    const layers = (1 << cells) - 1;
    if ((outline & layers) !== 1 || ((outline >>> UNPLAIN_SHIFT) & layers) !== 0) return false;
    this.traits = blocks.traitsAt(Math.floor(position.x) | 0, y - 1, Math.floor(position.z) | 0);
    if (this.traits === 0) return false;
    this.blockedX = this.blockedZ = false;
    this.blockedY = true;
    position.x += wanted.x;
    position.z += wanted.z;
    return true;
  }

  private measure({ box }: MovingBox): void {
    const { extent } = this;
    extent[X] = extent[Z] = -box.width / 2;
    extent[3 + X] = extent[3 + Z] = box.width / 2;
    extent[3 + Y] = box.height;
  }

  private gather(blocks: BlockReader, body: MovingBox, stepping: boolean): void {
    const { region, wanted } = this;
    region.enclose(body);
    region.minX += Math.min(wanted.x, 0);
    region.maxX += Math.max(wanted.x, 0);
    region.minY += Math.min(wanted.y, 0);
    region.maxY += Math.max(wanted.y, stepping ? body.stepHeight : 0);
    region.minZ += Math.min(wanted.z, 0);
    region.maxZ += Math.max(wanted.z, 0);
    this.traits = region.gather(blocks, body.steering.sneak ? NO_PLATFORMS : Math.floor(body.position.y + CONTACT) | 0);
  }

  /** Rises, crosses and comes down again, in two ways: as high as it can, and only as high as the ceiling ahead. */
  private tryStep(blocks: BlockReader, body: MovingBox): Attempt {
    const { wanted, extent, direct, stepped, ducked } = this;
    this.gather(blocks, body, true);
    stepped.begin(body, wanted);
    ducked.begin(body, wanted);
    stepped.move[Y] = ducked.move[Y] = body.stepHeight;
    this.slide(stepped, Y);
    extent[wanted.x < 0 ? X : 3 + X]! += wanted.x;
    extent[wanted.z < 0 ? Z : 3 + Z]! += wanted.z;
    this.slide(ducked, Y);
    this.measure(body);
    this.crossAndSettle(stepped);
    this.crossAndSettle(ducked);
    const better = ducked.outreaches(stepped) ? ducked : stepped;
    return better.outreaches(direct) ? better : direct;
  }

  private cross(attempt: Attempt): void {
    const first = Math.abs(this.wanted.x) < Math.abs(this.wanted.z) ? Z : X;
    this.slide(attempt, first);
    this.slide(attempt, X + Z - first);
  }

  private crossAndSettle(attempt: Attempt): void {
    this.cross(attempt);
    attempt.move[Y] = -attempt.move[Y]!;
    this.slide(attempt, Y);
  }

  /** Moves along one axis until a shape is in the way. A shape that the box is already inside does not hold it. */
  private slide({ position, move }: Attempt, axis: number): void {
    const distance = move[axis]!;
    if (distance === 0) return;
    const { extent } = this;
    const { boxes, length } = this.region.colliders;
    const a = axis === X ? Y : X;
    const b = axis === Z ? Y : Z;
    const minA = position[a]! + extent[a]! + CONTACT;
    const maxA = position[a]! + extent[3 + a]! - CONTACT;
    const minB = position[b]! + extent[b]! + CONTACT;
    const maxB = position[b]! + extent[3 + b]! - CONTACT;
    const start = position[axis]!;
    const unhindered = start + distance;
    let end = unhindered;
    for (let at = 0; at < length; at += 6) {
      if (boxes[at + a]! >= maxA || boxes[at + 3 + a]! <= minA) continue;
      if (boxes[at + b]! >= maxB || boxes[at + 3 + b]! <= minB) continue;
      if (distance > 0) {
        const stop = boxes[at + axis]! - extent[3 + axis]!;
        if (stop < end && stop >= start - CONTACT) end = stop;
      } else {
        const stop = boxes[at + 3 + axis]! - extent[axis]!;
        if (stop > end && stop <= start + CONTACT) end = stop;
      }
    }
    position[axis] = end;
    if (end !== unhindered) move[axis] = end - start;
  }
}
