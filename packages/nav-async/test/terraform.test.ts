import { EntityPathfinder } from '@mobwise/nav-core';
import { VoxelWorld } from '@mobwise/world-core';
import { expect, it } from 'vitest';
import { openPool } from './fixtures/scene';
import spare from './fixtures/spare-column.mjs';

const moduleUrl = new URL('./fixtures/spare-column.mjs', import.meta.url).href;

function request(terraform) {
  const world = new VoxelWorld();
  world.fill({ x: -16, y: -8, z: -16 }, { x: 15, y: -1, z: 15 }, 'dirt');
  world.fill({ x: 2, y: -8, z: -16 }, { x: 4, y: -1, z: 15 }, 'air');
  const [start, goal] = [
    { x: 0.5, y: 0, z: 0.5 },
    { x: 8.5, y: -5, z: 0.5 },
  ];
  return { world, start, goal, box: { width: 0.6, height: 1.8 }, terraform };
}

it('plans on a worker the same edits as on the calling thread, with a cost function from its module', async () => {
  const paths = openPool({ parallelism: 1 });
  const dig = { tools: ['iron_shovel'], cost: spare, moduleUrl, data: { x: 8, fromY: -2 } };
  for (const terraform of [
    { dig, place: { count: 3 } },
    { dig: {}, place: { count: 3 } },
  ]) {
    const result = await paths.submit(request(terraform));
    expect(result.nodes.flatMap((node) => node.place ?? [])).toHaveLength(3);
    expect(result).toEqual(new EntityPathfinder().findPath(request(terraform)));
  }
  const short = await paths.submit({ ...request({ place: { count: 2 } }), goal: { x: 8.5, y: 0, z: 0.5 } });
  expect(short).toMatchObject({ status: 'PARTIAL', blocksNeeded: 3 });
  expect((await paths.submit(request({ dig: { cost: spare } }))).reason).toMatch(/^terraform.dig.moduleUrl/);
});
