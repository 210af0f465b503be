import { BehaviourTree, ChaseAction, CortexRuntime, InvestigateLastSeenTargetAction } from '@mobwise/cortex-runtime';
import { CommonBlackboardKeys as Keys, TargetSensor, VanillaTargetPredicates } from '@mobwise/cortex-sensing';
import { activityOf, createGuardBrain } from '@mobwise/demo-server';
import { Body } from '@mobwise/mob-physics';
import { NavigationPlanCache } from '@mobwise/nav-cache';
import { NavigationSystem } from '@mobwise/nav-system';
import { boxCollides, EntityIndex, VoxelWorld } from '@mobwise/world-core';
import { describe, expect, it, onTestFinished } from 'vitest';

const BOX = { width: 0.6, height: 1.95 };
const cell = (x, z, y = 64) => ({ x, y, z });
const spot = (x, z, y = 64) => ({ x: x + 0.5, y, z: z + 0.5 });
const POSTS = [spot(1, 1), spot(8, 1)];

/** Passages cut into rock: east along a street, south round a corner, east into a side alley, and on in a zigzag. */
function alleys() {
  const world = new VoxelWorld();
  world.fill(cell(-2, -2, 63), cell(50, 40, 70), 'stone');
  for (const [x0, z0, x1, z1] of [
    [0, 0, 21, 2],
    [19, 0, 21, 11],
    [19, 9, 34, 11],
    [32, 9, 34, 24],
    [32, 22, 46, 24],
    [44, 22, 46, 38],
  ]) {
    world.fill(cell(x0, z0), cell(x1, z1, 70), 'air');
  }
  return world;
}

/** A guard and an intruder, both real bodies under real controllers, with searches on this thread. */
function stage({ world = alleys(), guardAt = POSTS[0], intruderAt, intruderSpeed, brainOf = createGuardBrain }) {
  const navigation = new NavigationSystem({ parallelism: 0 });
  onTestFinished(() => navigation.close());
  const level = { world, tick: 0, entities: new EntityIndex() };
  const mobs = [];
  const spawn = (id, type, position, speed) => {
    const body = new Body({ world, position, box: BOX, speed });
    const { velocity } = body;
    const mob = { id, type, position: body.position, velocity, box: BOX, alive: true, level, body };
    mobs.push(Object.assign(mob, { controller: navigation.controller(body) }));
    level.entities.add(mob);
    return mob;
  };

  const plans = new NavigationPlanCache(8);
  const legs = [];
  const blows = [];
  const guard = Object.assign(spawn(1, 'guard', guardAt), {
    posts: POSTS,
    strike: (target) => blows.push(target.id),
    replayLeg(from, to) {
      const plan = plans.get(`${from}-${to}`, world.revision, guard.position, 0.5);
      legs.push(plan ? 'cached' : 'searched');
      if (plan) return guard.controller.follow(plan);
      const request = { world, start: POSTS[from], goal: POSTS[to], box: BOX };
      navigation.plan(request).then((made) => plans.put(`${from}-${to}`, world.revision, made));
      return false;
    },
  });
  const intruder = spawn(2, 'intruder', intruderAt, intruderSpeed);
  const errors = [];
  const brain = brainOf(guard, { mover: guard.controller, seed: 1, onError: (error) => errors.push(error) });

  const story = [];
  const explanations = {};
  /** Runs until `isDone`, and says whether that came in time. */
  async function run(ticks, isDone = () => false) {
    for (let tick = 0; tick < ticks; tick++) {
      level.tick++;
      brain.tick();
      for (const mob of mobs) {
        mob.controller.tick();
        mob.body.tick();
        level.entities.update(mob);
      }
      expect(errors).toEqual([]);
      expect(boxCollides(world, guard.position, BOX)).toBe(false);
      const activity = activityOf(brain);
      if (story.at(-1) !== activity) story.push(activity);
      explanations[activity] ??= brain.explain();
      if (isDone()) return true;
      await null;
    }
    return false;
  }
  return { world, level, guard, intruder, brain, run, story, explanations, legs, blows };
}

async function wholeSequence() {
  const scene = stage({ intruderAt: spot(20, 6), intruderSpeed: 0.5 });
  const { run, intruder, brain, blows } = scene;
  await run(150);
  intruder.controller.moveTo(spot(20, 1));
  await run(300, () => blows.length > 0);
  intruder.controller.moveTo(spot(45, 37));
  await run(600, () => activityOf(brain) === 'return');
  await run(600, () => activityOf(brain) === 'patrol');
  return scene;
}

describe('a guard', () => {
  it('patrols, spots, chases, strikes, loses sight, searches, gives up and returns', async () => {
    const { story, blows, explanations, brain, guard } = await wholeSequence();
    expect(story.join(' ')).toMatch(/^patrol chase attack chase (investigate chase )*investigate return patrol$/);
    expect(blows).toEqual([2]);
    expect(explanations.chase).toMatch(/^Chasing intruder 2, because it has spotted an intruder\./);
    expect(explanations.investigate).toMatch(/probably went, because it lost sight of an intruder\./);
    expect(brain.blackboard.entries().map(([name]) => name)).not.toContain('last_seen_pos');
    expect(POSTS.some((post) => Math.hypot(post.x - guard.position.x, post.z - guard.position.z) < 0.5)).toBe(true);
  });

  it('does exactly the same every time', async () => {
    const [first, second] = [await wholeSequence(), await wholeSequence()];
    expect([second.level.tick, { ...second.guard.position }]).toEqual([first.level.tick, { ...first.guard.position }]);
  });

  it('ignores an intruder behind a wall, and replays every leg after its first lap', async () => {
    const world = alleys();
    world.fill(cell(4, 4), cell(4, 4, 65), 'air');
    const { run, story, legs } = stage({ world, intruderAt: spot(4, 4) });
    await run(1200);
    expect(story).toEqual(['patrol']);
    expect(legs.length).toBeGreaterThan(15);
    expect(legs.slice(2)).not.toContain('searched');
  });

  it('goes back to its round when the intruder is proved out of reach, and tries again later', async () => {
    const world = alleys();
    world.fill(cell(13, 0, 55), cell(16, 2, 64), 'air');
    const { run, brain, story } = stage({ world, intruderAt: spot(18, 1) });
    expect(await run(200, () => brain.feedback?.reason === 'NO_PATH')).toBe(true);
    expect(brain.goal).toBe('watch');
    expect(brain.explain()).toMatch(/hunt -10 after a failure.*chase found no route/);
    story.length = 0;
    await run(60);
    expect(story).not.toContain('chase');
    expect(await run(300, () => brain.goal === 'hunt')).toBe(true);
  });
});

describe('an intruder who runs round a corner and into an alley', () => {
  const sensor = new TargetSensor({
    selector: TargetSensor.nearestMatching(16, VanillaTargetPredicates.ofType('intruder')),
    visibility: TargetSensor.lineOfSight(),
    forgetAfterUnseenTicks: 8,
  });
  const searcher = (options) => (agent, rest) => {
    const tree = BehaviourTree.best(new ChaseAction(), new InvestigateLastSeenTargetAction(options));
    return new CortexRuntime({ agent, sensor, tree, ...rest });
  };

  async function isFoundBy(brainOf) {
    const { run, intruder, brain } = stage({ intruderAt: spot(16, 1), intruderSpeed: 0.4, brainOf });
    intruder.controller.moveTo(spot(28, 10));
    expect(await run(60, () => brain.action?.name === 'investigate')).toBe(true);
    return run(400, () => brain.blackboard.get(Keys.TARGET_VISIBLE));
  }

  it("is found by prediction, in the demo's guard too", async () => {
    expect(await isFoundBy(searcher({}))).toBe(true);
    expect(await isFoundBy(createGuardBrain)).toBe(true);
  });

  it('is not found by walking to where they were last seen', async () => {
    expect(await isFoundBy(searcher({ prediction: false }))).toBe(false);
  });
});
