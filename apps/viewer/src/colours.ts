import type { Activity, EntityView } from '@mobwise/protocol';

export interface Meaning {
  readonly colour: string;
  readonly label: string;
}

/** What an entity's colour says. The intruder has its own, whatever it is doing. */
export const ROLES: Readonly<Record<Activity | 'intruder', Meaning>> = {
  patrol: { colour: '#2fa8ff', label: 'patrolling' },
  chase: { colour: '#ff3b3b', label: 'chasing' },
  search: { colour: '#ffc21f', label: 'searching' },
  return: { colour: '#4dffc3', label: 'going back' },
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

export function movementOf(movement: string): Meaning {
  return MOVEMENTS[movement] ?? { colour: '#d5dde8', label: movement.toLowerCase() };
}
