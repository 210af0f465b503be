import { digTime } from '@mobwise/world-core';
import minecraftData from 'minecraft-data';
import { describe, expect, it } from 'vitest';

describe('digTime', () => {
  it.each([
    ['stone', {}, 150],
    ['dirt', {}, 15],
    ['stone', { tools: ['wooden_pickaxe'] }, 23],
    ['iron_ore', { tools: ['diamond_pickaxe'] }, 12],
    ['iron_ore', { tools: ['wooden_pickaxe'] }, 150],
    ['obsidian', { tools: ['diamond_pickaxe'] }, 188],
    ['minecraft:oak_log[axis=x]', { tools: ['minecraft:stone_axe'] }, 15],
    ['cobweb', { tools: ['iron_sword'] }, 8],
    ['bamboo', { tools: ['wooden_sword'] }, 0],
    ['stone', { tools: [{ name: 'diamond_pickaxe', efficiency: 5 }] }, 2],
    ['stone', { tools: [{ name: 'diamond_pickaxe', efficiency: 5 }], haste: 2 }, 0],
    ['dirt', { tools: [{ name: 'diamond_pickaxe', efficiency: 5 }] }, 15],
    ['dirt', { miningFatigue: 1 }, 50],
    ['dirt', { underwater: true, airborne: true }, 375],
    ['dirt', { underwater: true, aquaAffinity: true }, 15],
    ['bedrock', { tools: ['netherite_pickaxe'] }, Infinity],
    ['water', {}, Infinity],
  ])('takes the ticks that the game does: %s with %j', (block, digger, ticks) => {
    expect(digTime(block, digger).ticks).toBe(ticks);
  });

  it('chooses the fastest tool, and spares those that are no better than a hand', () => {
    const tools = ['iron_shovel', 'stone_pickaxe', { name: 'wooden_pickaxe', efficiency: 3 }];
    expect(digTime('stone', { tools })).toEqual({ ticks: 4, tool: tools[2], harvests: true });
    expect(digTime('gold_ore', { tools })).toMatchObject({ harvests: false });
    expect(digTime('oak_planks', { tools }).tool).toBeUndefined();
  });

  it("agrees with minecraft-data's tables for 1.20.2, the last that are sound", () => {
    const old = minecraftData('1.20.2');
    const tools = old.itemsArray.filter(({ name }) => /_(pickaxe|axe|shovel)$/.test(name));
    const wrong = [];
    for (const block of old.blocksArray.filter(
      ({ hardness, name }) => hardness! > 0 && !/^(water|lava|chain)$/.test(name),
    )) {
      for (const tool of tools) {
        const speed = old.materials[block.material!]![tool.id] ?? 1;
        const drops = block.harvestTools?.[tool.id] ?? block.harvestTools === undefined;
        const expected = Math.ceil((block.hardness! * (drops ? 30 : 100)) / speed - 1e-6);
        const { ticks } = digTime(block.name, { tools: [tool.name] });
        // Later versions let a hand harvest a few blocks, which is then faster.
        if (drops && ticks !== (expected === 1 ? 0 : expected)) wrong.push(`${block.name} with ${tool.name}`);
      }
    }
    expect(wrong).toEqual([]);
  });

  it('suggests the nearest name for an unknown block or tool', () => {
    expect(() => digTime('stoen')).toThrow('did you mean "stone"');
    expect(() => digTime('stone', { tools: ['iron_pick'] })).toThrow('did you mean "iron_pickaxe"');
    expect(() => digTime('stone', { haste: -1 })).toThrow('digger.haste');
  });
});
