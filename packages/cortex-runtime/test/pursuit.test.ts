import {
  BehaviourKeys,
  BreakDoorAction,
  ChaseAction,
  FollowAction,
  GoalChooser,
  InvestigateLastSeenTargetAction,
  LookAtAction,
  MeleeAttackAction,
  RangedAttackAction,
  StayAction,
  BehaviourTree as Tree,
  WanderAction,
} from '@mobwise/cortex-runtime';
import { combineSensors, HearingSensor } from '@mobwise/cortex-sensing';
import { describe, expect, it, vi } from 'vitest';
import { at, eyes, scene, spot } from './support/scene';

const apart = (a, b) => Math.hypot(a.x - b.x, a.z - b.z);

describe('a chase and a melee attack', () => {
  it.each([
    [0.4, 0.6],
    [2, 0.6],
    [2, 4],
  ])('agree on a reach of %d, at a target %d wide', (reach, width) => {
    const strike = vi.fn();
    const { run, spawn } = scene({
      tree: Tree.best(new MeleeAttackAction({ strike, reach }), new ChaseAction()),
      sensor: eyes(),
    });
    spawn('player', 10, 3).box = { width, height: 1.8 };
    run(60);
    expect(strike).toHaveBeenCalledTimes(2);
  });

  it('land every swing on a target that walks away', () => {
    const [strike, onSwing] = [vi.fn(), vi.fn()];
    const tree = Tree.best(new MeleeAttackAction({ strike, onSwing }), new ChaseAction());
    const { run, spawn } = scene({ tree, sensor: eyes() });
    const { position } = spawn('player', 2, 0);
    for (let tick = 0; tick < 125; tick++, run()) position.x += 0.3;
    expect([strike.mock.calls.length, onSwing.mock.calls.length]).toEqual([5, 5]);
  });
});

describe('a chase after an unreachable target', () => {
  function cutOff(options = {}, chase = {}) {
    const made = scene({ tree: new ChaseAction(chase), sensor: eyes(), ...options });
    made.mover.isUnreachable = () => true;
    const { position } = made.spawn('player', 10, 0);
    /** The mover gets to the end of each partial route at once. */
    const wait = (ticks, each = () => {}) => {
      for (let tick = 0; tick < ticks; tick++) {
        each(tick);
        made.run();
        if (made.mover.active) Object.assign(made.mover, { active: false, state: 'PARTIAL' });
      }
      return made.brain.action?.name;
    };
    return { ...made, position, wait };
  }

  it('searches once if the target stands, and ever less often if it paces about', () => {
    const { wait, mover, position, brain } = cutOff();
    expect([wait(50), brain.feedback.reason, wait(1000), mover.goals.length]).toEqual(['chase', 'NO_PATH', 'chase', 1]);
    wait(1000, (tick) => Object.assign(position, { z: 2 * Math.sin(tick / 10) }));
    expect(mover.goals.length).toBeLessThan(12);
  });

  it('gives up after a while if the agent has goals, and at once if told to', () => {
    const goals = new GoalChooser({ goals: [{ name: 'hunt', score: () => 1 }] });
    const { wait } = cutOff({ goals });
    expect([wait(190), wait(20), cutOff({}, { waitTicks: 0 }).wait(2)]).toEqual(['chase', undefined, undefined]);
  });
});

it.each([2, 22])('a ranged attack from %d blocks gets into its band of range, and shoots on its beat', (x) => {
  const ages = [];
  const shoot = ({ level }) => ages.push(level.tick);
  const { run, spawn, agent, blackboard } = scene({ tree: new RangedAttackAction({ shoot }), sensor: eyes() });
  const player = spawn('player', x, 0);
  run(130);
  expect(apart(agent.position, player.position)).toSatisfy((range) => range > 5 && range < 15);
  expect([ages[1] - ages[0], ages[2] - ages[1], blackboard.get(BehaviourKeys.LOOK_TARGET)]).toEqual([40, 40, player]);
});

it("a follower keeps to its offset in the leader's frame", () => {
  const { run, spawn, agent } = scene({
    tree: new FollowAction({ leader: () => leader, offset: at(3, 0, -2), radius: 0.5 }),
  });
  const leader = spawn('player', 5, 0);
  for (let tick = 0; tick < 60; tick++, run()) leader.position.x += 0.2;
  run(30);
  // The leader faces east, so its left is north.
  expect(apart(agent.position, at(leader.position.x - 2, 64, leader.position.z - 3))).toBeLessThan(1);
  leader.alive = false;
  expect(run()).toBeUndefined();
});

it('an agent that is told to stay looks about meanwhile, and comes back when it is pushed away', () => {
  const tree = Tree.best(new StayAction({ place: spot(6, 0) }), new LookAtAction({ at: () => spot(0, 9) }));
  const { run, agent, mover, brain, blackboard } = scene({ tree });
  run(100);
  expect([brain.explain(), mover.goals.length]).toEqual(['Staying at (6, 64, 0) and looking at (0, 64, 9).', 1]);
  expect(blackboard.get(BehaviourKeys.LOOK_AT)).toEqual(spot(0, 9));
  agent.position.z += 5;
  run(20);
  expect(apart(agent.position, spot(6, 0))).toBeLessThanOrEqual(1);
});

it('a wanderer walks back to its home, keeps near it, and pauses', () => {
  const home = spot(30, 0);
  const { run, mover } = scene({ tree: new WanderAction({ home, radius: 5, pauseTicks: 40 }) });
  run(600);
  expect(Math.max(...mover.goals.map((goal) => apart(goal, home)))).toBeLessThanOrEqual(5);
  expect(mover.goals.length).toSatisfy((strolls) => strolls > 6 && strolls < 20);
});

it('an agent goes to a noise, and then forgets it', () => {
  const hearing = new HearingSensor();
  const { run, level, agent, blackboard } = scene({
    tree: new InvestigateLastSeenTargetAction(),
    sensor: combineSensors(hearing, eyes()),
  });
  hearing.report(level, spot(9, 3));
  expect([run(25), agent.position]).toEqual(['investigate', spot(9, 3)]);
  expect([run(40), blackboard.entries()]).toEqual([undefined, []]);
});

it.each([
  ['is left alone', () => {}, 1, 0],
  ['is opened', ({ world }) => world.setBlock(at(1, 64, 0), 'oak_door[open=true]'), 0, 1],
  ['is left behind', ({ agent }) => Object.assign(agent.position, { x: -5 }), 0, 1],
])('a door that %s while it is beaten on', (_, change, broken, abandoned) => {
  const [breakDoor, onAbandon] = [vi.fn(), vi.fn()];
  const made = scene({ tree: new BreakDoorAction({ breakDoor, onAbandon, breakTicks: 50 }) });
  made.world.setBlock(at(1, 64, 0), 'oak_door');
  made.blackboard.set(BehaviourKeys.DOOR, at(1, 64, 0));
  expect(made.run(30)).toBe('break door');
  change(made);
  made.run(30);
  expect([breakDoor.mock.calls.length, onAbandon.mock.calls.length, made.blackboard.entries()]).toEqual([
    broken,
    abandoned,
    [],
  ]);
});
