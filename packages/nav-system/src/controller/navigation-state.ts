import type { EndReason, NavigationOutcome } from './outcome';

export const ControllerState = {
  /** It has had no goal yet. */
  IDLE: 'IDLE',
  /** Waiting for a route, with none left to walk. */
  COMPUTING: 'COMPUTING',
  FOLLOWING: 'FOLLOWING',
  COMPLETED: 'COMPLETED',
  /** On a route that stops short of the goal or, once `active` is false, at the end of one. */
  PARTIAL: 'PARTIAL',
  STUCK: 'STUCK',
  FAILED: 'FAILED',
  CANCELLED: 'CANCELLED',
} as const;
export type ControllerState = keyof typeof ControllerState;

/**
 * Where a controller is in its life.
 *
 * ```text
 *            BEGIN              TAKE_ROUTE
 *   RESTING ───────▶ PLANNING ─────────────▶ FOLLOWING ◀─╮ TAKE_ROUTE,
 *      ▲  ▲             │  ▲    LOSE_ROUTE     │  │  ╰───╯ OUTDATE_ROUTE
 *      │  ╰──── END ────╯  ╰───────────────────╯  │
 *      ╰───────────────────── END ────────────────╯        CLOSE leads from RESTING to CLOSED, for good.
 * ```
 */
export type NavigationState =
  /** No navigation is under way. `outcome` is that of the last one, if there was one. */
  | { readonly kind: 'RESTING' | 'CLOSED'; readonly outcome: NavigationOutcome | undefined }
  /** The mob has no route, and a request is pending. `travelled` is false if it was at its goal when it began. */
  | { readonly kind: 'PLANNING'; readonly travelled: boolean }
  | ({ readonly kind: 'FOLLOWING'; readonly travelled: boolean } & RouteStatus);

export interface RouteStatus {
  /** Whether the route stops short of the goal that it was made for. */
  readonly isPartial: boolean;
  /** How the navigation ends when the route does. Undefined if another route must follow. */
  readonly ending: EndReason | undefined;
}

export type NavigationEvent =
  | { readonly type: 'BEGIN'; readonly travelled: boolean }
  | ({ readonly type: 'TAKE_ROUTE' } & RouteStatus)
  /** The goal has moved, or an edit has cut the route short, so the route's end no longer ends the navigation. */
  | { readonly type: 'OUTDATE_ROUTE' }
  | { readonly type: 'LOSE_ROUTE' }
  | { readonly type: 'END'; readonly outcome: NavigationOutcome }
  | { readonly type: 'CLOSE' };

export const IDLE: NavigationState = { kind: 'RESTING', outcome: undefined };
export const OUTDATE_ROUTE: NavigationEvent = { type: 'OUTDATE_ROUTE' };
export const LOSE_ROUTE: NavigationEvent = { type: 'LOSE_ROUTE' };

/** There are few active states, so all mobs share one object for each, which saves each mob a cache miss a tick. */
const PLANNING = [false, true].map((travelled): NavigationState => ({ kind: 'PLANNING', travelled }));
const FOLLOWING = new Map<EndReason | undefined, NavigationState[]>();

function planning(travelled: boolean): NavigationState {
  return PLANNING[Number(travelled)]!;
}

function following(travelled: boolean, { isPartial, ending }: RouteStatus): NavigationState {
  if (!FOLLOWING.has(ending)) FOLLOWING.set(ending, []);
  const states = FOLLOWING.get(ending)!;
  const index = 2 * Number(travelled) + Number(isPartial);
  states[index] ??= { kind: 'FOLLOWING', travelled, isPartial, ending };
  return states[index];
}

/**
 * The state after an event. One that does not apply changes nothing: a host's callback may cancel or close a
 * controller in the middle of its tick, and the rest of that tick must not revive it.
 */
export function transition(state: NavigationState, event: NavigationEvent): NavigationState {
  if (!isActive(state)) {
    if (event.type === 'CLOSE') return { kind: 'CLOSED', outcome: state.outcome };
    if (state.kind === 'CLOSED') return state;
    if (event.type === 'BEGIN') return planning(event.travelled);
    // A goal that is not valid ends a navigation that never began.
    return event.type === 'END' ? { kind: 'RESTING', outcome: event.outcome } : state;
  }
  const { travelled } = state;
  switch (event.type) {
    case 'BEGIN':
      return state.kind === 'PLANNING' ? planning(event.travelled) : following(event.travelled, state);
    case 'TAKE_ROUTE':
      return following(travelled, event);
    case 'OUTDATE_ROUTE':
      return state.kind === 'FOLLOWING' && state.ending !== undefined
        ? following(travelled, { ...state, ending: undefined })
        : state;
    case 'LOSE_ROUTE':
      return planning(travelled);
    case 'END':
      return { kind: 'RESTING', outcome: event.outcome };
    case 'CLOSE':
      return state;
  }
}

export function isActive(state: NavigationState): state is Extract<NavigationState, { travelled: boolean }> {
  return state.kind === 'FOLLOWING' || state.kind === 'PLANNING';
}

/** The state as users see it. A mob whose goal is proved out of reach stays PARTIAL while it searches again. */
export function publicStateOf(state: NavigationState, isUnreachable: boolean): ControllerState {
  switch (state.kind) {
    case 'PLANNING':
      return isUnreachable ? 'PARTIAL' : 'COMPUTING';
    case 'FOLLOWING':
      return state.isPartial ? 'PARTIAL' : 'FOLLOWING';
    default:
      return state.outcome?.state ?? 'IDLE';
  }
}
