import { readFileSync } from 'node:fs';
import { EntityPathfinder } from '@mobwise/nav-core';
import { loadAnvil } from '@mobwise/world-adapters';
import { expect, it } from 'vitest';
import { seeded } from '../../../../tools/testing/random';
import { describeShared, sharedPath } from '../../../../tools/testing/shared';
import { box, horde, openSystem } from './horde';

describeShared('a crowd in a real village', () => {
  it('walks shared routes to its target, and none of it stalls', async () => {
    const { world: folder } = JSON.parse(readFileSync(sharedPath('workloads/hills.json'), 'utf8'));
    const { world } = await loadAnvil(sharedPath('data', folder), { area: { center: { x: 900, z: 420 }, radius: 64 } });
    const [random, pathfinder] = [seeded(4), new EntityPathfinder()];
    const options = { capabilities: { openDoors: true, climb: true }, keepApart: false };
    const spot = () => ({ x: 900.5 + random.int(-25, 25), y: random.int(62, 80), z: 420.5 + random.int(-25, 25) });
    const reaching = (goal: ReturnType<typeof spot>) =>
      Array.from({ length: 150 }, () => pathfinder.findPath({ world, box, start: spot(), goal, ...options }))
        .filter(({ found, nodes }) => found && nodes.length > 5)
        .map(({ nodes }) => nodes);
    let routes = reaching(spot());
    while (routes.length < 50) routes = reaching(spot());
    const { x, y, z } = routes[0]!.at(-1)!;

    const navigation = openSystem({ parallelism: 1 });
    const starts = routes.map((nodes) => nodes[0]!);
    const pack = horde(navigation, world, starts, options);
    await pack.tick({ x, y, z });
    for (let tick = 0; tick < 1500 && pack.mobs.some(({ controller }) => controller.active); tick++) await pack.tick();

    const { controllerOutcomes, adaptiveSources } = navigation.metricsSnapshot();
    expect(controllerOutcomes).toMatchObject({ completed: starts.length, stuck: 0 });
    expect(adaptiveSources.SHARED_TARGET_FIELD).toBeGreaterThan(starts.length / 2);
  });
});
