import type { Move, XYZCoordinates } from '../move';

/** What every goal extends, a user's own too. A node is the cell of the bot's feet. */
export class Goal {
  /** About how many blocks are left to travel from the node. */
  heuristic(_node: Move): number {
    return 0;
  }

  isEnd(_node: Move): boolean {
    return true;
  }

  /** Is asked on every tick. True makes the bot plan again. */
  hasChanged(): boolean {
    return false;
  }

  /** Is asked on every tick. False stops the bot. */
  isValid(): boolean {
    return true;
  }
}

/** The length of a walk between two columns, by straight and diagonal steps. */
export function groundDistance(a: { x: number; z: number }, b: { x: number; z: number }): number {
  const [dx, dz] = [Math.abs(a.x - b.x), Math.abs(a.z - b.z)];
  return Math.max(dx, dz) + (Math.SQRT2 - 1) * Math.min(dx, dz);
}

/** How many layers lie between a block and the nearer of a bot's feet and head. */
export function layersFromBody(feet: XYZCoordinates, block: XYZCoordinates): number {
  return Math.max(feet.y - block.y, block.y - (feet.y + 1), 0);
}
