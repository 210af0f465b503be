import { streamAnvil } from '@mobwise/world-adapters';
import { describe, expect, it, onTestFinished } from 'vitest';
import { seeded } from '../../../tools/testing/random';
import { folderWith } from './support/folders';
import { at } from './support/nbt';
import { chunk, chunksFor, levelDat, regionFiles, V1_12, V1_16, V1_21 } from './support/saves';
import { PLAIN_STATES, spelled } from './support/states';

const markerOf = (x: number, z: number) => PLAIN_STATES[1 + (x + 50) * 3 + z + 1];
/** A strip of chunks from x -50 to 49 and z -1 to 1, over eight regions. Each has its own block in its first cell. */
const STRIP = regionFiles(
  Array.from({ length: 300 }, (_, index) => {
    const [x, z] = [(index % 100) - 50, Math.floor(index / 100) - 1];
    return chunk(
      x,
      z,
      [0, 16, 32, 48].map((y) => [x * 16, y, z * 16, markerOf(x, z)]),
    );
  }),
);

async function open(options, files = STRIP) {
  const stream = await streamAnvil(folderWith(files), options);
  onTestFinished(() => stream.close());
  return stream;
}

const inChunk = (x: number) => at(x * 16 + 8, 0, 8);
const loadedXs = ({ world }) => [...new Set(world.chunks().map(({ x }) => x))].sort((a, b) => a - b);

describe('a stream', () => {
  it('starts empty, and loads around each point, nearest first', async () => {
    const stream = await open({ radius: 32 });
    expect(stream.world.chunks()).toEqual([]);
    expect(stream.regions).toHaveLength(8);
    const order = [];
    stream.world.onChange(({ min }) => order.push(min));
    await stream.keepAround([inChunk(5)]);
    expect(order[0]).toEqual(at(80, -64, 0));
    await stream.keepAround(new Set([inChunk(5), inChunk(-32), at(29_999_999, 0, 0)]));
    expect(loadedXs(stream)).toEqual([-34, -33, -32, -31, -30, 3, 4, 5, 6, 7]);
    expect(stream.report).toMatchObject({ chunksLoaded: 30, problems: [] });
    await stream.keepAround([]);
    expect([stream.report.chunksLoaded, loadedXs(stream)]).toEqual([0, []]);
  });

  it('reloads nothing for a point that paces over a border', async () => {
    const stream = await open({ radius: 16 });
    for (const x of [0, 1]) await stream.keepAround([inChunk(x)]);
    const { revision } = stream.world;
    for (const x of [0, 1, 0, 1]) await stream.keepAround([inChunk(x)]);
    expect(stream.world.revision).toBe(revision);
  });

  it('holds memory for what is loaded, however far the points travel', async () => {
    const stream = await open({ radius: 32 });
    const bytes = [];
    for (let x = -50; x < 50; x++) {
      await stream.keepAround([inChunk(x)]);
      bytes.push(stream.world.memoryBytes);
    }
    expect(bytes.at(-1)).toBeLessThan(bytes[10] * 1.05);
  });

  it('ends up right when the points move faster than it loads', async () => {
    const random = seeded(3);
    const stream = await open({ radius: 32 });
    for (let round = 0; round < 12; round++) {
      let xs = [];
      for (let move = 0; move < 10; move++) {
        xs = Array.from({ length: random.int(0, 3) }, () => random.int(-12, 12));
        stream.keepAround(xs.map(inChunk));
        if (random.next() < 0.7) await new Promise((resolve) => setTimeout(resolve, 1));
      }
      await stream.keepAround(xs.map(inChunk));
      for (let x = -20; x <= 20; x++) {
        const distance = Math.min(...xs.map((each) => Math.abs(each - x)));
        const block = stream.world.getBlock(at(x * 16, 16, -16));
        if (distance !== 3) expect(block).toBe(distance < 3 ? markerOf(x, -1) : undefined);
      }
      expect(stream.report.chunksLoaded).toBe(stream.world.chunks().length);
    }
  });

  it.each([
    [undefined, 'minecraft:glass'],
    [false, 'minecraft:air'],
  ])('with keepEdited %s has %s where an edit was', async (keepEdited, block) => {
    const stream = await open({ radius: 0, keepEdited });
    await stream.keepAround([inChunk(0)]);
    stream.world.setBlock(inChunk(0), 'glass');
    for (const x of [20, 0]) await stream.keepAround([inChunk(x)]);
    expect(stream.world.getBlock(inChunk(0))).toBe(block);
    expect(loadedXs(stream)).toEqual([0]);
  });

  it('joins old fences as their chunks arrive, which is no edit', async () => {
    const stream = await open(
      { radius: 0 },
      regionFiles(
        chunksFor(
          [
            [15, 0, 0, '85:0'],
            [16, 0, 0, '85:0'],
          ],
          V1_12,
        ),
      ),
    );
    await stream.keepAround([inChunk(0)]);
    expect(stream.world.getBlock(at(15, 0, 0))).toBe(spelled('oak_fence'));
    await stream.keepAround([inChunk(1)]);
    expect(stream.world.getBlock(at(15, 0, 0))).toBe(spelled('oak_fence[east=true]'));
    await stream.keepAround([]);
    expect(loadedXs(stream)).toEqual([]);
  });

  it('reports a damaged chunk once, however often it comes back', async () => {
    const stream = await open({}, regionFiles([{ x: 0, z: 0, nbt: Buffer.from('junk') }]));
    for (const x of [0, 40, 0]) await stream.keepAround([inChunk(x)]);
    expect(stream.report.problems).toMatchObject([{ chunk: { x: 0, z: 0 } }]);
  });

  it('is as tall as the game that last opened the save, and reports a chunk that is taller', async () => {
    const old = Array.from({ length: 9 }, (_, x) => ({ ...chunk(x, 1, [], V1_16), savedAt: 9 }));
    const files = {
      ...regionFiles([...old, chunk(0, 0, [[0, 400, 0, 'stone']])]),
      'level.dat': levelDat({ DataVersion: V1_21 }),
    };
    const stream = await open({}, files);
    await stream.keepAround([inChunk(0)]);
    expect(stream.world).toMatchObject({ minY: -64, height: 384 });
    expect(stream.report).toMatchObject({
      chunksLoaded: 10,
      problems: [{ cause: expect.stringMatching(/cut to fit/) }],
    });
  });

  it('stops when closed, and refuses bad input', async () => {
    await expect(open({ radius: 5000 })).rejects.toThrow(/radius must be from 0 to 1024/);
    const stream = await open({});
    expect(() => stream.keepAround([inChunk(0), at(Number.NaN, 0, 0)])).toThrow(/each point must have finite/);
    const loading = stream.keepAround([inChunk(0)]);
    await stream[Symbol.asyncDispose]();
    await loading;
    expect(stream.world.chunks()).toEqual([]);
    expect(() => stream.keepAround([])).toThrow(/closed/);
  });
});
