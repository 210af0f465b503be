import { createRequire } from 'node:module';
import { describe, expect, it } from 'vitest';

const require = createRequire(import.meta.url);
const names = ['world-core', 'nav-core', 'nav-async', 'nav-cache', 'nav-system', 'mob-physics', 'cortex-sensing'];
const esm = Object.assign({}, ...(await Promise.all(names.map((name) => import(`@mobwise/${name}`)))));
const cjs = Object.assign({}, ...names.map((name) => require(`@mobwise/${name}`)));

it('really has two copies, and one SHED', () => {
  expect(esm.VoxelWorld).not.toBe(cjs.VoxelWorld);
  expect(esm.PathResult.SHED).toBe(cjs.PathResult.SHED);
});

describe.each([
  ['ESM values in the CommonJS build', esm, cjs],
  ['CommonJS values in the ESM build', cjs, esm],
])('%s', (_, maker, user) => {
  const box = { width: 0.6, height: 1.95 };
  const [start, goal] = [
    { x: 0.5, y: 1, z: 0.5 },
    { x: 9.5, y: 1, z: 0.5 },
  ];

  function corridor() {
    const world = new maker.VoxelWorld();
    world.fill({ x: 0, y: 0, z: 0 }, { x: 9, y: 0, z: 0 }, 'stone');
    return { world, start, goal, box, profile: maker.mobPreset('cow').profile };
  }

  it('plans in the world, and sees its edits', () => {
    const request = corridor();
    expect(new user.EntityPathfinder().findPath(request, maker.SearchControl.NONE).nodes).toHaveLength(10);
    request.world.setBlock({ x: 5, y: 2, z: 0 }, 'stone');
    expect(new user.EntityPathfinder().findPath(request).stop).toBe('FRONTIER_EXHAUSTED');
  });

  it('sends the world to a worker', async () => {
    const pool = new user.AsyncEntityPathfindingService({ parallelism: 1 });
    expect((await pool.submit(corridor())).nodes).toHaveLength(10);
    await pool.close();
  });

  it('caches the plan, and walks the body along it', async () => {
    const request = corridor();
    const cache = new user.NavigationPlanCache(1);
    cache.put('leg', 0, maker.NavigationPlan.from(request, new maker.EntityPathfinder().findPath(request)));
    const navigation = new user.NavigationSystem({ parallelism: 0 });
    const body = new maker.Body({ world: request.world, position: start, box });
    const controller = navigation.controller(body);
    controller.follow(cache.get('leg', 0, start, 0.5));
    for (let tick = 0; tick < 100; tick++) {
      controller.tick();
      body.tick();
    }
    expect(controller.state).toBe('COMPLETED');
    await navigation.close();
  });

  it('reads a blackboard by the key', () => {
    const blackboard = new user.Blackboard();
    blackboard.set(maker.CommonBlackboardKeys.LAST_SEEN_TICK, 7);
    expect(blackboard.get(user.CommonBlackboardKeys.LAST_SEEN_TICK)).toBe(7);
  });
});
