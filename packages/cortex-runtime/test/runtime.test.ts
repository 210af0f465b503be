import { ActionOutcome, CortexRuntime, IdleAction, BehaviourTree as Tree, WanderAction } from '@mobwise/cortex-runtime';
import { describe, expect, it, vi } from 'vitest';
import { scene } from './support/scene';

const endless = (name, priority = 0, category = 'NORMAL') => ({
  name,
  priority,
  category,
  tick: () => ActionOutcome.RUNNING,
});

describe('a tick', () => {
  it.each([
    ['NORMAL', ['sensor', 'action', 'hook', 'tree']],
    ['LOCKED', ['action', 'tree', 'hook']],
    ['EMERGENCY', ['action', 'tree', 'hook']],
  ])('under a %s action goes %j', (category, order) => {
    const log = [];
    const action = {
      name: 'a',
      category,
      start: () => log.push('start'),
      tick: () => log.push('action') && ActionOutcome.RUNNING,
    };
    const { run } = scene({
      sensor: { tick: () => log.push('sensor') },
      hooks: [{ intervalTicks: 1, run: () => log.push('hook') }],
      tree: Tree.when('always', () => log.push('tree'), action),
    });
    run();
    expect(log.splice(0)).toEqual(['sensor', 'hook', 'tree', 'start']);
    run();
    expect(log).toEqual(order);
  });

  it('runs a hook at once, and then on its interval', () => {
    const ages = [];
    scene({ tree: new IdleAction(), hooks: [{ intervalTicks: 4, run: (mind) => ages.push(mind.age) }] }).run(10);
    expect(ages).toEqual([1, 5, 9]);
  });

  it('lowers cooldowns, whose gate holds back a start and never cuts a run short', () => {
    const starts = [];
    const start = (mind) => {
      mind.cooldowns.start('dodge', 5);
      return starts.push(mind.age);
    };
    const tick = (mind) => (mind.age - starts.at(-1) < 2 ? ActionOutcome.RUNNING : ActionOutcome.SUCCESS);
    const { run, brain } = scene({ tree: Tree.whenReady('dodge', { name: 'dodge', start, tick }) });
    expect([run(), run(), run()]).toEqual(['dodge', 'dodge', undefined]);
    expect([brain.cooldowns.remaining('dodge'), brain.cooldowns.remaining('other')]).toEqual([3, 0]);
    run(9);
    expect(starts).toEqual([1, 6, 11]);
  });

  it('keeps a blocked action going, stops a failed one, and holds feedback for 80 ticks', () => {
    const outcomes = [ActionOutcome.blocked('DANGER'), ActionOutcome.failed('STUCK')];
    const stop = vi.fn();
    const { run, brain, agent } = scene({
      tree: { name: 'dig', canStart: () => outcomes.length > 0, tick: () => outcomes.shift(), stop },
    });
    expect([run(2), brain.feedback.reason]).toEqual(['dig', 'DANGER']);
    expect([run(), stop.mock.calls.map((call) => call[2])]).toEqual([undefined, ['FAILURE']]);
    run(80);
    expect(brain.feedback).toMatchObject({ reason: 'STUCK', action: 'dig', position: agent.position });
    expect(brain.explain()).toBe('Doing nothing, because its tree offers no action. 80 ticks ago, dig got stuck.');
    run();
    expect(brain.feedback).toBeUndefined();
  });

  it('stops the action of an agent that has died', () => {
    const { run, agent, mover } = scene({ tree: new WanderAction() });
    expect([run(), mover.active]).toEqual(['wander', true]);
    agent.alive = false;
    expect([run(), mover.active]).toEqual([undefined, false]);
  });
});

describe('who may take over', () => {
  it.each([
    ['NORMAL', 'NORMAL', 6, true],
    ['NORMAL', 'NORMAL', 5, false],
    ['NORMAL', 'LOCKED', 4, false],
    ['NORMAL', 'EMERGENCY', 0, true],
    ['LOCKED', 'NORMAL', 99, false],
    ['LOCKED', 'LOCKED', 99, false],
    ['LOCKED', 'EMERGENCY', 0, true],
    ['EMERGENCY', 'NORMAL', 99, false],
    ['EMERGENCY', 'EMERGENCY', 5, false],
    ['EMERGENCY', 'EMERGENCY', 6, true],
  ])('from %s of priority 5, %s of priority %i: %s', (held, category, priority, takesOver) => {
    // The terms are the offers' and not the actions', so they must be remembered.
    const rival = Tree.action(endless('rival'), { category, priority });
    const holder = Tree.action(endless('holder'), { category: held, priority: 5 });
    const { run } = scene({
      tree: Tree.best(
        Tree.when('later', (mind) => mind.age > 1, rival),
        holder,
      ),
    });
    expect([run(), run(3)]).toEqual(['holder', takesOver ? 'rival' : 'holder']);
  });

  it('lets no high priority hide an emergency from a LOCKED action', () => {
    const later = Tree.best(endless('loud', 99), endless('fire', 0, 'EMERGENCY'));
    const { run } = scene({
      tree: Tree.best(
        endless('swing', 1, 'LOCKED'),
        Tree.when('later', (mind) => mind.age > 1, later),
      ),
    });
    expect([run(), run()]).toEqual(['swing', 'fire']);
  });

  it.each([
    ['NORMAL', 'idle'],
    ['EMERGENCY', 'idle'],
    ['LOCKED', 'a'],
  ])('once a %s action is no longer offered, runs %s', (category, next) => {
    const tree = Tree.first(
      Tree.when('early', (mind) => mind.age < 3, endless('a', 9, category)),
      new IdleAction(),
    );
    const { run } = scene({ tree });
    expect([run(2), run()]).toEqual(['a', next]);
  });

  it('does not restart an action that another branch takes up, unless the host interrupts', () => {
    const action = { ...endless('a'), start: vi.fn() };
    const { run, brain } = scene({
      tree: Tree.first(
        Tree.when('it is early', (mind) => mind.age < 3, action),
        action,
      ),
    });
    run();
    expect([brain.branch, brain.explain()]).toEqual([['it is early', 'a'], 'A, because it is early.']);
    run(5);
    expect([brain.branch, action.start.mock.calls.length]).toEqual([['a'], 1]);
    brain.interrupt();
    run();
    expect(action.start).toHaveBeenCalledTimes(2);
  });
});

describe('an error', () => {
  const fail = (id) => {
    if (id === 1) throw new Error('boom');
  };
  const wander = new WanderAction();
  it.each([
    ['a sensor', { sensor: { tick: (agent) => agent.level.tick === 3 && fail(agent.id) } }],
    ['a hook', { hooks: [{ intervalTicks: 1, run: (mind) => mind.age === 3 && fail(mind.agent.id) }] }],
    ['a condition', { tree: Tree.when('so', (mind) => !(mind.age === 3 && fail(mind.agent.id)), wander) }],
    ...['start', 'tick', 'stop'].map((method) => {
      const action = { name: 'x', canStart: (mind) => mind.age === 2, tick: () => ActionOutcome.SUCCESS };
      action[method] = (mind) => fail(mind.agent.id) ?? ActionOutcome.SUCCESS;
      return [`an action's ${method}`, { tree: Tree.first(action, wander) }];
    }),
  ])('in %s is reported once, and halts only its own agent', (_, options) => {
    const onError = vi.fn();
    const [faulty, sound] = [1, 2].map((id) => scene({ tree: wander, onError, ...options }, id));
    expect([faulty.run(8), sound.run(8)]).toEqual([undefined, 'wander']);
    expect(onError.mock.calls).toEqual([[new Error('boom'), faulty.agent]]);
    expect([faulty.brain.halted, faulty.mover.active]).toEqual([true, false]);
    expect(faulty.brain.explain()).toBe('Halted by an error: boom');
    faulty.brain.resume();
    expect(faulty.run()).toBe('wander');
  });

  it('names an action that returns no outcome, and a missing mover', () => {
    expect(() => scene({ tree: { name: 'mute', tick() {} } }).run(2)).toThrow(/mute must return an ActionOutcome/);
    expect(() => scene({ tree: wander, mover: undefined }).run(5)).toThrow(/mover/);
  });

  it('in the options is thrown at once, by name', () => {
    expect(() => new CortexRuntime({ tree: wander })).toThrow(/agent/);
    expect(() => scene({})).toThrow(/tree/);
    expect(() => scene({ tree: wander, seed: Number.NaN })).toThrow(/seed/);
    expect(() => scene({ tree: wander, hooks: [{ intervalTicks: 0, run() {} }] })).toThrow(/intervalTicks/);
    expect(() => Tree.action(wander, { category: 'URGENT' })).toThrow(/category/);
    expect(() => new WanderAction({ radius: -1 })).toThrow(/radius/);
  });
});

it('draws numbers that the seed and the id alone decide', () => {
  const tree = new WanderAction();
  const strolls = (seed, id) => {
    const { run, mover } = scene({ tree, seed }, id);
    run(60);
    return mover.goals;
  };
  expect(strolls(5, 1)).toEqual(strolls(5, 1));
  expect(strolls(5, 1)).not.toEqual(strolls(6, 1));
  expect(strolls(5, 1)).not.toEqual(strolls(5, 2));
});
