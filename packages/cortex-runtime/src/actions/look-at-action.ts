import { type Agent, CommonBlackboardKeys as Keys } from '@mobwise/cortex-sensing';
import type { Entity, Point } from '@mobwise/world-core';
import { requireFinite, requireFunction, requireTicks } from '@mobwise/world-core/internal';
import { type Action, type ActionOptions, ActionOutcome } from '../core/action';
import type { Control } from '../core/controls';
import type { Mind } from '../core/mind';
import { nameOfCell, nameOfEntity } from '../core/words';
import { lookAt, lookAway } from './gaze';

export interface LookAtOptions<A extends Agent = Agent> extends ActionOptions {
  /** What to look at, if anything. It is asked every tick. Default: the target, while that is in sight. */
  readonly at?: (mind: Mind<A>) => Entity | Point | undefined;
  /** Makes it a glance, which keeps to its first subject and succeeds after this long. */
  readonly durationTicks?: number;
  /** After a look, or on finding nothing to look at, it rests for between this long and twice it. Default 0. */
  readonly restTicks?: number;
}

interface Look {
  subject: Entity | Point | undefined;
  readonly endsAt: number;
}

function visibleTarget({ blackboard }: Mind): Entity | undefined {
  return blackboard.get(Keys.TARGET_VISIBLE) === false ? undefined : blackboard.get(Keys.TARGET);
}

function isThere(subject: Entity | Point | undefined): subject is Entity | Point {
  return subject !== undefined && (!('position' in subject) || subject.alive);
}

/** Keeps `LOOK_AT` on an entity or a point, and succeeds when there is none. It claims LOOK. Priority 2. */
export class LookAtAction<A extends Agent = Agent> implements Action<A, Look> {
  readonly name: string;
  readonly priority: number;
  readonly claims: readonly Control[];
  private readonly at: (mind: Mind<A>) => Entity | Point | undefined;
  private readonly durationTicks: number | undefined;
  private readonly restTicks: number;

  constructor(options: LookAtOptions<A> = {}) {
    const {
      name = 'look',
      priority = 2,
      claims = ['LOOK'],
      at = visibleTarget,
      durationTicks,
      restTicks = 0,
    } = options;
    this.name = name;
    this.priority = requireFinite('priority', priority);
    this.claims = claims;
    this.at = requireFunction('at', at);
    this.durationTicks = durationTicks === undefined ? undefined : requireTicks('durationTicks', durationTicks);
    this.restTicks = requireTicks('restTicks', restTicks, 0);
  }

  canStart(mind: Mind<A>): boolean {
    if (this.restTicks > 0 && !mind.cooldowns.isReady(this.name)) return false;
    if (isThere(this.at(mind))) return true;
    this.rest(mind);
    return false;
  }

  start(mind: Mind<A>): Look {
    const subject = this.at(mind);
    if (isThere(subject)) lookAt(mind.blackboard, subject);
    return { subject, endsAt: mind.age + (this.durationTicks ?? 0) };
  }

  tick(mind: Mind<A>, look: Look): ActionOutcome {
    if (this.durationTicks === undefined) look.subject = this.at(mind);
    else if (mind.age >= look.endsAt) return ActionOutcome.SUCCESS;
    if (!isThere(look.subject)) return ActionOutcome.SUCCESS;
    lookAt(mind.blackboard, look.subject);
    return ActionOutcome.RUNNING;
  }

  stop(mind: Mind<A>): void {
    lookAway(mind.blackboard);
    this.rest(mind);
  }

  describe(_mind: Mind<A>, { subject }: Look): string {
    if (subject === undefined) return 'looking ahead';
    return `looking at ${'position' in subject ? nameOfEntity(subject) : nameOfCell(subject)}`;
  }

  private rest(mind: Mind<A>): void {
    if (this.restTicks > 0) mind.cooldowns.start(this.name, Math.floor(this.restTicks * (1 + mind.random())));
  }
}
