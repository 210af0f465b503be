import { ActionOutcome, IdleAction, MoveToAction, BehaviourTree as Tree } from '@mobwise/cortex-runtime';
import { CommonBlackboardKeys as Keys } from '@mobwise/cortex-sensing';
import { describe, expect, it, vi } from 'vitest';
import { scene, spot } from './support/scene';

const endless = (name, priority, claims, more = {}) => ({
  name,
  priority,
  claims,
  tick: () => ActionOutcome.RUNNING,
  ...more,
});
const later = (branch) => Tree.when('it is later', (mind) => mind.age > 1, branch);
const namesIn = (brain) => brain.actions.map(({ name }) => name).join(' ');

describe('claims', () => {
  const [walk, run, look, hop] = [
    endless('walk', 5, ['MOVE']),
    endless('run', 9, ['MOVE']),
    endless('look', 2, ['LOOK']),
    endless('hop', 1, ['JUMP']),
  ];
  it.each([
    ['run look hop', Tree.best(hop, look, walk, run)],
    ['look walk hop', Tree.first(look, walk, run, hop)],
    ['aim hop', Tree.best(walk, look, hop, endless('aim', 7, ['MOVE', 'LOOK']))],
    ['all', Tree.best(walk, look, endless('all', 7))],
    ['all', Tree.best(walk, look, endless('all', 7, []))],
    ['run look', Tree.best(run, look, endless('all', 7))],
    ['walk', Tree.best(look, Tree.action(walk, { category: 'EMERGENCY' }))],
    [
      'look walk',
      Tree.first({ offer: (mind, now) => Tree.action(look).offer(mind, now), conditionsOf: () => [] }, walk),
    ],
  ])('decide that %s run', (expected, tree) => {
    const made = scene({ tree });
    made.run(3);
    expect(namesIn(made.brain)).toBe(expected);
  });

  it('let an action come and go without restarting the one beside it', () => {
    const steady = endless('walk', 5, ['MOVE'], { start: vi.fn(), stop: vi.fn() });
    const { run, brain } = scene({
      tree: Tree.best(
        Tree.when('it is time', ({ age }) => age === 2, endless('look', 9, ['LOOK'])),
        steady,
      ),
    });
    run(2);
    expect(brain.explain()).toBe('Look and walk, because it is time.');
    run();
    expect([namesIn(brain), steady.start.mock.calls.length, steady.stop.mock.calls.length]).toEqual(['walk', 1, 0]);
    brain.interrupt();
    expect(steady.stop).toHaveBeenCalledOnce();
  });

  it('keep a LOCKED action its own controls, and no others', () => {
    const swing = endless('swing', 1, ['LOOK'], { category: 'LOCKED' });
    const { run, brain } = scene({ tree: Tree.best(swing, later(endless('stare', 9, ['LOOK'])), later(walk)) });
    run(3);
    expect(namesIn(brain)).toBe('swing walk');
  });

  it('must be known', () => {
    expect(() => Tree.best(endless('fly', 1, ['FLY']))).toThrow(/claims.*FLY/);
  });
});

describe('a sequence', () => {
  function steps(...outcomes) {
    const log = [];
    const actions = outcomes.map((outcome, index) => ({
      name: `step ${index}`,
      priority: index,
      canStart: () => outcome !== undefined,
      start: () => log.push(`start ${index}`),
      tick: () => outcome,
      stop: (_mind, _run, end) => log.push(`${end} ${index}`),
    }));
    return { log, sequence: Tree.sequence(...actions) };
  }
  const { SUCCESS, RUNNING, failed } = ActionOutcome;

  it.each([
    [[SUCCESS, SUCCESS], 'start 0, SUCCESS 0, start 1, SUCCESS 1', undefined],
    [[SUCCESS, failed('STUCK'), SUCCESS], 'start 0, SUCCESS 0, start 1, FAILURE 1', 'STUCK'],
    [[SUCCESS, undefined, SUCCESS], 'start 0, SUCCESS 0', 'PRECONDITION'],
    [[SUCCESS, RUNNING], 'start 0, SUCCESS 0, start 1, INTERRUPTED 1', undefined],
    [[undefined, SUCCESS], '', undefined],
  ])('of %j goes: %s', (outcomes, story, reason) => {
    const { log, sequence } = steps(...outcomes);
    const { run, brain } = scene({ tree: Tree.when('it is early', ({ age }) => age < 3, sequence) });
    run(4);
    expect([log.join(', '), brain.feedback?.reason, sequence.priority]).toEqual([story, reason, outcomes.length - 1]);
  });

  it('keeps a place for each agent that shares it', () => {
    const tree = Tree.sequence(new MoveToAction(), new IdleAction());
    const [near, far] = [2, 30].map((x, id) => {
      const made = scene({ tree }, id);
      made.blackboard.set(Keys.DESTINATION, spot(x, 0));
      made.run(10);
      return made.brain.explain();
    });
    expect([near, far]).toEqual(['Standing idle (step 2 of 2).', 'Walking to (30, 64, 0) (step 1 of 2).']);
  });
});

it('a schedule follows the time of day, past midnight and from day to day', () => {
  const period = (from, name) => ({ from, label: `it is time to ${name}`, branch: endless(name, 0) });
  const { run, level } = scene({ tree: Tree.schedule(period(12_000, 'sleep'), period(2000, 'work')) });
  const actionAt = (timeOfDay) => Object.assign(level, { timeOfDay }) && run();
  expect([1999, 2000, 11_999, 12_000, 23_999, 50_000].map(actionAt).join(' ')).toBe('sleep work work sleep sleep work');
  expect(() => Tree.schedule(period(24_000, 'work'))).toThrow(/periods\[0\].from/);
});

it('lets random be destructured, and carries its stream, its age and its cooldowns to another runtime', () => {
  const [first, second] = [1, 2].map(() => scene({ tree: new IdleAction(), seed: 4 }));
  const { random } = first.brain;
  random();
  first.brain.cooldowns.start('eat', 50);
  first.brain.advance(20);
  second.brain.restoreState(JSON.parse(JSON.stringify(first.brain.saveState())));
  expect([second.brain.random(), second.brain.age, second.brain.cooldowns.remaining('eat')]).toEqual([
    random(),
    20,
    30,
  ]);
});
