import { startServer } from '@mobwise/demo-server';
import { beforeAll, describe, expect, it } from 'vitest';
import { flatSave, manualServer, ofType, run, scratchFile } from './support/demo';

const CONFIG = {
  version: 1,
  mobs: { géant: { like: 'iron_golem', speed: 0.3, sight: 0 } },
  posts: { gate: [4, 64, 4], well: { x: 24, y: 66, z: 4 } },
  guards: [
    { name: 'Ada', mob: 'géant', posts: ['gate', 'well'] },
    { mob: 'bee', count: 2 },
  ],
};
const TEXT = JSON.stringify(CONFIG, null, 2);

let world: string;
beforeAll(async () => {
  world = await flatSave({
    chunks: 2,
    build: (save) => save.fill({ x: 20, y: 64, z: 20 }, { x: 22, y: 70, z: 22 }, 'stone'),
  });
});

describe('the config file', () => {
  it('sets the guards, their kinds and their posts', async () => {
    const server = await manualServer({ world, config: scratchFile(TEXT) });
    const guards = ofType(server, 'guard');
    expect(guards.map(({ name, box }) => `${name} ${box.width}`)).toEqual(['Ada 1.4', 'Guard 1 0.55', 'Guard 2 0.55']);
    for (const x of [24.5, 4.5]) {
      expect(await run(server, 200, () => Math.hypot(guards[0].position.x - x, guards[0].position.z - 4.5) < 1.5)).toBe(
        true,
      );
    }
  });

  it.each([1, 7])('gives way to a count of %i on the command line', async (guards) => {
    const found = ofType(await manualServer({ world, guards, config: scratchFile(TEXT) }), 'guard');
    expect(found).toHaveLength(guards);
    expect(found[0].name).toBe('Ada');
  });

  it.each([
    ['a byte-order mark and CRLF', `\uFEFF${TEXT.replaceAll('\n', '\r\n')}`],
    ['UTF-16', Buffer.from(`\uFEFF${TEXT}`, 'utf16le')],
    ['big-endian UTF-16', Buffer.from(`\uFEFF${TEXT}`, 'utf16le').swap16()],
    ['a replacement character of its own', `// caf\uFFFD\n${TEXT}`],
    ['a comment and a trailing comma', `// the watch\n${TEXT.replace(/\n}$/, ',\n}')}`],
  ])('may have %s', async (_, content) => {
    expect(ofType(await manualServer({ world, config: scratchFile(content) }), 'guard')).toHaveLength(3);
  });

  const changed = (change) => JSON.stringify({ ...CONFIG, ...change });
  it.each([
    ['', 'line 1, column 1: not valid JSON'],
    ['{\r\n  "mobs": {}\r\n  "posts": {}\r\n}', 'line 3, column 3: not valid JSON (comma expected)'],
    ['{"posts": {"a": [0, 0, 0], "a": [1, 1, 1]}}', 'line 1, column 28: "a" is given twice'],
    [Buffer.from(TEXT, 'latin1'), 'it is not UTF-8'],
    [changed({ version: 2, wards: [] }), 'version: is 2, and this release reads version 1'],
    ['[]', 'the top level: '],
    ['['.repeat(100_000), 'it is nested too deeply'],
    [changed({ gaurds: [] }), 'gaurds: there is no such field'],
    [changed({ mobs: { géant: { speed: 9 } } }), 'mobs["géant"].speed: '],
    [changed({ posts: { gate: [1, 2] } }), 'posts.gate: expected three numbers'],
    [changed({ guards: [{ count: 1.5 }] }), 'guards[0].count: '],
    [changed({ guards: [{ count: 9000 }, { count: 9000 }] }), 'guards: the counts add up to 18000'],
    [changed({ guards: [{ mob: 'constructor' }] }), 'guards[0].mob: "constructor" is neither'],
    [changed({ guards: [{ posts: ['gate', 'tower'] }] }), 'guards[0].posts[1]: "posts" has none called "tower"'],
    [changed({ guards: undefined }), 'guards: is missing'],
    [changed({ guards: [{ mob: 'cod' }] }), 'guards[0]: found nowhere for a cod to patrol'],
    [changed({ posts: { gate: [4, 64, 4], well: [900, 64, 4] } }), 'posts.well: lies outside the chunks'],
    [
      changed({ posts: { gate: [4, 64, 4], well: [21, 71, 21] } }),
      'guards[0].posts: a géant cannot get from posts.gate to posts.well',
    ],
  ])('names the file and the fault, case %#', async (content, message) => {
    const config = scratchFile(content);
    await expect(startServer({ world, config, parallelism: 0 })).rejects.toThrow(`${config}: ${message}`);
  });
});
