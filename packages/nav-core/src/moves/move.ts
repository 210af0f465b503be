import { MOVEMENTS, type Movement } from '../results/path-result';

/** Each movement's code. */
export const Move = Object.freeze(Object.fromEntries(MOVEMENTS.map((movement, code) => [movement, code]))) as Readonly<
  Record<Movement, number>
>;

/** The four axis directions in turning order, and then the diagonal that follows each. */
export const STEP_X: readonly number[] = [1, 0, -1, 0, 1, -1, -1, 1];
export const STEP_Z: readonly number[] = [0, 1, 0, -1, 1, 1, -1, -1];

/** Takes the moves from one place, as they are found. */
export interface MoveSink {
  /** `brushed` is the terrain passed on the way, beyond that of the place at which the move ends. */
  addMove(x: number, level: number, z: number, move: number, brushed: number): void;
  /** Notes that an unloaded chunk may hide a move. */
  addUnloaded(): void;
  /** Notes that only air and plain cubes lie around the place, so that it can have no off-centre move. */
  notePlainGround?(): void;
}

/** Finds one family of moves, such as walking or climbing. `moveSourcesOf` chooses the sources of an agent type. */
export interface MoveSource {
  findMoves(x: number, level: number, z: number, sink: MoveSink): void;
}
