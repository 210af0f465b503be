import { once } from 'node:events';
import { mkdirSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { generateTown } from '@mobwise/demo-server';
import { loadAnvil } from '@mobwise/world-adapters';
import { boxCollides, type VoxelWorld } from '@mobwise/world-core';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { describeShared, sharedPath } from '../../../tools/testing/shared';
import { connect, launch, PATIENCE } from './support/command-line';
import { flatSave, scratch } from './support/demo';

/** Narrower than a guard by the rounding of the protocol's positions. */
const SHOWN_BOX = { width: 0.56, height: 1.9 };

async function expectPatrolsAndChases(world: VoxelWorld, ...args: string[]) {
  const demo = launch(...args, '--port', '0');
  const { messages } = await connect(await demo.url());
  const states = () => messages.filter(({ type }) => type === 'state');
  const guardsOf = (state) => state.entities.filter(({ type }) => type === 'guard');
  const isChase = (state) => guardsOf(state).some(({ activity }) => activity === 'chase');
  await vi.waitUntil(() => states().length > 60 && states().some(isChase), PATIENCE);

  expect(messages[0]).toMatchObject({ type: 'hello', protocol: 1 });
  expect(states().find(isChase).tick).toBeLessThan(600);
  const frames = states().map(guardsOf);
  const walked = frames[0].filter((start, index) =>
    frames.some(
      (frame) =>
        frame[index].activity === 'patrol' && Math.hypot(frame[index].x - start.x, frame[index].z - start.z) > 2,
    ),
  );
  expect(walked.length).toBeGreaterThanOrEqual(12);
  // This copy of the world has its doors shut, which the guards have opened.
  const isInDoorway = (at) =>
    [-0.3, 0.3].some((dx) =>
      [-0.3, 0.3].some((dz) => /door|gate/.test(world.getBlock({ x: at.x + dx, y: at.y + 0.2, z: at.z + dz })!)),
    );
  expect(
    frames.flat().filter((at) => boxCollides(world, { ...at, y: at.y + 0.02 }, SHOWN_BOX) && !isInDoorway(at)),
  ).toEqual([]);

  demo.child.kill('SIGINT');
  expect(await demo.exit).toBe(0);
  expect(demo.output.stderr).not.toMatch(/Error|\n\s+at /);
}

describe('mobwise-demo', () => {
  it('with no argument, shows guards patrolling and chasing in the town, and stops on Ctrl-C', () =>
    expectPatrolsAndChases(generateTown().world));

  it('takes commands from the terminal, and carries on when its input ends', async () => {
    const demo = launch(await flatSave(), '--port', '0', '--guards', '2', '--seed', '-5');
    const url = await demo.url();
    demo.child.stdin.end('/nav help\r\n\nnav dance\n/nav shed\n');
    await vi.waitFor(() => expect(demo.output.stdout).toContain('Retried'), PATIENCE);
    expect(demo.output.stdout).toContain('/nav crowd <n>');
    expect(demo.output.stdout).toContain('Unknown command "nav dance"');
    expect(demo.output.stdout.match(/: yes\./g)).toHaveLength(5);
    expect(await (await fetch(`${url}/metrics`)).text()).toMatch(/^mobwise_\w+{.*rejected.*} [1-9]/m);
  });

  it('stops cleanly on Ctrl-C while it is loading', async () => {
    const demo = launch('--port', '0', '--seed', '77');
    await vi.waitFor(() => expect(demo.output.stderr).toContain('Building the town'), PATIENCE);
    demo.child.kill('SIGINT');
    expect(await demo.exit).toBe(0);
    expect(demo.output.stdout).toBe('');
  });

  it('prints its help', async () => {
    const demo = launch('--help');
    expect(await demo.exit).toBe(0);
    expect(demo.output.stdout).toContain('--dimension');
  });

  async function expectOneLine(args: string[], cause: RegExp) {
    const demo = launch(...args);
    expect(await demo.exit).toBe(1);
    expect(demo.output.stderr).toMatch(/^mobwise-demo: .*\n$/);
    expect(demo.output.stderr).toMatch(cause);
  }

  it.each([
    ['a missing folder', [join(scratch, 'no\nwhere'), '--port', '0'], /no\\x0awhere/],
    ['an unknown option', ['--gaurds', '3'], /Unknown option --gaurds/],
    ['a bad count', ['--guards', '-1'], /--guards must be a whole number from 0/],
    ['a missing value', ['--port', '--guards', '3'], /--port needs a value/],
  ])('answers %s with one line', (_, args, cause) => expectOneLine(args, cause));

  it('answers a folder with no regions with one line', () => {
    mkdirSync(join(scratch, 'empty'));
    return expectOneLine([join(scratch, 'empty'), '--port', '0'], /region/);
  });

  it('answers a busy port with one line', async () => {
    const taken = createServer().listen(0, '127.0.0.1');
    onTestFinished(() => void taken.close());
    await once(taken, 'listening');
    await expectOneLine(['--port', `${taken.address().port}`], /already in use/);
  });
});

describeShared('mobwise-demo on a real save', () => {
  it('shows guards patrolling and chasing', async () => {
    const path = sharedPath('data/anvil/1.18.2-village-bontech');
    await expectPatrolsAndChases((await loadAnvil(path)).world, path);
  });
});
