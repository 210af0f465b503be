import { createRequire } from 'node:module';
import { stateIdOf } from '@mobwise/flying-squid';
import { expect, it } from 'vitest';

const requireAsBot = createRequire(createRequire(import.meta.url).resolve('mineflayer'));

it.each([
  ['1.21.4', 'oak_stairs[facing=west,half=top]', 'oak_stairs', { facing: 'west', half: 'top', waterlogged: false }],
  ['1.21.4', 'minecraft:snow[layers=3]', 'snow', { layers: '3' }],
  ['1.13.2', 'oak_door[open=true,hinge=right]', 'oak_door', { open: true, hinge: 'right', half: 'lower' }],
  ['1.13.2', 'cobblestone_wall[east=tall,west=none]', 'cobblestone_wall', { east: true, west: false }],
  ['1.13.2', 'short_grass', 'grass', {}],
  ['1.12.2', 'cobblestone', 'cobblestone', {}],
])('on %s, %s has the id that prismarine-block reads back', (version, state, name, properties) => {
  const registry = requireAsBot('prismarine-registry')(version);
  const block = requireAsBot('prismarine-block')(registry).fromStateId(stateIdOf(registry, state), 0);
  expect([block.name, block.getProperties()]).toMatchObject([name, properties]);
});

it.each(['honey_block', 'constructor'])('has no id for %s on 1.13.2', (state) => {
  expect(stateIdOf(requireAsBot('prismarine-registry')('1.13.2'), state)).toBeUndefined();
});
