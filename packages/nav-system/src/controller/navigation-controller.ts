import type { Goal, NavigationPlan, PathNode, PathStop } from '@mobwise/nav-core';
import type { Steerable } from '@mobwise/world-core';
import { distance, requireObject } from '@mobwise/world-core/internal';
import { withShortLegs } from '../following/long-legs';
import type { RequestRouter } from '../requests/request-router';
import { type ControllerOptions, canTravel, requirePace, settingsOf } from '../settings';
import type { ControllerEvents } from './events';
import { type ControllerState, isActive, publicStateOf } from './navigation-state';
import type { NavigationStateMachine } from './navigation-state-machine';
import { type EndReason, type NavigationOutcome, outcomeOf } from './outcome';
import { tick } from './tick';

/** A plan may start this far from the mob, in blocks, or the mob's width if that is more. */
const START_TOLERANCE = 1.5;

/** Finds routes for one entity and steers it along them. Get one from `NavigationSystem.controller`. */
export class NavigationController {
  /** Most controllers in a crowd have no listener, and their ticks need not fetch the event queue from memory. */
  private hasHadListener = false;

  /** @internal */
  constructor(
    private readonly mob: Steerable,
    private readonly machine: NavigationStateMachine,
    private readonly router: RequestRouter,
    private readonly onClose: () => void,
  ) {}

  get state(): ControllerState {
    return publicStateOf(this.machine.state, this.targetUnreachable);
  }

  /** Whether a navigation is under way. It tells a mob that is walking a partial route from one at its end. */
  get active(): boolean {
    return isActive(this.machine.state);
  }

  /** Why the last navigation ended; undefined while one is under way. */
  get reason(): EndReason | undefined {
    const { state } = this.machine;
    return isActive(state) ? undefined : state.outcome?.reason;
  }

  /** What ended the search behind the present route: NOT_SEARCHED for a plan. */
  get routeStop(): PathStop {
    return this.machine.routeStop;
  }

  /** Whether a search has proved that no route leads to the present goal. */
  get targetUnreachable(): boolean {
    return this.machine.target.isUnreachable;
  }

  get goal(): Goal | undefined {
    return this.machine.target.snapshot();
  }

  /** The route being walked; empty if there is none. It is replaced, never changed. */
  get route(): readonly PathNode[] {
    return this.machine.follower.nodes;
  }

  /** The node of `route` that the mob is heading for. */
  get routeIndex(): number {
    return this.machine.follower.index;
  }

  /** How many blocks the mob has left to place: the entity's own count, or what remains of `terraform.place.count`. */
  get blocksLeft(): number {
    return this.machine.follower.interactions.editor?.blocksLeft ?? 0;
  }

  /**
   * False in a leap or a fall, or over the edge of a bridge, even after `cancel`. Go on ticking until it is true
   * before you take the controls.
   */
  get canStopNow(): boolean {
    return this.isClosed || this.machine.follower.canStopNow;
  }

  /** The share of the entity's speed to travel at, from 0.05 to 1.3. Above 1 it sprints where it can. */
  get pace(): number {
    return this.machine.follower.pace;
  }

  set pace(pace: number) {
    this.machine.follower.pace = requirePace(pace);
    this.machine.cruise.stop();
  }

  /**
   * Sets the goal. It is cheap to call every tick: the mob keeps to its route until a new one comes, and a goal in the
   * same cell costs no search. A goal that is not valid ends as FAILED. A closed controller ignores the call.
   */
  moveTo(goal: Goal): void {
    if (this.isClosed) return;
    this.machine.moveTo(goal);
    this.machine.events.flush();
  }

  /** `moveTo`, with a promise that always resolves, with why the navigation ended. Aborting the signal cancels it. */
  goto(goal: Goal, { signal }: { readonly signal?: AbortSignal } = {}): Promise<NavigationOutcome> {
    const { machine } = this;
    if (this.isClosed || signal?.aborted) return Promise.resolve(outcomeOf(this.isClosed ? 'CLOSED' : 'CANCELLED'));
    // A listener's error waits for the next tick. Thrown from here, it would lose the promise or end the process.
    const abort = (): void => {
      machine.cancel();
      machine.events.deliver();
    };
    machine.settle(outcomeOf('REPLACED'));
    machine.moveTo(goal);
    const { state } = machine;
    const promise = new Promise<NavigationOutcome>((resolve) => {
      if (!isActive(state)) return resolve(state.outcome!);
      signal?.addEventListener('abort', abort, { once: true });
      machine.onSettled = (outcome) => {
        signal?.removeEventListener('abort', abort);
        resolve(outcome);
      };
    });
    machine.events.deliver();
    return promise;
  }

  /**
   * Walks a plan with no search. False, with nothing changed, if the plan has no route, is for another box or mode,
   * has edits that the entity cannot make, or is stale: more than 1.5 blocks, or the mob's width, from where the mob is.
   */
  follow(plan: NavigationPlan): boolean {
    const { box, mode, position } = this.mob;
    if (!Array.isArray(plan?.nodes) || plan.box === undefined) throw new TypeError('plan must be a NavigationPlan');
    const fits = plan.box.width === box.width && plan.box.height === box.height;
    const hasRoute = (plan.found || plan.status === 'PARTIAL') && plan.nodes.length > 0;
    const canEdit = plan.nodes.every(({ dig, place }) => (!dig || this.mob.dig) && (!place || this.mob.place));
    if (this.isClosed || !canEdit || !fits || !hasRoute || !canTravel(mode, plan.mode)) return false;
    if (!(distance(plan.nodes[0]!, position) <= Math.max(START_TOLERANCE, box.width))) {
      this.router.counters.stalePlan();
      return false;
    }
    const nodes = withShortLegs(plan.nodes);
    if (nodes !== undefined) this.machine.follow(plan, nodes);
    return nodes !== undefined;
  }

  /** Searches again for the present goal, as after a change that the controller cannot see. */
  replan(): void {
    if (this.machine.target.goal !== undefined) this.machine.replan('REQUESTED');
  }

  /**
   * Replaces the options that are given, and keeps the rest. The trip goes on: if the change bears on routes, the mob
   * walks its present one until a new one comes. Options that are not valid throw, and change nothing.
   */
  configure(options: ControllerOptions): void {
    const { machine } = this;
    const settings = settingsOf(this.mob, { ...machine.settings.options, ...requireObject('options', options) });
    if (this.isClosed) return;
    if (Object.hasOwn(options, 'pace')) this.pace = options.pace ?? 1;
    machine.configure(settings);
  }

  /** Stops the mob and forgets its goal. The controller can be used again. */
  cancel(): void {
    this.machine.cancel();
    this.machine.events.flush();
  }

  /** Call once a tick, before the host moves the entity. It writes the entity's `steering`. */
  tick(): void {
    const { machine } = this;
    if (this.router.closed) this.shutDown('CLOSED');
    else if (this.mob.alive === false) this.shutDown('REMOVED');
    else if (!this.isClosed) tick(machine);
    if (this.hasHadListener) machine.events.flush();
  }

  /**
   * Calls the listener on the ticking thread, after the state has changed. Returns a function that stops it.
   * If a listener throws, the others still run, and then the error reaches the caller of `tick`.
   */
  on<Type extends keyof ControllerEvents>(type: Type, listener: (event: ControllerEvents[Type]) => void): () => void {
    this.hasHadListener = true;
    return this.machine.events.on(type, listener);
  }

  /** Cancels any navigation and lets go of the entity. Closing again does nothing. */
  close(): void {
    this.shutDown('CLOSED');
    this.machine.events.flush();
  }

  [Symbol.dispose](): void {
    this.close();
  }

  private get isClosed(): boolean {
    return this.machine.state.kind === 'CLOSED';
  }

  private shutDown(reason: 'CLOSED' | 'REMOVED'): void {
    if (this.isClosed) return;
    this.machine.close(reason);
    this.onClose();
  }
}
