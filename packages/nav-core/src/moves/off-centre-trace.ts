import type { Point } from '@mobwise/world-core';
import { MOVEMENTS, type Movement, type PathNode } from '../results/path-result';
import { levelOf } from '../space/levels';
import { AMPLE_ROOM, Patches } from '../space/pockets';
import { SAMPLES, stripAt } from '../space/sample-grid';
import type { Space } from '../space/space';
import type { TileMask } from '../space/tile-mask';
import { STEP_X, STEP_Z } from './move';
import { type InspectedMove, OffCentreSteps } from './off-centre-steps';
import { PatchPath, type Sample } from './patch-path';

/** How many samples of detour a route takes for one more sample of room beside a portal, and before or after it. */
const WORTH_OF_WIDTH = 4;
const WORTH_OF_DEPTH = 1;
/** A node this near to the line between its neighbours adds nothing. In blocks. */
const IN_LINE = 0.6 / SAMPLES;

/** A place of the graph. See `levels.ts`. */
export interface Place {
  readonly x: number;
  readonly level: number;
  readonly z: number;
}

/** Where a move passes from one patch to the other: from `exit`, one step of dx, dz leads to `entry`. */
interface Portal {
  readonly exit: Sample;
  readonly entry: Sample;
  readonly dx: number;
  readonly dz: number;
}

const wrap = (sample: number): number => (sample + SAMPLES) % SAMPLES;
const isInTile = (i: number, j: number): boolean => wrap(i) === i && wrap(j) === j;
const distance = (a: Sample, b: Sample): number => Math.hypot(a.i - b.i, a.j - b.j);

/** How many samples beyond `from`, in one direction, pass a test. The tile's border counts as ample room. */
function roomAlong({ i, j }: Sample, dx: number, dz: number, isOpen: (i: number, j: number) => boolean): number {
  for (let room = 0; room < 2 * AMPLE_ROOM; room++) {
    const [nextI, nextJ] = [i + dx * (room + 1), j + dz * (room + 1)];
    if (!isInTile(nextI, nextJ)) break;
    if (!isOpen(nextI, nextJ)) return room;
  }
  return 2 * AMPLE_ROOM;
}

/** The sample in the middle of the room that a patch has beyond `from`, in one direction. */
function middleOfRoom(patch: TileMask, from: Sample, dx: number, dz: number): Sample {
  let steps = roomAlong(from, dx, dz, (i, j) => patch.has(i, j)) >> 1;
  while (!patch.has(from.i + dx * steps, from.j + dz * steps)) steps--;
  return { i: from.i + dx * steps, j: from.j + dz * steps };
}

const isAbove = (a: Point, b: Point): boolean => Math.hypot(a.x - b.x, a.z - b.z) < 1 / SAMPLES;

function isBetween(before: Point, node: Point, after: Point): boolean {
  const [dx, dz] = [after.x - before.x, after.z - before.z];
  const share = ((node.x - before.x) * dx + (node.z - before.z) * dz) / (dx * dx + dz * dz);
  const along = Math.min(Math.max(share || 0, 0), 1);
  return Math.hypot(before.x + dx * along - node.x, before.z + dz * along - node.z) <= IN_LINE;
}

/** Turns an off-centre move of the graph into the straight legs that a follower takes. Only routes pay for this. */
export class OffCentreTrace {
  private readonly steps: OffCentreSteps;
  private readonly path = new PatchPath();

  constructor(private readonly space: Space) {
    this.steps = new OffCentreSteps(space);
  }

  /**
   * The nodes after `first`, which is any position in the patch of `from`, up to and including `to`. Undefined if the
   * blocks no longer allow the move.
   */
  nodesBetween(from: Place, first: Point, to: Place): PathNode[] | undefined {
    const { pockets } = this.space;
    const last = pockets.positionOf(to.x, to.level, to.z);
    const patches = this.steps.inspect(from.x, from.level, from.z, to.x, to.level, to.z);
    if (patches === undefined) return undefined;
    const start = this.sampleOf(first, from, patches.from);
    const end = this.sampleOf(last, to, patches.to);
    if (start === undefined || end === undefined) return undefined;
    const { exit, entry, dx, dz } = this.bestPortal(to.x - from.x, to.z - from.z, start, end, patches);

    // A ledge is met square on, from a little way back, and left for a little way beyond.
    const isLevel = first.y === last.y;
    const approach = isLevel ? exit : middleOfRoom(patches.from, exit, -dx, -dz);
    const landing = isLevel ? entry : middleOfRoom(patches.to, entry, dx, dz);
    const before = [...this.path.cornersBetween(patches.from, start, approach), approach];
    const after = this.path.cornersBetween(patches.to, landing, end);
    const [leaves, arrives] = [MOVEMENTS[patches.leaves]!, MOVEMENTS[patches.arrives]!];
    const nodes = [
      { ...first, movement: leaves },
      ...before.map((sample) => this.nodeAt(from, first.y, sample, leaves)),
      this.nodeAt(to, last.y, landing, MOVEMENTS[patches.move]!),
      ...after.map((sample) => this.nodeAt(to, last.y, sample, arrives)),
      { ...last, movement: arrives },
    ];
    return withoutStraightNodes(nodes).slice(1);
  }

  /** The corners of a way from a node to a point. Undefined unless one patch holds both. */
  cornersWithin(node: PathNode, point: Point): PathNode[] | undefined {
    const { pockets, agent } = this.space;
    const [x, z] = [Math.round(node.x - agent.span / 2), Math.round(node.z - agent.span / 2)];
    const place = { x, level: levelOf(node.y), z };
    const { masks, count } = pockets.split(pockets.createTile().read(x, z, node.y, node.y), node.y, new Patches());
    for (const patch of masks.slice(0, count)) {
      const [start, end] = [this.sampleOf(node, place, patch), this.sampleOf(point, place, patch)];
      if (start === undefined || end === undefined) continue;
      return this.path
        .cornersBetween(patch, start, end)
        .map((corner) => this.nodeAt(place, node.y, corner, node.movement));
    }
    return undefined;
  }

  /** Of the portals into the tile at tileX, tileZ from this one, the best trade between room and directness. */
  private bestPortal(tileX: number, tileZ: number, start: Sample, end: Sample, { from, to }: InspectedMove): Portal {
    const { leaving, entering } = this.steps;
    let best!: Portal;
    let least = Number.POSITIVE_INFINITY;
    // The fifth direction is straight up or down, which is for a swimmer or a flier.
    for (let direction = 0; direction <= 4; direction++) {
      const [dx, dz] = direction < 4 ? [STEP_X[direction]!, STEP_Z[direction]!] : [0, 0];
      const [shiftI, shiftJ] = [dx - tileX * SAMPLES, dz - tileZ * SAMPLES];
      const isPortal = (i: number, j: number): boolean => leaving.has(i, j) && entering.has(i + shiftI, j + shiftJ);
      const sides = direction < 4 ? [(direction + 1) % 4, (direction + 3) % 4] : [0, 1, 2, 3];
      for (let j = 0; j < SAMPLES; j++) {
        for (let i = 0; i < SAMPLES; i++) {
          if (!isPortal(i, j)) continue;
          const [exit, entry] = [
            { i, j },
            { i: i + shiftI, j: j + shiftJ },
          ];
          const width = Math.min(
            AMPLE_ROOM,
            ...sides.map((side) => roomAlong(exit, STEP_X[side]!, STEP_Z[side]!, isPortal)),
          );
          const depth = Math.min(
            roomAlong(exit, -dx, -dz, (i, j) => from.has(i, j)),
            roomAlong(entry, dx, dz, (i, j) => to.has(i, j)),
          );
          const cost = distance(start, exit) + distance(entry, end) - WORTH_OF_WIDTH * width - WORTH_OF_DEPTH * depth;
          if (cost > least) continue;
          least = cost;
          best = { exit, entry, dx, dz };
        }
      }
    }
    return best;
  }

  /** The sample of its patch that a place's position is on, or touches. */
  private sampleOf(position: Point, { x, z }: Place, patch: TileMask): Sample | undefined {
    const { clearance } = this.space;
    const [i, j] = [stripAt(position.x - clearance.centre(x)), stripAt(position.z - clearance.centre(z))];
    const around = [Math.floor, Math.ceil].flatMap((round) => [
      { i: round(i), j: Math.floor(j) },
      { i: round(i), j: Math.ceil(j) },
    ]);
    around.sort((a, b) => distance(a, { i, j }) - distance(b, { i, j }));
    return around.find((sample) => patch.has(sample.i, sample.j));
  }

  private nodeAt({ x, z }: Place, y: number, { i, j }: Sample, movement: Movement): PathNode {
    const { clearance } = this.space;
    const { samples } = this.space.agent;
    return { x: clearance.centre(x) + samples.offsetOf(i), y, z: clearance.centre(z) + samples.offsetOf(j), movement };
  }
}

/** Drops each node that lies on the line between its neighbours. A flier's or swimmer's rise stays vertical. */
function withoutStraightNodes(nodes: PathNode[]): PathNode[] {
  for (let index = 1; index < nodes.length - 1; ) {
    const [before, node, after] = [nodes[index - 1]!, nodes[index]!, nodes[index + 1]!];
    const isLevel = before.y === after.y;
    const mustStayVertical = !isLevel && (node.y === before.y ? isAbove(node, after) : isAbove(before, node));
    if (!isBetween(before, node, after) || (mustStayVertical && !isAbove(before, after))) index++;
    else nodes.splice(index, 2, node.y === before.y ? after : { ...after, movement: node.movement });
  }
  return nodes;
}
