import type { Bot } from 'mineflayer';
import { Vec3 } from 'vec3';
import type { Move } from '../move';
import { Goal, groundDistance, layersFromBody } from './goal';

type World = Bot['world'];
type Facing = 'north' | 'east' | 'south' | 'west' | 'up' | 'down';

/** What `world.raycast` really gives, which its types get wrong. */
interface RayHit {
  readonly position: Vec3;
  readonly intersect: Vec3;
}

const EYE_HEIGHT = 1.6;
const SIDES = [
  new Vec3(0, -1, 0),
  new Vec3(0, 1, 0),
  new Vec3(0, 0, -1),
  new Vec3(0, 0, 1),
  new Vec3(-1, 0, 0),
  new Vec3(1, 0, 0),
];
const CUBE = [[0, 0, 0, 1, 1, 1]];
/** A ray that is stopped this near to its target, in blocks, has reached it. */
const TOLERANCE = 0.01;

/** The middle of one side of each of a block's boxes. With `half`, the middle of what lies in that half of the cell. */
function faceCentres(cell: Vec3, boxes: readonly number[][], side: Vec3, half?: 'top' | 'bottom'): Vec3[] {
  return boxes.flatMap(([x0 = 0, y0 = 0, z0 = 0, x1 = 1, y1 = 1, z1 = 1]) => {
    const along = (low: number, high: number, sign: number): number => (low + high + sign * (high - low)) / 2;
    const [low, high] =
      side.y !== 0 ? [y0, y1] : [half === 'top' ? Math.max(y0, 0.5) : y0, half === 'bottom' ? Math.min(y1, 0.5) : y1];
    return low < high ? [cell.offset(along(x0, x1, side.x), along(low, high, side.y), along(z0, z1, side.z))] : [];
  });
}

/** Whether nothing comes between the eyes and a point on a face whose outward direction is `side`. */
function sees(world: World, eyes: Vec3, point: Vec3, side: Vec3): boolean {
  const ray = point.minus(eyes);
  if (ray.dot(side) >= 0) return false;
  const hit = world.raycast(eyes, ray.unit(), ray.norm()) as unknown as RayHit | null;
  return hit === null || hit.intersect.distanceTo(eyes) >= ray.norm() - TOLERANCE;
}

export interface GoalLookAtBlockOptions {
  /** Default 4.5. */
  reach?: number;
  /** The height of the eyes. Default 1.6. */
  entityHeight?: number;
}

/** A face of the block in view and within reach. */
export class GoalLookAtBlock extends Goal {
  reach: number;
  entityHeight: number;

  constructor(
    public pos: Vec3,
    public world: World,
    options: GoalLookAtBlockOptions = {},
  ) {
    super();
    this.reach = options.reach || 4.5;
    this.entityHeight = options.entityHeight || EYE_HEIGHT;
  }

  override heuristic(node: Move): number {
    return groundDistance(node, this.pos) + layersFromBody(node, this.pos);
  }

  override isEnd(node: Move): boolean {
    const eyes = new Vec3(node.x + 0.5, node.y + this.entityHeight, node.z + 0.5);
    const cell = this.pos.floored();
    const block = eyes.distanceTo(cell) <= this.reach + 2 ? this.world.getBlock(cell) : null;
    if (!block) return false;
    return SIDES.some((side) =>
      faceCentres(cell, block.shapes.length > 0 ? block.shapes : CUBE, side).some(
        (point) => point.distanceTo(eyes) <= this.reach && sees(this.world, eyes, point, side),
      ),
    );
  }
}

/** The same as `GoalLookAtBlock`. It takes that class's arguments, or x, y, z, the bot or its world, and the options. */
export class GoalBreakBlock extends GoalLookAtBlock {
  constructor(pos: Vec3, world: World, options?: GoalLookAtBlockOptions);
  constructor(x: number, y: number, z: number, bot: Bot | World, options?: GoalLookAtBlockOptions);
  constructor(...given: unknown[]) {
    const [pos, owner, options] =
      typeof given[0] === 'number'
        ? [new Vec3(...(given.slice(0, 3) as [number, number, number])), ...given.slice(3)]
        : given;
    super(pos as Vec3, (owner as Bot).world ?? owner, options as GoalLookAtBlockOptions | undefined);
  }
}

export interface GoalPlaceBlockOptions {
  /** From the eyes to the face. Default 5. */
  range?: number;
  /** Whether the face must be in view. Default true. */
  LOS?: boolean;
  /** The directions from `pos` to the blocks that may be clicked. Default: all six. */
  faces?: Vec3[];
  /** Which way a block that turns to its placer is to face. */
  facing?: Facing;
  /** Whether the block can face up and down as well. */
  facing3D?: boolean;
  /** The half of a side face to click, as for a slab. */
  half?: 'top' | 'bottom';
}

/** Outside a cell, with a face of one of its neighbours in view, so that a block can be placed there. */
export class GoalPlaceBlock extends Goal {
  pos: Vec3;
  options: GoalPlaceBlockOptions & Required<Pick<GoalPlaceBlockOptions, 'range' | 'LOS' | 'faces'>>;

  constructor(
    pos: Vec3,
    public world: World,
    options: GoalPlaceBlockOptions = {},
  ) {
    super();
    this.pos = pos.floored();
    this.options = { ...options, range: options.range || 5, LOS: options.LOS ?? true, faces: options.faces ?? SIDES };
  }

  override heuristic(node: Move): number {
    return groundDistance(node, this.pos) + layersFromBody(node, this.pos);
  }

  override isEnd(node: Move): boolean {
    const isInTheWay = this.heuristic(node) === 0;
    return !isInTheWay && this.getFaceAndRef(new Vec3(node.x + 0.5, node.y + EYE_HEIGHT, node.z + 0.5)) !== null;
  }

  /** The block `ref` to click, the direction `face` from `pos` to it, and the point `to` to look at; or null. */
  getFaceAndRef(eyes: Vec3): { face: Vec3; to: Vec3; ref: Vec3 } | null {
    const { range, LOS, faces, half } = this.options;
    if (eyes.distanceTo(this.pos) > range + 3) return null;
    for (const face of faces) {
      const ref = this.pos.plus(face);
      const side = face.scaled(-1);
      const to = faceCentres(ref, this.world.getBlock(ref)?.shapes ?? [], side, half).find(
        (point) =>
          point.distanceTo(eyes) <= range &&
          this.facesRightWay(point.minus(eyes)) &&
          (!LOS || sees(this.world, eyes, point, side)),
      );
      if (to !== undefined) return { face, to, ref };
    }
    return null;
  }

  private facesRightWay({ x, y, z }: Vec3): boolean {
    const { facing, facing3D } = this.options;
    if (facing === undefined) return true;
    if (facing3D && Math.abs(y) > Math.hypot(x, z)) return facing === (y > 0 ? 'up' : 'down');
    if (Math.abs(x) > Math.abs(z)) return facing === (x > 0 ? 'west' : 'east');
    return facing === (z > 0 ? 'north' : 'south');
  }
}
