import { ActionOutcome, GoalChooser, IdleAction, BehaviourTree as Tree } from '@mobwise/cortex-runtime';
import { CommonBlackboardKeys as Keys } from '@mobwise/cortex-sensing';
import { describe, expect, it, vi } from 'vitest';
import { eyes, scene, spot } from './support/scene';

/** An agent that starts out wanting `work` more than `rest`. A test changes `scores` as it goes. */
function choosing({ work = {}, rest = {}, chooser = {}, tree = new IdleAction() } = {}) {
  const scores = { work: 50, rest: 10 };
  const goals = [
    { name: 'work', score: () => scores.work, minCommitTicks: 50, maxCommitTicks: 100, ...work },
    { name: 'rest', score: () => scores.rest, ...rest },
  ];
  const made = scene({ goals: new GoalChooser({ goals, reviewTicks: 1, ...chooser }), tree, sensor: eyes() });
  const goalAfter = (ticks) => {
    made.run(ticks);
    return made.brain.goal;
  };
  expect(goalAfter(1)).toBe('work');
  return { ...made, scores, goalAfter };
}

describe('goal choice', () => {
  it('holds a goal for its least commitment, and then yields to a better one', () => {
    const { scores, goalAfter } = choosing();
    scores.rest = 99;
    expect([goalAfter(49), goalAfter(2)]).toEqual(['work', 'rest']);
  });

  it('holds one that is not interruptible to its greatest', () => {
    const { scores, goalAfter, spawn } = choosing({ work: { interruptible: false } });
    scores.rest = 99;
    spawn('player', 3, 0);
    expect([goalAfter(99), goalAfter(1)]).toEqual(['work', 'rest']);
  });

  it('drops a goal that no longer applies at once, and its action with it', () => {
    const { scores, goalAfter, run } = choosing({ tree: Tree.whenGoal('work', new IdleAction()) });
    scores.work = 0;
    expect([goalAfter(1), run(0)]).toEqual(['rest', undefined]);
    scores.rest = 0;
    expect(goalAfter(1)).toBeUndefined();
  });

  it.each([
    ['a new target', ({ spawn }) => spawn('player', 3, 0)],
    ['a fall in health', ({ agent }) => Object.assign(agent, { health: 5, maxHealth: 20 })],
    ['whatever is watched', ({ level }) => Object.assign(level, { timeOfDay: 18_000 })],
  ])('thinks again on the very tick of %s', (_, change) => {
    const made = choosing({ chooser: { watch: (mind) => mind.agent.level.timeOfDay } });
    made.scores.rest = 99;
    expect(made.goalAfter(5)).toBe('work');
    change(made);
    expect(made.goalAfter(1)).toBe('rest');
  });

  it('lets an emergency break any commitment, and commits to a lasting one only once', () => {
    const destination = vi.fn(() => spot(9, 9));
    const isOnFire = (mind) => (mind.age > 3 ? 1 : 0);
    const { goalAfter } = choosing({
      work: { interruptible: false },
      rest: { emergency: true, score: isOnFire, destination },
    });
    expect([goalAfter(2), goalAfter(1), goalAfter(100)]).toEqual(['work', 'rest', 'rest']);
    expect(destination).toHaveBeenCalledTimes(1);
  });

  it("takes a goal's destination away with it, and leaves the host's alone", () => {
    const { scores, goalAfter, blackboard } = choosing({ work: { destination: () => spot(4, 4) } });
    expect(blackboard.get(Keys.DESTINATION)).toEqual(spot(4, 4));
    scores.work = 0;
    expect([goalAfter(1), blackboard.has(Keys.DESTINATION)]).toEqual(['rest', false]);
    blackboard.set(Keys.DESTINATION, spot(1, 1));
    scores.rest = 0;
    expect([goalAfter(1), blackboard.has(Keys.DESTINATION)]).toEqual([undefined, true]);
  });

  const failingOnce = (reason) =>
    Tree.whenGoal('work', {
      name: 'dig',
      tick: (mind) => (mind.age === 2 ? ActionOutcome.failed(reason) : ActionOutcome.RUNNING),
    });

  it('turns to another goal after a failure, until the penalty has worn off', () => {
    const { goalAfter, brain } = choosing({ tree: failingOnce('NO_PATH') });
    expect(goalAfter(1)).toBe('rest');
    expect(brain.explain()).toMatch(
      /Its goal is rest \(scores: rest 10, work -10 after a failure\)\. Just now, dig found no route\.$/,
    );
    // 50 - 60 x (1 - t / 200) passes 10 after 66.7 ticks.
    expect([goalAfter(66), goalAfter(1)]).toEqual(['rest', 'work']);
  });

  it('does not penalise a missed blow or a lost target', () => {
    for (const reason of ['BLOCKED', 'TARGET_LOST'])
      expect(choosing({ tree: failingOnce(reason) }).goalAfter(1)).toBe('work');
  });

  it('names a bad option', () => {
    expect(() => choosing({ work: { minCommitTicks: 101 } })).toThrow(/goals\[0\].minCommitTicks/);
    expect(() => choosing({ rest: { score: 3 } })).toThrow(/goals\[1\].score/);
    expect(() => choosing({ rest: { name: 'work' } })).toThrow(/two named "work"/);
    expect(() => choosing({ chooser: { penalty: Number.NaN } })).toThrow(/penalty/);
  });
});
