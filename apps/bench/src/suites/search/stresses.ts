import { getHeapStatistics } from 'node:v8';
import { mobPreset, type NavigationRequest, plannerMemory } from '@mobwise/nav-core';
import { type Point, VoxelWorld } from '@mobwise/world-core';
import { pick, seededRandom } from '../../random';
import { withinRow } from '../../rows';
import type { BenchContext, Row } from '../../suite';
import { mean, median } from '../../timing';
import { pass, passMicros, pathfinder, warmMicros } from './passes';
import { CLASS_NAMES, requestsFor, type Workload } from './workloads';

const EDITS = 100;

function allRequests({ pairs }: Workload, world: VoxelWorld): NavigationRequest[] {
  return CLASS_NAMES.flatMap((name) => requestsFor(world, pairs, name));
}

function warmMedian(requests: readonly NavigationRequest[], { repeats }: BenchContext): number {
  return median(Array.from({ length: repeats }, () => warmMicros(requests)));
}

const offset = (point: Point, dx: number, dy: number, dz: number): Point => ({
  x: point.x + dx,
  y: point.y + dy,
  z: point.z + dz,
});

interface EditTimes {
  readonly warm: number;
  readonly edited: number;
  /** The pass that follows an edited one: the same harder routes, with nothing to work out again. */
  readonly repeated: number;
}

/** Passes with blocks put down on the last pass's routes before each. The blocks stay, so every edit is a new one. */
async function timeEdits(workload: Workload, context: BenchContext): Promise<EditTimes> {
  const world = await workload.reload();
  const requests = allRequests(workload, world);
  const warm = warmMedian(requests, context);
  const random = seededRandom(context.seed);
  const rounds = Array.from({ length: context.repeats }, () => {
    const places = requests.flatMap((request) => pathfinder.findPath(request).nodes.slice(2, -2));
    for (let edit = 0; edit < EDITS; edit++) world.setBlock(pick(places, random), 'stone');
    return { edited: passMicros(requests), repeated: passMicros(requests) };
  });
  return {
    warm,
    edited: median(rounds.map(({ edited }) => edited)),
    repeated: median(rounds.map(({ repeated }) => repeated)),
  };
}

export async function editRows(workload: Workload, context: BenchContext): Promise<Row[]> {
  // Once on another copy of the world, so that the code which handles edits is compiled.
  await timeEdits(workload, context);
  const { warm, edited, repeated } = await timeEdits(workload, context);
  return [
    withinRow(`${workload.name}, ${EDITS} edits between passes`, 'µs', edited, 'no edits', warm, 2),
    { measure: `${workload.name}, the edited routes again`, value: repeated, unit: 'µs' },
  ];
}

/** The mid pairs, with each goal buried in rock or shut in a room. */
export async function sealedRows(workload: Workload, context: BenchContext): Promise<Row[]> {
  const enclosures = {
    rock: (world: VoxelWorld, goal: Point) => world.fill(offset(goal, -1, -1, -1), offset(goal, 1, 2, 1), 'stone'),
    room: (world: VoxelWorld, goal: Point) => {
      world.fill(offset(goal, -3, -1, -3), offset(goal, 3, 3, 3), 'stone');
      world.fill(offset(goal, -2, 0, -2), offset(goal, 2, 2, 2), 'air');
    },
  };
  const mid = warmMedian(requestsFor(workload.world, workload.pairs, 'mid'), context);
  const rows: Row[] = [];
  for (const [name, enclose] of Object.entries(enclosures)) {
    const world = await workload.reload();
    const apart = (a: Point, b: Point): boolean => Math.max(Math.abs(a.x - b.x), Math.abs(a.z - b.z)) > 8;
    const requests: (NavigationRequest & { goal: Point })[] = [];
    for (const [index, request] of requestsFor(world, workload.pairs, 'mid').entries()) {
      const [start, goal] = workload.pairs.mid[index]!;
      const isLoaded = [-4, 4].every((dx) => [-4, 4].every((dz) => world.isLoaded(offset(goal, dx, 0, dz))));
      if (
        !isLoaded ||
        !requests.every((other) => apart(other.goal, goal) && apart(other.goal, start) && apart(other.start, goal))
      )
        continue;
      enclose(world, goal);
      requests.push({ ...request, goal });
    }
    const results = requests.map((request) => pathfinder.findPath(request));
    const proved = results.filter(({ stop }) => stop === 'FRONTIER_EXHAUSTED').length;
    const misses = results.map(({ nodes }, index) =>
      Math.hypot(nodes.at(-1)!.x - requests[index]!.goal.x, nodes.at(-1)!.z - requests[index]!.goal.z),
    );
    const measure = `${workload.name}, goal sealed in ${name}`;
    rows.push(
      withinRow(measure, 'µs', warmMedian(requests, context), 'mid search', mid, 5),
      {
        measure: `${measure}: proved`,
        value: proved,
        unit: `of ${requests.length}`,
        target: { text: 'all', met: proved === requests.length },
      },
      { measure: `${measure}: route ends from it`, value: mean(misses), unit: 'blocks' },
    );
  }
  return rows;
}

/** The workload's own terrain under a sea, so that a fish has ground to find its way over. */
async function flooded(workload: Workload): Promise<VoxelWorld> {
  const world = await workload.reload();
  const isAir = (state: string): boolean => world.collisionShape(state).length === 0;
  for (const { x, z } of world.chunks()) {
    const sections = world.getChunk(x, z)!;
    world.setChunk(
      x,
      z,
      sections.map((each) => ({ ...each, palette: each.palette.map((state) => (isAir(state) ? 'water' : state)) })),
    );
  }
  return world;
}

/** Time per place expanded, on the mid pairs. */
export async function modeRows(workload: Workload, context: BenchContext): Promise<Row[]> {
  const perNode = (world: VoxelWorld, mob: Partial<NavigationRequest>): number => {
    const requests = requestsFor(world, workload.pairs, 'mid').map((request) => ({ ...request, ...mob }));
    return (1000 * warmMedian(requests, context) * requests.length) / pass(requests);
  };
  const world = await workload.reload();
  const ground = perNode(world, {});
  const mobs = {
    'water (cod)': perNode(await flooded(workload), mobPreset('cod')),
    'flying (parrot)': perNode(world, mobPreset('parrot')),
    'wide (iron golem)': perNode(world, mobPreset('iron_golem')),
    'wall-climbing (cave spider)': perNode(world, mobPreset('cave_spider')),
    'ladders, doors and gaps (player)': perNode(world, mobPreset('player')),
  };
  return Object.entries(mobs).map(([name, time]) =>
    withinRow(`${workload.name}, ${name}`, 'ns a node', time, 'ground', ground, 3),
  );
}

/** Garbage that grows with the places expanded: the same far routes, found with little work and with a lot. */
export function garbageRow(workload: Workload): Row {
  const far = requestsFor(workload.world, workload.pairs, 'far');
  const measure = (heuristicWeight: number): { bytes: number; visited: number } => {
    const requests = far.map((request) => ({ ...request, limits: { ...request.limits, heuristicWeight } }));
    warmMicros(requests);
    const allocated = (): number => {
      globalThis.gc?.();
      const before = getHeapStatistics().used_heap_size;
      pass(requests);
      return getHeapStatistics().used_heap_size - before;
    };
    return { bytes: median(Array.from({ length: 7 }, allocated)), visited: pass(requests) };
  };
  const [light, heavy] = [measure(1.2), measure(0.5)];
  const value = (heavy.bytes - light.bytes) / (heavy.visited - light.visited);
  return {
    measure: `${workload.name}, garbage`,
    value,
    unit: 'bytes a node',
    target: { text: 'under 1', met: value < 1 },
  };
}

/** Ten copies of the world side by side, with the same pairs in each. */
export function scaleRows(workload: Workload, context: BenchContext): Row[] {
  const { minY, height } = workload.world;
  const chunks = workload.world.chunks();
  const width = Math.max(...chunks.map(({ x }) => x)) - Math.min(...chunks.map(({ x }) => x)) + 2;
  const large = new VoxelWorld({ minY, height, missingChunks: 'unloaded' });
  for (const { x, z } of chunks) {
    const sections = workload.world.getChunk(x, z)!;
    for (let copy = 0; copy < 10; copy++) large.setChunk(x + copy * width, z, sections);
  }
  const one = allRequests(workload, workload.world);
  const ten = Array.from({ length: 10 }, (_, copy) => copy * width * 16).flatMap((dx) =>
    one.map((request) => ({
      ...request,
      world: large,
      start: offset(request.start, dx, 0, 0),
      goal: offset(request.goal as Point, dx, 0, 0),
    })),
  );
  const row = withinRow(
    `${workload.name}, ten times the world`,
    'µs',
    warmMedian(ten, context),
    'one world',
    warmMedian(one, context),
    1.5,
  );
  const { bytes, capBytes } = plannerMemory(large);
  const memory = { value: bytes / 2 ** 20, unit: 'MiB', baseline: { name: 'cap', value: capBytes / 2 ** 20 } };
  return [
    row,
    { measure: `${row.measure}: memo`, ...memory, target: { text: 'under the cap', met: bytes <= capBytes } },
  ];
}
