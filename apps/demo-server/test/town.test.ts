import { readdirSync, statSync, truncateSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { generateTown, writeAnvil } from '@mobwise/demo-server';
import { Vec3 } from 'vec3';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { manualServer, observe, ofType, patrolLegs, run, scratch, scratchFile } from './support/demo';

describe('the generated town', () => {
  it('is saved as region files that prismarine-provider-anvil reads, block for block', async () => {
    const town = generateTown(3);
    const folder = join(scratch, 'town');
    await writeAnvil(folder, town);
    await expect(writeAnvil(folder, town)).rejects.toThrow(/EEXIST/);

    const Anvil = createRequire(import.meta.url)('prismarine-provider-anvil').Anvil('1.21.1');
    const anvil = new Anvil(join(folder, 'region'));
    const seen = new Set<string>();
    for (const [chunkX, chunkZ] of [
      [0, 0],
      [-3, -3],
      [1, -2],
      [-1, 3],
      [7, -8],
    ]) {
      const chunk = await anvil.load(chunkX, chunkZ);
      const [ours, theirs] = [[], []];
      for (let cell = 0; cell < 256 * 24; cell++) {
        const [x, y, z] = [cell & 15, 60 + (cell >> 8), (cell >> 4) & 15];
        const block = chunk.getBlock(new Vec3(x, y, z));
        const properties = Object.entries(block.getProperties())
          .map(([key, value]) => `${key}=${value}`)
          .sort();
        theirs.push(`minecraft:${block.name}${properties.length > 0 ? `[${properties}]` : ''}`);
        ours.push(town.world.getBlock({ x: chunkX * 16 + x, y, z: chunkZ * 16 + z }));
        seen.add(block.name);
      }
      expect(theirs).toEqual(ours);
    }
    await anvil.close();
    expect([...seen]).toEqual(expect.arrayContaining(['ladder', 'water', 'spruce_door', 'stone_brick_stairs']));
  });

  it('has patrols that take its stairs, doors and ladder, on cached plans, never inside a block', async () => {
    const server = await manualServer();
    const peaks = new Map<string, number>();
    const { activities, buried } = await observe(server, 600);
    expect(activities).toEqual(expect.arrayContaining(['patrol', 'chase', 'return']));
    expect(buried).toBe(0);

    await run(server, 1800, () => {
      for (const { name, position } of ofType(server, 'guard'))
        peaks.set(name, Math.max(peaks.get(name) ?? 0, position.y));
    });
    expect(peaks.get('Lookout')).toBeGreaterThanOrEqual(78);
    expect(peaks.get('Night porter')).toBeGreaterThanOrEqual(68);
    expect(peaks.get('South wall sentry 1')).toBeGreaterThanOrEqual(69);
    const { cached, total } = await patrolLegs(server);
    expect(total).toBeGreaterThan(100);
    expect(cached / total).toBeGreaterThanOrEqual(0.9);
  });

  it('is cached, and built again if the cache is damaged', async () => {
    await manualServer({ guards: 1 });
    const cache = process.env.MOBWISE_CACHE!;
    expect(readdirSync(cache)).toEqual([expect.stringMatching(/^town-v\d+-seed-1$/)]);
    const region = join(cache, readdirSync(cache)[0], 'region/r.0.0.mca');
    const { mtimeMs, size } = statSync(region);
    await manualServer({ guards: 1 });
    expect(statSync(region).mtimeMs).toBe(mtimeMs);

    truncateSync(region, size / 2);
    expect((await manualServer({ guards: 1 })).world.chunks()).toHaveLength(256);
    expect(statSync(region).size).toBe(size);
  });

  it('needs no cache, and its patrols fit another seed', async () => {
    vi.stubEnv('MOBWISE_CACHE', join(scratchFile('a file, so no folder can be made in it'), 'cache'));
    onTestFinished(() => void vi.unstubAllEnvs());
    expect(ofType(await manualServer({ seed: 12_345 }), 'guard')).toHaveLength(16);
  });

  it('spreads a large watch over the land', async () => {
    const guards = ofType(await manualServer({ guards: 1500 }), 'guard');
    expect(guards).toHaveLength(1500);
    expect(new Set(guards.map(({ position: { x, z } }) => `${x >> 4},${z >> 4}`)).size).toBeGreaterThan(200);
  });
});
