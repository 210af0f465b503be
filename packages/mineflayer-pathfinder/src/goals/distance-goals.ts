import type { Bot } from 'mineflayer';
import type { Move, XYZCoordinates } from '../move';
import { Goal, groundDistance, layersFromBody } from './goal';

type Entity = Bot['entity'];

function squaredDistance(a: XYZCoordinates, b: XYZCoordinates): number {
  return (a.x - b.x) ** 2 + (a.y - b.y) ** 2 + (a.z - b.z) ** 2;
}

/** A goal that is measured from one cell. */
abstract class CellGoal extends Goal {
  x: number;
  y: number;
  z: number;

  constructor(x: number, y: number, z: number) {
    super();
    this.x = Math.floor(x);
    this.y = Math.floor(y);
    this.z = Math.floor(z);
  }

  override heuristic(node: Move): number {
    return groundDistance(node, this) + Math.abs(node.y - this.y);
  }
}

/** The feet in that cell. */
export class GoalBlock extends CellGoal {
  override isEnd(node: Move): boolean {
    return squaredDistance(node, this) === 0;
  }
}

/** The feet within `range` cells of that one. */
export class GoalNear extends CellGoal {
  rangeSq: number;

  constructor(x: number, y: number, z: number, range: number) {
    super(x, y, z);
    this.rangeSq = range ** 2;
  }

  override isEnd(node: Move): boolean {
    return squaredDistance(node, this) <= this.rangeSq;
  }
}

/** Within `range` cells of where an entity was. That place is updated whenever the entity gets out of range of it. */
export class GoalFollow extends GoalNear {
  constructor(
    public entity: Entity,
    range: number,
  ) {
    if (!entity?.position) throw new TypeError('GoalFollow needs an entity; a player out of view has none');
    super(entity.position.x, entity.position.y, entity.position.z, range);
  }

  override hasChanged(): boolean {
    const { x, y, z } = this.entity.position.floored();
    const hasLeft = squaredDistance({ x, y, z }, this) > this.rangeSq;
    if (hasLeft) Object.assign(this, { x, y, z });
    return hasLeft;
  }

  override isValid(): boolean {
    return this.entity != null;
  }
}

/** The feet or the head against a face of that block. */
export class GoalGetToBlock extends CellGoal {
  override heuristic(node: Move): number {
    return groundDistance(node, this) + layersFromBody(node, this);
  }

  override isEnd(node: Move): boolean {
    return Math.abs(node.x - this.x) + Math.abs(node.z - this.z) + layersFromBody(node, this) === 1;
  }
}

/** Any height in that column. */
export class GoalXZ extends Goal {
  x: number;
  z: number;

  constructor(x: number, z: number) {
    super();
    this.x = Math.floor(x);
    this.z = Math.floor(z);
  }

  override heuristic(node: Move): number {
    return groundDistance(node, this);
  }

  override isEnd(node: Move): boolean {
    return groundDistance(node, this) === 0;
  }
}

/** Any height within `range` cells of that column. */
export class GoalNearXZ extends GoalXZ {
  rangeSq: number;

  constructor(x: number, z: number, range: number) {
    super(x, z);
    this.rangeSq = range ** 2;
  }

  override isEnd(node: Move): boolean {
    return (node.x - this.x) ** 2 + (node.z - this.z) ** 2 <= this.rangeSq;
  }
}

/** The feet in that layer. */
export class GoalY extends Goal {
  y: number;

  constructor(y: number) {
    super();
    this.y = Math.floor(y);
  }

  override heuristic(node: Move): number {
    return Math.abs(node.y - this.y);
  }

  override isEnd(node: Move): boolean {
    return node.y === this.y;
  }
}
