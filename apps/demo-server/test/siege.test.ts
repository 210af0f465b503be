import { expect, it } from 'vitest';
import { manualServer, ofType, run, say } from './support/demo';

it('/nav siege brings monsters to blows with the town, and /nav stop clears them away and mends its doors', async () => {
  const server = await manualServer({ guards: 4 });
  const { world } = server;
  const everyone = server.entities().length;
  await expect(say(server, '/nav siege 3')).rejects.toThrow(/from 10 to 5000/);
  await say(server, '/nav siege 60');
  const types = ['zombie', 'skeleton', 'spider', 'creeper', 'villager', 'iron_golem', 'wolf'];
  expect(types.map((type) => ofType(server, type).length)).toEqual([31, 6, 4, 3, 10, 3, 3]);

  const broken = [];
  world.onChange(({ min }) => world.getBlock(min) === 'minecraft:air' && broken.push(min));
  const activities = new Set();
  const isJoined = await run(server, 1500, () => {
    for (const { activity } of server.entities()) activities.add(activity);
    return broken.length > 0 && server.entities().length < everyone + 60;
  });
  expect([isJoined, ...activities]).toEqual(expect.arrayContaining([true, 'chase', 'attack', 'work']));

  await say(server, '/nav stop');
  expect(server.entities().length).toBe(everyone);
  for (const cell of broken) expect(world.getBlock(cell)).toMatch(/_door/);
});
