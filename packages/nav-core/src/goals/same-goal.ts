import type { Point } from '@mobwise/world-core';
import { type Goal, isPointGoal } from '../request/goals';

/** A point that is not snapped counts as unmoved while it stays within this many blocks. */
const UNMOVED = 0.1;

type Like<Kind> = Partial<Extract<Goal, { goal: Kind }>>;

function sameColumn(a: Pick<Point, 'x' | 'z'>, b: Partial<Point> | undefined): boolean {
  return Math.floor(a.x) === Math.floor(b?.x as number) && Math.floor(a.z) === Math.floor(b?.z as number);
}

function sameCell(a: Point, b: Point | undefined): boolean {
  return sameColumn(a, b) && Math.floor(a.y) === Math.floor(b!.y);
}

/** Whether a search for one goal would serve for the other. `a` is valid, and `b` may be anything. */
export function sameGoal(a: Goal, b: Goal): boolean {
  if (isPointGoal(a) || isPointGoal(b)) return isPointGoal(a) && isPointGoal(b) && sameCell(a, b);
  if (a.goal !== b.goal) return false;
  switch (a.goal) {
    case 'near': {
      const { point, range, snap } = b as Like<'near'>;
      if (a.range !== range || a.snap !== snap || point == null) return false;
      if (snap !== false) return sameCell(a.point, point);
      return Math.hypot(a.point.x - point.x, a.point.y - point.y, a.point.z - point.z) <= UNMOVED;
    }
    case 'awayFrom': {
      const { point, range } = b as Like<'awayFrom'>;
      return a.range === range && sameCell(a.point, point);
    }
    case 'column':
      return sameColumn(a, b as Like<'column'>);
    case 'nearColumn':
      return a.range === (b as Like<'nearColumn'>).range && sameColumn(a, b as Like<'nearColumn'>);
    case 'height':
      return Math.floor(a.y) === Math.floor((b as Like<'height'>).y!);
    case 'sight': {
      const { block, reach, eyeHeight } = b as Like<'sight'>;
      return a.reach === reach && a.eyeHeight === eyeHeight && sameCell(a.block, block);
    }
    case 'anyOf':
    case 'allOf': {
      const { goals } = b as Like<'anyOf'>;
      return a.goals.length === goals?.length && a.goals.every((part, index) => sameGoal(part, goals[index]!));
    }
    case 'custom': {
      const { functions, data } = b as Like<'custom'>;
      return a.functions === functions && a.data === data;
    }
  }
}
