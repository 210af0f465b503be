import { EntityPathfinder } from '@mobwise/nav-core';
import type { Point, VoxelWorld } from '@mobwise/world-core';
import type { MobType } from '../core/mob-type';
import type { Random } from '../random';
import { distance, isFitToStand, reachablePlaces, skyline } from '../world/ground';

/** Blocks between neighbouring posts, where there is room. */
const SPACING = 14;
const MIN_SPACING = 2;
/** Ground to look at for each post that is wanted. */
const PLACES_PER_POST = 300;
/** A place with more than this overhead is in a cave, where nobody would see its guard. */
const MAX_COVER = 12;
const POSTS_IN_PATROL = 4;
/** No post is nearer than this to the edge of what is loaded, in blocks. */
const EDGE_MARGIN = 3;

function isInland(world: VoxelWorld, { x, y, z }: Point): boolean {
  const sides = [-EDGE_MARGIN, EDGE_MARGIN];
  return sides.every((dx) => sides.every((dz) => world.isLoaded({ x: x + dx, y, z: z + dz })));
}

/** Posts filed by map square, so that finding the near ones does not mean looking at them all. */
class PostGrid {
  readonly all: Point[] = [];
  private readonly squares = new Map<number, Point[]>();

  constructor(private readonly side: number) {}

  add(post: Point): void {
    const key = this.keyAt(post.x, post.z);
    this.squares.set(key, [...(this.squares.get(key) ?? []), post]);
    this.all.push(post);
  }

  within(centre: Point, range: number): Point[] {
    const found: Point[] = [];
    const reach = Math.ceil(range / this.side) * this.side;
    for (let x = centre.x - reach; x <= centre.x + reach; x += this.side) {
      for (let z = centre.z - reach; z <= centre.z + reach; z += this.side) {
        for (const post of this.squares.get(this.keyAt(x, z)) ?? [])
          if (distance(post, centre) < range) found.push(post);
      }
    }
    return found;
  }

  /** Squares that share a key are too far apart to pass the distance test. */
  private keyAt(x: number, z: number): number {
    return ((Math.floor(x / this.side) & 0x7fff) << 15) | (Math.floor(z / this.side) & 0x7fff);
  }
}

/** Finds posts for one kind of mob in a world that it has never seen, and joins them into patrols that can be walked. */
export class Survey {
  private readonly grid: PostGrid;
  private readonly spacing: number;
  private readonly links = new Map<Point, Point[]>();
  private readonly pathfinder = new EntityPathfinder();

  /** Looks outwards from `home`, until it has about `wanted` posts or runs out of ground. */
  constructor(
    private readonly world: VoxelWorld,
    home: Point,
    private readonly kind: MobType,
    wanted: number,
  ) {
    const places = reachablePlaces(world, home, kind.traversal, wanted * PLACES_PER_POST);
    this.spacing = Math.max(MIN_SPACING, Math.min(SPACING, Math.floor(Math.sqrt(places.length) / 4)));
    this.grid = new PostGrid(this.spacing);
    const isOpen = (place: Point): boolean => (skyline(world, place.x, place.z)?.y ?? place.y) - place.y <= MAX_COVER;
    // Where home itself is underground, as all of the nether is, so may the posts be.
    const mustBeOpen = isOpen(home);
    for (const place of places) {
      if (this.grid.within(place, this.spacing).length > 0 || !isInland(world, place)) continue;
      if (isFitToStand(world, place, kind.traversal.box) && (!mustBeOpen || isOpen(place))) this.grid.add(place);
    }
  }

  /** Nearest to home first. */
  get posts(): readonly Point[] {
    return this.grid.all;
  }

  /** A round that starts at a post: a ring where one closes, or else out and back. Undefined if the post is cut off. */
  patrolFrom(first: Point, random: Random): Point[] | undefined {
    const out = [first];
    while (out.length < POSTS_IN_PATROL) {
      const onward = this.neighboursOf(out.at(-1)!).filter((post) => !out.includes(post));
      if (onward.length === 0) break;
      out.push(random.pick(onward));
    }
    if (out.length < 2) return undefined;
    return this.neighboursOf(out.at(-1)!).includes(first) ? out : [...out, ...out.slice(1, -1).reverse()];
  }

  /** The near posts with a fairly direct way there and back. Both are searched: a drop goes only one way. */
  private neighboursOf(post: Point): Point[] {
    let linked = this.links.get(post);
    if (linked === undefined) {
      linked = this.grid
        .within(post, 2 * this.spacing)
        .filter((other) => other !== post)
        .filter(
          (other) => this.links.get(other)?.includes(post) ?? (this.canWalk(post, other) && this.canWalk(other, post)),
        );
      this.links.set(post, linked);
    }
    return linked;
  }

  private canWalk(start: Point, goal: Point): boolean {
    const limits = { maxPathLength: 8 + 2 * distance(start, goal) };
    return this.pathfinder.findPath({ world: this.world, start, goal, limits, ...this.kind.traversal }).found;
  }
}
