import {
  BehaviourKeys,
  ChaseAction,
  FleeAction,
  InvestigateLastSeenTargetAction,
  MeleeAttackAction,
  MoveToAction,
  PatrolAction,
  BehaviourTree as Tree,
  WanderAction,
} from '@mobwise/cortex-runtime';
import { CommonBlackboardKeys as Keys } from '@mobwise/cortex-sensing';
import { describe, expect, it, vi } from 'vitest';
import { at, eyes, scene, spot } from './support/scene';

const wallAt = (world, x) => world.fill(at(x, 64, -40), at(x, 75, 40), 'stone');

describe('MoveToAction', () => {
  function errand() {
    const made = scene({ tree: new MoveToAction({ pace: 1.2 }) });
    made.blackboard.set(Keys.DESTINATION, spot(20, 0));
    made.run();
    return made;
  }

  it('turns at once to a destination that has moved, and on arrival clears it and restores the pace', () => {
    const { run, mover, blackboard } = errand();
    blackboard.set(Keys.DESTINATION, spot(0, 5));
    run();
    expect([mover.goals, mover.pace]).toEqual([[spot(20, 0), spot(0, 5)], 1.2]);
    expect([run(12), blackboard.has(Keys.DESTINATION), mover.pace]).toEqual([undefined, false, 1]);
  });

  it('lets the mover take a detour of any length', () => {
    const { run, mover } = errand();
    mover.follow(spot(-200, 0));
    expect(run(300)).toBe('move to');
  });

  it('goes on from a route that fell short, for as long as that brings it nearer', () => {
    const { run, mover, brain } = errand();
    for (const ticks of [4, 4, 1]) {
      run(ticks);
      expect(brain.feedback).toBeUndefined();
      mover.end('PARTIAL');
    }
    expect([run(), brain.feedback.reason, mover.goals.length]).toEqual([undefined, 'NO_PATH', 3]);
  });

  it('rests after a failure before it tries again', () => {
    const { run, mover, brain } = errand();
    mover.end('STUCK');
    expect([run(20), brain.feedback.reason, run()]).toEqual([undefined, 'STUCK', 'move to']);
  });
});

describe('PatrolAction', () => {
  const posts = [spot(9, 0), spot(2, 0), spot(2, 6)];

  it('starts at the nearest post, and lets the host replay each leg after that', () => {
    const legs = [];
    const replayLeg = (agent, from, to) => {
      legs.push([from, to, { ...agent.position }]);
      if (to !== 0) mover.follow(posts[to]);
      return to !== 0;
    };
    const { run, mover } = scene({ tree: new PatrolAction({ posts, replayLeg }) });
    run(45);
    expect(legs).toEqual([1, 2, 0].map((from) => [from, (from + 1) % 3, posts[from]]));
    expect(mover.goals).toEqual([posts[1], posts[0]]);
  });

  it('returns to the post that it was making for, and waits there', () => {
    const { run, brain, blackboard, mover } = scene({
      tree: new PatrolAction({ posts, firstPost: () => 0, pauseTicks: 30 }),
    });
    run(2);
    brain.interrupt();
    run();
    expect([blackboard.get(BehaviourKeys.RETURNING), brain.explain()]).toEqual([
      true,
      'Returning to post 1 at (9, 64, 0).',
    ]);
    run(40);
    expect([blackboard.has(BehaviourKeys.RETURNING), mover.goals]).toEqual([false, [posts[0], posts[0]]]);
  });

  it('does not keep searching when it is cut off at one post', () => {
    const { run, mover } = scene({ tree: new PatrolAction({ posts }) });
    mover.isUnreachable = (goal) => goal.x > 5 || goal.z > 5;
    expect([run(100), mover.goals.length]).toEqual(['patrol', 4]);
  });

  it('skips a post that it cannot reach, and fails only when it can reach none', () => {
    const { run, mover, agent } = scene({ tree: new PatrolAction({ posts, pauseTicks: 10 }) });
    mover.isUnreachable = (goal) => goal.z > 5;
    expect([run(33), agent.position]).toEqual(['patrol', posts[0]]);
    mover.isUnreachable = () => true;
    expect(run(15)).toBeUndefined();
  });
});

describe('WanderAction', () => {
  it('picks only places within its radius where it can stand, and passes over the unreachable', () => {
    const { run, world, mover, agent } = scene({ tree: new WanderAction({ radius: 6, durationTicks: 400 }) });
    world.fill(at(-40, 63, -40), at(-1, 63, 40), 'lava');
    mover.isUnreachable = (goal) => goal.z < 0;
    run(300);
    const reached = mover.goals.filter((goal) => goal.z >= 0);
    expect(reached.length).toBeGreaterThan(10);
    expect(mover.goals.every((goal) => goal.x >= 0)).toBe(true);
    expect(reached.slice(1).every((goal, i) => Math.hypot(goal.x - reached[i].x, goal.z - reached[i].z) <= 6)).toBe(
      true,
    );
    expect(agent.position.z).toBeGreaterThanOrEqual(0);
  });

  it('fails when it can go nowhere', () => {
    const { run, mover, brain } = scene({ tree: new WanderAction() });
    mover.isUnreachable = () => true;
    expect([run(15), brain.feedback.reason]).toEqual([undefined, 'NO_PATH']);
  });
});

describe('ChaseAction', () => {
  it('follows a moving target without asking for a route every tick, and stops beside it', () => {
    const { run, spawn, mover, agent } = scene({ tree: new ChaseAction(), sensor: eyes() });
    const player = spawn('player', 10, 0);
    for (let tick = 0; tick < 20; tick++) {
      player.position.z += 0.4;
      run();
    }
    expect(mover.goals.length).toBe(4);
    expect([run(30), mover.active]).toEqual(['chase', false]);
    expect(Math.hypot(agent.position.x - 10.5, agent.position.z - 8.5)).toBeLessThan(1.5);
  });

  it('goes only where it has seen the target, and is ready as soon as that shows again', () => {
    const { run, spawn, mover, world, brain } = scene({ tree: new ChaseAction(), sensor: eyes() });
    const player = spawn('player', 6, 0);
    wallAt(world, 8);
    run();
    player.position.x = 12;
    expect([run(12), brain.feedback.reason, mover.goals]).toEqual([undefined, 'TARGET_LOST', [spot(6, 0)]]);
    player.position.x = -5;
    expect(run()).toBe('chase');
  });
});

describe('FleeAction', () => {
  it.each(['NORMAL', 'EMERGENCY'])('as %s, runs straight away until it is safe', (category) => {
    const { run, spawn, agent } = scene({ tree: Tree.action(new FleeAction(), { category }), sensor: eyes() });
    spawn('player', 3, 0);
    expect([run(), run(60)]).toEqual(['flee', undefined]);
    expect([agent.position.x < -12, agent.position.z]).toEqual([true, expect.closeTo(0.5)]);
  });

  it('turns aside from a way that is shut, and fails when cornered', () => {
    const { run, spawn, agent, mover, brain } = scene({ tree: new FleeAction({ safeDistance: 30 }), sensor: eyes() });
    spawn('player', 3, 0);
    mover.isUnreachable = (goal) => goal.x < -1;
    run(20);
    expect(Math.abs(agent.position.z)).toBeGreaterThan(5);
    mover.isUnreachable = () => true;
    run(40);
    expect(brain.feedback.reason).toBe('NO_PATH');
  });
});

describe('MeleeAttackAction', () => {
  function fight() {
    const strike = vi.fn();
    const made = scene({ tree: new MeleeAttackAction({ strike }), sensor: eyes() });
    const player = made.spawn('player', 1.5, 0);
    expect([made.run(), made.blackboard.get(BehaviourKeys.LOOK_AT)]).toEqual(['attack', player.position]);
    return { ...made, strike, player };
  }

  it('winds up, strikes once, and waits out its cooldown', () => {
    const { run, strike, agent, player } = fight();
    run(5);
    expect(strike).not.toHaveBeenCalled();
    expect([run(), strike.mock.calls]).toEqual([undefined, [[agent, player]]]);
    expect([run(19), run()]).toEqual([undefined, 'attack']);
  });

  it.each([
    ['steps out of reach', ({ player }) => Object.assign(player.position, { x: 3.2 }), 'BLOCKED', 20],
    ['is walled off', ({ world }) => wallAt(world, 1), 'BLOCKED', 20],
    ['dies', ({ player }) => Object.assign(player, { alive: false }), 'TARGET_LOST', 0],
  ])('misses a target that %s', (_, change, reason, cooldown) => {
    const made = fight();
    change(made);
    made.run(6);
    expect([made.brain.feedback.reason, made.brain.cooldowns.remaining('attack')]).toEqual([reason, cooldown]);
    expect(made.strike).not.toHaveBeenCalled();
  });
});

describe('InvestigateLastSeenTargetAction', () => {
  function search(velocity, { age = 0, build = () => {}, ...options } = {}) {
    const made = scene({ tree: new InvestigateLastSeenTargetAction(options) });
    made.blackboard.set(Keys.LAST_SEEN_POS, spot(10, 0));
    made.blackboard.set(Keys.LAST_SEEN_VELOCITY, velocity);
    made.blackboard.set(Keys.LAST_SEEN_TICK, -age);
    build(made);
    made.run();
    return made;
  }
  const EAST = at(0.25, 0, 0);

  it('walks to the prediction, looks round, and forgets the sighting', () => {
    const { run, blackboard, agent } = search(EAST);
    expect(blackboard.get(Keys.PREDICTED_POS)).toEqual(spot(18, 0));
    expect([run(50), agent.position]).toEqual(['investigate', spot(18, 0)]);
    expect([run(30), blackboard.entries()]).toEqual([undefined, []]);
  });

  it.each([
    ['stays level after a jump', at(0.25, 0.4, 0), {}, spot(18, 0)],
    [
      'follows rising ground',
      EAST,
      { build: ({ world }) => world.fill(at(15, 64, 0), at(20, 65, 0), 'stone') },
      at(18.5, 66, 0.5),
    ],
    [
      'stops short of a wall',
      EAST,
      { build: ({ world }) => world.fill(at(15, 64, 0), at(20, 80, 0), 'stone') },
      spot(14, 0),
    ],
    ['goes to the sighting of a target at rest', at(0, 0, 0), {}, spot(10, 0)],
    ['goes to the sighting when told not to predict', EAST, { prediction: false }, spot(10, 0)],
    ['follows a flier upwards', at(0, 0.25, 0), { standable: () => true }, at(10.5, 72, 0.5)],
  ])('%s', (_, velocity, options, goal) => {
    expect(search(velocity, options).mover.goals).toEqual([goal]);
  });

  it('falls back on the sighting when the prediction is unreachable', () => {
    const { run, mover } = search(EAST, {
      build: (made) => Object.assign(made.mover, { isUnreachable: (goal) => goal.x > 12 }),
    });
    expect([run(5), mover.goals]).toEqual(['investigate', [spot(18, 0), spot(10, 0)]]);
  });

  it('lets an old sighting go without a step', () => {
    const { run, mover, brain } = search(EAST, { age: 100 });
    expect([run(), brain.feedback.reason, mover.goals]).toEqual([undefined, 'PRECONDITION', []]);
  });
});
