import type { Point, Steerable } from '@mobwise/world-core';
import type { BoxQuery, Footing } from '@mobwise/world-core/internal';
import { gaitOf, workControls } from '../gaits';
import type { MoveContext, MoveStart } from '../move-context';
import type { PathSegment } from '../path-segment';
import { hasArrived, isLevelWithNode } from './arrival';

/** How far below its feet a mob depends on the blocks: its floor, or a fence that stands a cell lower. */
const FLOOR_DEPTH = 0.6;

/** How a mob carries out one kind of `Movement`. Nothing outside this folder compares movements by name. */
export interface Move {
  /** Writes the mob's steering for one tick. On entry `motor.aim` is the segment's end, plus its overrun. */
  steer(context: MoveContext): void;
  /** Whether the mob may go on to the next segment. With `cutsCorner` it need not be over the node. */
  isDone(context: MoveContext, cutsCorner: boolean): boolean;
  /** Whether the mob could safely give up the segment on this tick. */
  canStopNow(context: MoveContext): boolean;
  /** Grows the space that the box sweeps between two nodes, so that it holds every block that the move depends on. */
  bounds(swept: BoxQuery, mob: Steerable): void;

  /** Adjusts the end of the segment that leads into this move. */
  approach(before: PathSegment): void;
  /** Whether the mob might be unable to come back. `jumpHeight` is the highest rise that it climbs. */
  isOneWay(from: Point, to: Point, jumpHeight: number): boolean;
  /** Whether a mob with this footing may skip nodes of this kind, where the way is clear. */
  allowsShortcut(footing: Footing): boolean;
  /** Whether this mob makes the move in free flight, and so can sweep round a bend into another such move. */
  isFlight(mob: Steerable): boolean;
  readonly startsFrom: MoveStart;
  /** Whether a mob that is in a hurry sprints along it, and along the segment before it. */
  readonly sprints: boolean;
  readonly sprintsBefore: boolean;
  /** Whether a mob in a crowd may slow down or step aside on it. */
  readonly givesWay: boolean;
  /** Whether its push stays the same along a level line, so that the mob may cruise. */
  readonly isSteady: boolean;
  /** Whether a wall-climber holds on during it. */
  readonly needsGrip: boolean;
  /** How far a mob may sink into a fluid below the segment, in blocks, and still be on its route. */
  readonly maxPlunge: number;
}

const DEFAULTS: Move = {
  steer(context) {
    workControls(context, gaitOf(context), false);
    context.motor.push();
  },
  isDone: (context, cutsCorner) => hasArrived(context, cutsCorner, isLevelWithNode),
  canStopNow: ({ motor }) => motor.supported,
  bounds: includeFloor,
  approach() {},
  isOneWay: () => false,
  allowsShortcut: () => false,
  isFlight: () => false,
  startsFrom: 'SUPPORT',
  sprints: true,
  sprintsBefore: true,
  givesWay: true,
  isSteady: false,
  needsGrip: false,
  // A plunge takes a swimmer deep, and it comes up again by itself.
  maxPlunge: 6,
};

/** Fills in what a move leaves out. It also gives every move the same shape, which keeps reads of them fast. */
export function defineMove(move: Partial<Move>): Move {
  return { ...DEFAULTS, ...move };
}

export function includeFloor(swept: BoxQuery): void {
  swept.minY -= FLOOR_DEPTH;
}
