import { setImmediate } from 'node:timers/promises';
import { Body } from '@mobwise/mob-physics';
import type { NavigationController, NavigationSystem } from '@mobwise/nav-system';
import { type Point, SeededRandom, VoxelWorld } from '@mobwise/world-core';
import { MOBS } from './mobs';

/** Islands along each side of the sea, and blocks from one to the next. */
const ISLANDS = 4;
const SPACING = 9;
const CROWD = 24;
const KINDS = ['zombie', 'husk', 'player', 'guard', 'skeleton', 'vindicator', 'athlete', 'chicken', 'wolf'];
const FLOORS = ['stone', 'stone', 'ice', 'blue_ice', 'dirt_path'];
const TICKS = 1200;
/** The most ticks for which a search's answer is held back. */
const MAX_DELAY = 12;
/** No edit is made this near to a mob, in blocks. It always has time to stop, so every fall is its own doing. */
const EDIT_DISTANCE = 6;

export interface CrowdRun {
  readonly falls: string[];
  readonly jumps: number;
  readonly edits: number;
  readonly arrivals: number;
}

interface Member {
  readonly kind: string;
  readonly body: Body;
  readonly controller: NavigationController;
}

/** Islands in a sea of lava, joined by bridges one block wide: straight or diagonal, whole or with a gap, some of ice. */
class Archipelago {
  readonly world = new VoxelWorld();
  readonly bridges: Point[] = [];

  constructor(private readonly random: SeededRandom) {
    const far = ISLANDS * SPACING;
    this.world.fill({ x: -SPACING, y: -2, z: -SPACING }, { x: far, y: -2, z: far }, 'stone');
    this.world.fill({ x: -SPACING, y: -1, z: -SPACING }, { x: far, y: -1, z: far }, 'lava');
    for (let x = 0; x < far; x += SPACING) {
      for (let z = 0; z < far; z += SPACING) {
        this.world.fill({ x: x - 1, y: -1, z: z - 1 }, { x: x + 1, y: -1, z: z + 1 }, random.pick(FLOORS));
        if (x + SPACING < far) this.bridge(x, z, 1, 0);
        if (z + SPACING < far) this.bridge(x, z, 0, 1);
        if (Math.max(x, z) + SPACING < far && random.chance(0.4)) this.bridge(x, z, 1, 1);
      }
    }
  }

  anyIsland(): Point {
    const [x, z] = [0, 0].map(() => this.random.int(0, ISLANDS - 1) * SPACING + this.random.int(-1, 1) + 0.5);
    return { x: x!, y: 0, z: z! };
  }

  private bridge(x: number, z: number, dx: number, dz: number): void {
    const { random, world } = this;
    const floor = random.pick(FLOORS);
    const [gapStart, gapWidth] = [random.int(2, 5), dx === dz ? 0 : random.int(0, 3)];
    const cover = random.pick(['air', 'air', 'air', 'white_carpet', 'snow[layers=2]']);
    for (let step = 2; step < SPACING - 1; step++) {
      const cell = { x: x + step * dx, y: -1, z: z + step * dz };
      if (step >= gapStart && step < gapStart + gapWidth) continue;
      world.setBlock(cell, floor);
      if (floor === 'stone' && random.chance(0.7)) world.setBlock({ ...cell, y: 0 }, cover);
      this.bridges.push(cell);
    }
  }
}

/** Breaks, mends or blocks a bridge. Returns false if a mob was too near. */
function edit({ world, bridges }: Archipelago, crowd: readonly Member[], random: SeededRandom): boolean {
  const cell = random.pick(bridges);
  const isNear = ({ body: { position } }: Member): boolean =>
    Math.hypot(position.x - cell.x - 0.5, position.z - cell.z - 0.5) < EDIT_DISTANCE;
  if (crowd.some(isNear)) return false;
  world.setBlock(cell, random.pick(['lava', 'stone', 'stone', 'ice']));
  world.fill({ ...cell, y: 0 }, { ...cell, y: 1 }, random.chance(0.15) ? 'stone' : 'air');
  return true;
}

async function answerSearches(navigation: NavigationSystem): Promise<void> {
  do await setImmediate();
  while (navigation.metricsSnapshot().searches.inFlight > 0);
  await setImmediate();
}

/** Sends a crowd to and fro over the bridges, with goals that change, answers that come late, and edits. */
export async function runLavaCrowd(navigation: NavigationSystem, seed: number): Promise<CrowdRun> {
  const random = new SeededRandom(seed);
  const sea = new Archipelago(random);
  const run = { falls: [] as string[], jumps: 0, edits: 0, arrivals: 0 };
  // Two goals, so that crowds meet head-on.
  const goals = [sea.anyIsland(), sea.anyIsland()];
  let crowd = Array.from({ length: CROWD }, (_, index): Member => {
    const kind = random.pick(KINDS);
    const mob = MOBS[kind]!;
    const speed = mob.speedAttribute === undefined ? mob.speed : undefined;
    const body = new Body({ ...mob, world: sea.world, position: sea.anyIsland(), speed });
    const controller = navigation.controller(body, { profile: mob.profile, capabilities: mob.capabilities });
    let reached: unknown;
    controller.on('completed', () => {
      if (reached !== goals[index % 2]) run.arrivals++;
      reached = goals[index % 2];
    });
    return { kind, body, controller };
  });
  for (let tick = 0, answerAt = 0; tick < TICKS; tick++) {
    if (random.chance(1 / 80)) goals[random.int(0, 1)] = sea.anyIsland();
    if (random.chance(1 / 5) && edit(sea, crowd, random)) run.edits++;
    crowd = crowd.filter(({ kind, body, controller }, index) => {
      controller.moveTo(goals[index % 2]!);
      controller.tick();
      if (body.onGround && body.steering.jump) run.jumps++;
      body.tick();
      if (!body.inLava) return true;
      run.falls.push(`a ${kind} fell at tick ${tick} of seed ${seed}`);
      controller.close();
      return false;
    });
    if (tick < answerAt) continue;
    await answerSearches(navigation);
    answerAt = tick + random.int(1, MAX_DELAY);
  }
  for (const { controller } of crowd) controller.close();
  sea.world.close();
  return run;
}
