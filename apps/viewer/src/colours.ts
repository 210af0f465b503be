import type { Activity, EntityView, Point, RouteNode } from '@mobwise/protocol';

export interface Meaning {
  readonly colour: string;
  readonly label: string;
}

/** What an entity's colour says. The intruder has its own, whatever it is doing. */
export const ROLES: Readonly<Record<Activity | 'intruder', Meaning>> = {
  patrol: { colour: '#2fa8ff', label: 'patrolling' },
  chase: { colour: '#ff3b3b', label: 'chasing' },
  attack: { colour: '#b3001e', label: 'attacking' },
  search: { colour: '#ffc21f', label: 'searching' },
  return: { colour: '#4dffc3', label: 'going back' },
  flee: { colour: '#fff27a', label: 'fleeing' },
  work: { colour: '#b9793c', label: 'digging or building' },
  travel: { colour: '#a78bff', label: 'travelling' },
  idle: { colour: '#d5dde8', label: 'waiting' },
  stuck: { colour: '#ff8a2b', label: 'stuck' },
  intruder: { colour: '#ff4fd8', label: 'intruder' },
};

export function roleOf({ type, activity }: EntityView): Meaning {
  return type === 'intruder' ? ROLES.intruder : (ROLES[activity] ?? ROLES.idle);
}

const MOVEMENTS: Readonly<Record<string, Meaning>> = {
  WALK: { colour: '#ffffff', label: 'walk' },
  STEP_UP: { colour: '#ffd43b', label: 'step up' },
  FALL: { colour: '#ff8a2b', label: 'fall' },
  JUMP: { colour: '#ff4fd8', label: 'jump' },
  CLIMB: { colour: '#7dff5a', label: 'climb' },
  SWIM: { colour: '#35e4ff', label: 'swim' },
  BREACH: { colour: '#b5f5ff', label: 'breach' },
  FLY: { colour: '#a78bff', label: 'fly' },
};

/** The planner's FALL is any way down, a stair included. */
const STEP_DOWN: Meaning = { colour: '#ffe9a8', label: 'step down' };
const UNKNOWN_MOVEMENT: Meaning = { colour: '#d5dde8', label: 'other' };

/** What a route's step from one node to the next is called and drawn in. */
export function movementOf(from: Point, { movement, y }: RouteNode): Meaning {
  if (movement === 'FALL' && from.y - y <= 1) return STEP_DOWN;
  return MOVEMENTS[movement] ?? UNKNOWN_MOVEMENT;
}

/** The cells that a route digs out and fills in. */
export const EDITS: Readonly<Record<'dig' | 'place', Meaning>> = {
  dig: { colour: '#ff3b3b', label: 'dig' },
  place: { colour: '#4dffc3', label: 'place' },
};

const HOSTILE =
  /zomb|skeleton|spider|creeper|husk|drowned|stray|bogged|witch|pillager|vindicator|evoker|ravager|vex|phantom|slime|blaze/;

/** Hostile mobs have a diamond for a pin. */
export function isHostile(type: string): boolean {
  return HOSTILE.test(type);
}
