import type { Movement } from '@mobwise/nav-core';
import { breach } from './breach';
import { climb } from './climb';
import { fall } from './fall';
import { fly } from './fly';
import { jump } from './jump';
import type { Move } from './move';
import { stepUp } from './step-up';
import { swim } from './swim';
import { walk } from './walk';

/** A movement that the planner gains does not compile until it has a move here. */
export const MOVES: Readonly<Record<Movement, Move>> = {
  WALK: walk,
  STEP_UP: stepUp,
  FALL: fall,
  JUMP: jump,
  CLIMB: climb,
  SWIM: swim,
  BREACH: breach,
  FLY: fly,
};
