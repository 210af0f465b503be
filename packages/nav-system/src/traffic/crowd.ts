import type { Point, Steerable } from '@mobwise/world-core';

/** Mobs are hashed by squares of this many blocks, as a shift. */
const SQUARE_SHIFT = 2;
const MIN_BUCKETS = 64;
/** The gap that travelling mobs like between their boxes, in blocks. */
const PERSONAL_SPACE = 0.4;
/** How far ahead of its box a mob notices another that it will have to go round. */
const FORESIGHT = 1.4;
/** In a crush, a mob heeds this many others, which bounds the cost of a tick. */
const MAX_HEEDED = 12;
const MAX_EXAMINED = 96;
/** Spreads the ways in which mobs on the very same spot part. */
const GOLDEN_ANGLE = 2.399963;

/** Where the mobs of one world are: a hash of linked lists, so that moving between squares allocates nothing. */
export class Crowd {
  /** The widest box that has joined. */
  widest = 0;
  private buckets: (CrowdMember | undefined)[] = new Array(MIN_BUCKETS).fill(undefined);
  private size = 0;
  private joined = 0;

  join(mob: Steerable): CrowdMember {
    this.widest = Math.max(this.widest, mob.box.width);
    return new CrowdMember(this, mob, this.joined++);
  }

  /** The first of a list that holds every member in a square, and perhaps others. */
  firstIn(squareX: number, squareZ: number): CrowdMember | undefined {
    return this.buckets[this.bucketOf(squareX, squareZ)];
  }

  link(member: CrowdMember): void {
    if (++this.size > this.buckets.length / 2) this.grow();
    this.insert(member);
  }

  unlink(member: CrowdMember): void {
    const { previous, next } = member;
    if (previous === undefined) this.buckets[this.bucketOf(member.squareX, member.squareZ)] = next;
    else previous.next = next;
    if (next !== undefined) next.previous = previous;
    member.previous = member.next = undefined;
    this.size--;
  }

  private insert(member: CrowdMember): void {
    const bucket = this.bucketOf(member.squareX, member.squareZ);
    const first = this.buckets[bucket];
    member.previous = undefined;
    member.next = first;
    if (first !== undefined) first.previous = member;
    this.buckets[bucket] = member;
  }

  private grow(): void {
    const members: CrowdMember[] = [];
    for (const first of this.buckets) for (let each = first; each; each = each.next) members.push(each);
    this.buckets = new Array(this.buckets.length * 4).fill(undefined);
    for (const member of members) this.insert(member);
  }

  private bucketOf(squareX: number, squareZ: number): number {
    return ((Math.imul(squareX, 0x9e3779b1) ^ Math.imul(squareZ, 0x85ebca6b)) >>> 12) & (this.buckets.length - 1);
  }
}

/** One mob's place in a crowd, and what it feels of its neighbours. */
export class CrowdMember {
  previous: CrowdMember | undefined = undefined;
  next: CrowdMember | undefined = undefined;
  squareX = 0;
  squareZ = 0;
  /** Whether it has a route, and the unit vector along which that takes it; 0 on a vertical leg. */
  travelling = false;
  headingX = 0;
  headingZ = 0;
  /** How far it goes on that heading. */
  legLeft = 0;

  // Left by `feelNeighbours`.
  /** The share of its pace that keeps it off the heels of the mob in front. */
  headway = 0;
  /** Which way to step round others: positive to the right. */
  sidePressure = 0;
  /** Away from the mobs that overlap it. */
  pressureX = 0;
  pressureZ = 0;

  // Copied from the mob, so that a neighbour's look touches this one object.
  private x = 0;
  private y = 0;
  private z = 0;
  private readonly width: number = 0;
  private readonly height: number = 0;
  private linked = false;

  constructor(
    private readonly crowd: Crowd,
    private readonly mob: Steerable,
    /** The lower goes first, where nothing else decides. */
    private readonly rank: number,
  ) {
    this.width = mob.box.width;
    this.height = mob.box.height;
  }

  /** Files the mob where it now is. */
  update(): void {
    const { position } = this.mob;
    this.x = position.x;
    this.y = position.y;
    this.z = position.z;
    const squareX = Math.floor(position.x) >> SQUARE_SHIFT;
    const squareZ = Math.floor(position.z) >> SQUARE_SHIFT;
    if (this.linked && squareX === this.squareX && squareZ === this.squareZ) return;
    this.leave();
    this.squareX = squareX;
    this.squareZ = squareZ;
    this.linked = true;
    this.crowd.link(this);
  }

  leave(): void {
    if (this.linked) this.crowd.unlink(this);
    this.linked = false;
  }

  /** Whether another mob is in a doorway or about to be. */
  othersAreAt(cell: Point): boolean {
    const range = this.crowd.widest / 2 + 1;
    for (let x = Math.floor(cell.x - range) >> SQUARE_SHIFT; x <= Math.ceil(cell.x + range) >> SQUARE_SHIFT; x++) {
      for (let z = Math.floor(cell.z - range) >> SQUARE_SHIFT; z <= Math.ceil(cell.z + range) >> SQUARE_SHIFT; z++) {
        for (let other = this.crowd.firstIn(x, z); other !== undefined; other = other.next) {
          const apart = Math.max(Math.abs(other.x - cell.x - 0.5), Math.abs(other.z - cell.z - 0.5));
          const isNear = apart < other.width / 2 + 1 && other.y < cell.y + 2 && other.y + other.height > cell.y;
          if (isNear && other !== this) return true;
        }
      }
    }
    return false;
  }

  /** Works out headway and pressures. False if nobody is near enough to matter. */
  feelNeighbours(): boolean {
    const range = (this.width + this.crowd.widest) / 2 + (this.travelling ? FORESIGHT : 0);
    const lastX = Math.floor(this.x + range) >> SQUARE_SHIFT;
    const lastZ = Math.floor(this.z + range) >> SQUARE_SHIFT;
    let heeded = 0;
    let examined = 0;
    this.headway = 1;
    this.sidePressure = this.pressureX = this.pressureZ = 0;
    for (let x = Math.floor(this.x - range) >> SQUARE_SHIFT; x <= lastX; x++) {
      for (let z = Math.floor(this.z - range) >> SQUARE_SHIFT; z <= lastZ; z++) {
        for (let other = this.crowd.firstIn(x, z); other !== undefined; other = other.next) {
          if (other.squareX === x && other.squareZ === z && other !== this && this.feel(other)) heeded++;
          if (heeded === MAX_HEEDED || ++examined === MAX_EXAMINED) return heeded > 0;
        }
      }
    }
    return heeded > 0;
  }

  private feel(other: CrowdMember): boolean {
    const touching = (this.width + other.width) / 2;
    const dx = other.x - this.x;
    const dz = other.z - this.z;
    const range = touching + (this.travelling ? FORESIGHT : 0);
    if (dx * dx + dz * dz >= range * range || other.y >= this.y + this.height || this.y >= other.y + other.height) {
      return false;
    }
    if (this.travelling) this.feelOnTheWay(other);
    else this.feelAtRest(other);
    return true;
  }

  private feelAtRest(other: CrowdMember): void {
    const dx = other.x - this.x;
    const dz = other.z - this.z;
    const distance = Math.sqrt(dx * dx + dz * dz);
    const overlap = 1 - (2 * distance) / (this.width + other.width);
    this.pressureX -= overlap * (distance > 1e-3 ? dx / distance : Math.cos(this.rank * GOLDEN_ANGLE));
    this.pressureZ -= overlap * (distance > 1e-3 ? dz / distance : Math.sin(this.rank * GOLDEN_ANGLE));
  }

  private feelOnTheWay(other: CrowdMember): void {
    const touching = (this.width + other.width) / 2;
    const dx = other.x - this.x;
    const dz = other.z - this.z;
    const ahead = dx * this.headingX + dz * this.headingZ;
    const right = dz * this.headingX - dx * this.headingZ;
    const alike = this.headingX * other.headingX + this.headingZ * other.headingZ;
    const meetX = dx + other.headingX * other.legLeft - this.headingX * this.legLeft;
    const meetZ = dz + other.headingZ * other.legLeft - this.headingZ * this.legLeft;
    const converges = meetX * meetX + meetZ * meetZ < 0.1;
    const follows = other.travelling && (converges || alike > -0.5);
    const lane = touching + PERSONAL_SPACE / 2;
    if (Math.abs(right) < lane && ahead > -touching && (!follows || ahead < touching)) {
      // Two that meet head on both keep right; two that are abreast on one spot part by rank.
      const tie = follows && this.rank > other.rank ? -1 : 1;
      this.sidePressure +=
        (Math.abs(right) < 0.02 ? tie : -Math.sign(right)) * Math.min(1, 3 * (1 - Math.abs(right) / lane));
    }
    if (!follows) return;
    // Of two that make for one node, the further gives way; otherwise the one with the other more squarely in front.
    const lead = converges ? this.legLeft - other.legLeft : ahead + dx * other.headingX + dz * other.headingZ;
    const givesWay = Math.abs(lead) < 0.02 ? this.rank > other.rank : lead > 0;
    const gap = Math.sqrt(dx * dx + dz * dz) - touching;
    if (givesWay && ahead > -0.02 && Math.abs(right) < lane) {
      this.headway = Math.min(this.headway, Math.max(0, gap / PERSONAL_SPACE));
    }
  }
}
