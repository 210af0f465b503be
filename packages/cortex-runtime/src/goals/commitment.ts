import { type Agent, EnvironmentSensor, CommonBlackboardKeys as Keys } from '@mobwise/cortex-sensing';
import { copyOf, staggeredWait } from '@mobwise/cortex-sensing/internal';
import type { Entity, Point } from '@mobwise/world-core';
import type { FailureReason } from '../core/action';
import type { Mind } from '../core/mind';
import { believedTargetPosition, isWithin } from '../core/whereabouts';
import type { GoalChooser, GoalRule } from './goal-chooser';

/** Failures which say that the goal is out of reach for now. The others are part of pursuing it. */
const PENALISED: readonly FailureReason[] = ['NO_PATH', 'STUCK', 'DANGER', 'UNSUITABLE_CONDITIONS'];

function healthBand(agent: Agent): number {
  const health = EnvironmentSensor.healthFraction(agent);
  return health > 0.6 ? 3 : health > 0.3 ? 2 : health > 0.15 ? 1 : 0;
}

function distanceBand({ agent, blackboard }: Mind): number {
  const target = believedTargetPosition(blackboard);
  if (target === undefined) return 2;
  return isWithin(agent.position, target, 6) ? 0 : isWithin(agent.position, target, 16) ? 1 : 2;
}

/** One agent's goal: which it holds, when it is next reviewed, and which goals have lately failed. */
export class Commitment<A extends Agent> {
  rule: GoalRule<A> | undefined = undefined;
  /** All three are ages of the mind. */
  private reviewAt = 0;
  private expiresAt = 0;
  private penaltyEnds: Map<GoalRule<A>, number> | undefined = undefined;
  private hasActionEnded = false;
  private destination: Point | undefined = undefined;

  // The situation at the last review.
  private target: Entity | undefined = undefined;
  private isTargetVisible: boolean | undefined = undefined;
  private health = 0;
  private distance = 0;
  private watched: unknown = undefined;

  constructor(private readonly chooser: GoalChooser<A>) {}

  /** An action has ended by itself, with this reason if it failed. */
  actionEnded(mind: Mind<A>, reason: FailureReason | undefined): void {
    this.hasActionEnded = true;
    if (this.rule === undefined || reason === undefined || !PENALISED.includes(reason)) return;
    this.penaltyEnds ??= new Map();
    this.penaltyEnds.set(this.rule, mind.age + this.chooser.penaltyTicks);
    this.expiresAt = mind.age;
  }

  update(mind: Mind<A>): void {
    const { rule } = this;
    if (rule !== undefined && (mind.age >= this.expiresAt || !(rule.motive.score(mind) > 0))) {
      this.review(mind, true);
    } else if (this.isEmergencyPressing(mind)) {
      this.review(mind, false);
    } else if (rule === undefined || rule.interruptible) {
      if (mind.age >= this.reviewAt || this.hasActionEnded || this.hasSituationChanged(mind)) this.review(mind, false);
    }
  }

  /** Every goal that applies, with what it scores after its penalty. */
  scores(mind: Mind<A>): { name: string; score: number; penalty: number }[] {
    return this.chooser.rules.flatMap((rule) => {
      const [score, penalty] = [rule.motive.score(mind), this.penaltyOf(mind, rule)];
      return score > 0 ? [{ name: rule.motive.name, score: score - penalty, penalty }] : [];
    });
  }

  private penaltyOf(mind: Mind<A>, rule: GoalRule<A>): number {
    const left = (this.penaltyEnds?.get(rule) ?? 0) - mind.age;
    return left > 0 ? (this.chooser.penalty * left) / this.chooser.penaltyTicks : 0;
  }

  /** A lasting emergency does not press again once it is the goal, nor while its failure outweighs it. */
  private isEmergencyPressing(mind: Mind<A>): boolean {
    const { emergencies } = this.chooser;
    for (let i = 0; i < emergencies.length; i++) {
      const rival = emergencies[i]!;
      if (rival === this.rule) continue;
      const held = this.rule?.emergency ? this.netScore(mind, this.rule) : 0;
      if (this.netScore(mind, rival) > Math.max(held, 0)) return true;
    }
    return false;
  }

  private netScore(mind: Mind<A>, rule: GoalRule<A>): number {
    const score = rule.motive.score(mind);
    return score > 0 ? score - this.penaltyOf(mind, rule) : Number.NEGATIVE_INFINITY;
  }

  private hasSituationChanged(mind: Mind<A>): boolean {
    const { blackboard } = mind;
    const { watch } = this.chooser;
    if (blackboard.get(Keys.TARGET) !== this.target || healthBand(mind.agent) !== this.health) return true;
    if (watch !== undefined && !Object.is(watch(mind), this.watched)) return true;
    if (this.target === undefined) return false;
    const isVisible = blackboard.get(Keys.TARGET_VISIBLE);
    return isVisible !== this.isTargetVisible || Math.abs(distanceBand(mind) - this.distance) > 1;
  }

  private review(mind: Mind<A>, isOver: boolean): void {
    const chosen = this.choose(mind);
    // The first wait of each agent differs, so that a crowd does not think on one tick.
    const wait = mind.age === 1 ? staggeredWait(mind.agent, this.chooser.reviewTicks) : this.chooser.reviewTicks;
    if (isOver || chosen !== this.rule) {
      this.commit(mind, chosen);
      this.reviewAt = mind.age + (chosen?.minCommitTicks ?? 0) + (mind.age === 1 || chosen === undefined ? wait : 0);
    } else {
      this.reviewAt = Math.max(this.reviewAt, mind.age + wait);
    }
    this.hasActionEnded = false;
    this.target = mind.blackboard.get(Keys.TARGET);
    this.isTargetVisible = mind.blackboard.get(Keys.TARGET_VISIBLE);
    this.health = healthBand(mind.agent);
    this.distance = distanceBand(mind);
    this.watched = this.chooser.watch?.(mind);
  }

  /** The highest score after penalties. A tie goes to the goal that is held, and then to the first. */
  private choose(mind: Mind<A>): GoalRule<A> | undefined {
    const { rules } = this.chooser;
    let best: GoalRule<A> | undefined;
    let bestScore = 0;
    let isBestUrgent = false;
    for (let i = 0; i < rules.length; i++) {
      const rule = rules[i]!;
      const wanted = rule.motive.score(mind);
      if (!(wanted > 0)) continue;
      const score = wanted - this.penaltyOf(mind, rule);
      const isUrgent = rule.emergency && score > 0;
      const wins =
        isUrgent === isBestUrgent ? score > bestScore || (score === bestScore && rule === this.rule) : isUrgent;
      if (best !== undefined && !wins) continue;
      best = rule;
      bestScore = score;
      isBestUrgent = isUrgent;
    }
    return best;
  }

  private commit(mind: Mind<A>, rule: GoalRule<A> | undefined): void {
    const { blackboard } = mind;
    if (blackboard.get(Keys.DESTINATION) === this.destination) blackboard.remove(Keys.DESTINATION);
    const destination = rule?.motive.destination?.(mind);
    this.destination = destination && copyOf(destination);
    if (this.destination !== undefined) blackboard.set(Keys.DESTINATION, this.destination);
    this.rule = rule;
    this.expiresAt = mind.age + (rule?.maxCommitTicks ?? 0);
  }
}
