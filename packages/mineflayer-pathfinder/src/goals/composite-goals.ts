import type { Move } from '../move';
import { Goal } from './goal';

abstract class CompositeGoal<Part extends Goal> extends Goal {
  constructor(public goals: Part[] = []) {
    super();
  }

  push(goal: Part): void {
    this.goals.push(goal);
  }

  /** Every part is asked, since asking is what makes a `GoalFollow` catch up with its entity. */
  override hasChanged(): boolean {
    return this.goals.filter((part) => part.hasChanged()).length > 0;
  }

  override isValid(): boolean {
    return this.goals.every((part) => part.isValid());
  }
}

export class GoalCompositeAny<Part extends Goal = Goal> extends CompositeGoal<Part> {
  override heuristic(node: Move): number {
    return this.goals.reduce((least, part) => Math.min(least, part.heuristic(node)), Number.MAX_VALUE);
  }

  override isEnd(node: Move): boolean {
    return this.goals.some((part) => part.isEnd(node));
  }
}

export class GoalCompositeAll<Part extends Goal = Goal> extends CompositeGoal<Part> {
  override heuristic(node: Move): number {
    return this.goals.reduce((most, part) => Math.max(most, part.heuristic(node)), 0);
  }

  override isEnd(node: Move): boolean {
    return this.goals.every((part) => part.isEnd(node));
  }
}

/** Anywhere that does not meet the other goal. */
export class GoalInvert extends Goal {
  constructor(public goal: Goal) {
    super();
  }

  override heuristic(node: Move): number {
    return -this.goal.heuristic(node);
  }

  override isEnd(node: Move): boolean {
    return !this.goal.isEnd(node);
  }

  override hasChanged(): boolean {
    return this.goal.hasChanged();
  }

  override isValid(): boolean {
    return this.goal.isValid();
  }
}
