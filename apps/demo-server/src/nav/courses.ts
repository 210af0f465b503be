import { Influences, MobTraversalProfile, type Terraform } from '@mobwise/nav-core';
import type { ControllerOptions } from '@mobwise/nav-system';
import { deriveMob, vanillaMob } from '../config/mob-types';
import type { MobType } from '../core/mob-type';
import type { Cell, Site } from '../town/site';
import { STAGE } from './stage';

/** A mob that shuttles between two cells of the stage. */
export interface Part {
  readonly name: string;
  readonly kind: MobType;
  readonly from: Cell;
  readonly to: Cell;
  readonly controller?: (site: Site) => ControllerOptions;
}

/** Scenery that calls for one ability, and the mobs that try it. */
export interface Course {
  readonly summary: string;
  scenery(site: Site): void;
  readonly parts: readonly Part[];
}

const ZOMBIE = vanillaMob('zombie');
const HEDGE = 'oak_leaves[persistent=true]';
/** Courses that compare two mobs give each a lane, this far either side of the middle. */
const LANE = 4;
const END = STAGE.x - 2;

function lanes(able: Pick<Part, 'name' | 'kind' | 'controller'>, unable: string, startY = 0, goalY = 0): Part[] {
  return [
    { ...able, from: [-END, startY, LANE], to: [END, goalY, LANE] },
    { name: unable, kind: ZOMBIE, from: [-END, startY, -LANE], to: [END, goalY, -LANE] },
  ];
}

const walk: Course = {
  summary: 'A zombie finds its way through a maze, over slabs, stairs and a ledge',
  scenery(site) {
    for (const [index, x] of [-8, -4, 0, 4, 8].entries()) {
      const side = index % 2 === 0 ? 1 : -1;
      site.fill([x, 0, side * (STAGE.z + 1)], [x, index === 0 ? 1 : 2, -side * (STAGE.z - 3)], HEDGE);
    }
    site.fill([-7, 0, 0], [-5, 0, 1], 'stone_brick_slab');
    site.fill([-3, 0, -1], [-1, 0, 1], 'stone_bricks');
    site.fill([1, 0, -1], [3, 0, -1], 'stone_brick_stairs[facing=south]');
    site.fill([1, 0, 0], [3, 0, 0], 'stone_bricks');
    site.fill([1, 0, 1], [3, 0, 1], 'stone_brick_stairs[facing=north]');
    site.fence([5, 0, 0], [6, 0, 0], 'oak_fence');
  },
  parts: [{ name: 'Zombie', kind: ZOMBIE, from: [-END, 0, 5], to: [END, 0, 5] }],
};

const jump: Course = {
  summary: 'Two zombies come to a gap, and one can jump it',
  scenery(site) {
    // Four blocks up, which is one more than a zombie will drop.
    for (const z of [-LANE, LANE]) {
      for (const [west, east] of [
        [-END - 1, -4],
        [-2, 2],
        [5, END + 1],
      ] as const) {
        site.fill([west, 0, z - 1], [east, 3, z + 1], 'stone_bricks');
      }
    }
  },
  parts: lanes({ name: 'Jumper', kind: deriveMob('zombie', ZOMBIE, { jumpGap: 2 }) }, 'Cannot jump', 4, 4),
};

const doors: Course = {
  summary: 'Two zombies come to a door, and one can open it and shuts it behind',
  scenery(site) {
    site.fence([-STAGE.x, 0, 0], [STAGE.x, 0, 0], 'dark_oak_fence');
    site.fill([-3, 0, -STAGE.z - 1], [-3, 2, STAGE.z + 1], 'bricks');
    site.fence([4, 0, -STAGE.z], [4, 0, STAGE.z], 'oak_fence');
    for (const z of [-LANE, LANE]) {
      site.door([-3, 0, z], 'oak_door', 'east');
      site.set([4, 0, z], 'oak_fence_gate[facing=east]');
    }
  },
  parts: lanes(
    {
      name: 'Door opener',
      kind: deriveMob('zombie', ZOMBIE, { openDoors: true }),
      controller: () => ({ closeDoors: true }),
    },
    'Cannot open doors',
  ),
};

const climb: Course = {
  summary: 'Two zombies come to a ladder, and one can climb it',
  scenery(site) {
    site.fence([-STAGE.x, 0, 0], [STAGE.x, 0, 0], 'dark_oak_fence');
    for (const z of [-LANE, LANE]) {
      site.fill([3, 0, z - 1], [END + 1, 5, z + 1], 'stone_bricks');
      site.fill([2, 0, z], [2, 5, z], 'ladder[facing=west]');
    }
  },
  parts: lanes({ name: 'Climber', kind: deriveMob('zombie', ZOMBIE, { climb: true }) }, 'Cannot climb', 0, 6),
};

const swim: Course = {
  summary: 'A cod swims over one sunken wall and under the next',
  scenery(site) {
    site.walls([-STAGE.x, 0, -3], [STAGE.x, 4, 3], 'glass');
    site.fill([1 - STAGE.x, 0, -2], [STAGE.x - 1, 4, 2], 'water');
    site.fill([-4, 0, -2], [-4, 2, 2], 'prismarine');
    site.fill([4, 2, -2], [4, 4, 2], 'prismarine');
  },
  parts: [{ name: 'Cod', kind: vanillaMob('cod'), from: [-END, 0, 0], to: [END, 3, 0] }],
};

const fly: Course = {
  summary: 'A bee flies over one wall and through a hole in the next, which stop a zombie',
  scenery(site) {
    site.fill([-4, 0, -STAGE.z - 1], [-4, 3, STAGE.z + 1], 'mossy_stone_bricks');
    site.fill([4, 0, -STAGE.z - 1], [4, 8, STAGE.z + 1], 'stone_bricks');
    site.fill([4, 3, 1], [4, 4, 2], 'air');
  },
  parts: lanes({ name: 'Bee', kind: vanillaMob('bee') }, 'Cannot fly'),
};

/** Keeps a mob that edits to its own lane, and off the stage itself. */
function editingLane(site: Site, terraform: Terraform): ControllerOptions {
  const lane = { from: site.toWorld([-STAGE.x, 0, 1]), to: site.toWorld([STAGE.x, STAGE.height - 1, STAGE.z]) };
  return { terraform, influences: [Influences.allowedAreas([lane])] };
}

const dig: Course = {
  summary: 'Two zombies come to walls. One has tools, and digs where no water and no sand can follow',
  scenery(site) {
    const [north, south] = [-STAGE.z - 1, STAGE.z + 1];
    site.fence([-STAGE.x, 0, 0], [STAGE.x, 0, 0], 'dark_oak_fence');
    site.fill([-6, 0, north], [-5, 3, south], 'dirt');
    site.fill([-6, 2, 1], [-5, 3, LANE + 1], 'sand');
    site.fill([-1, 0, north], [1, 3, south], 'stone');
    site.fill([-1, 0, LANE + 1], [1, 3, south], 'glass');
    site.fill([0, 0, LANE + 2], [0, 3, STAGE.z], 'water');
    site.fill([6, 0, north], [STAGE.x + 1, 2, south], 'stone');
  },
  parts: lanes(
    {
      name: 'Digger',
      kind: ZOMBIE,
      controller: (site) =>
        editingLane(site, {
          dig: { tools: ['iron_pickaxe'], protect: ['glass', 'sand', 'birch_planks', 'dark_oak_fence'] },
        }),
    },
    'Cannot dig',
    0,
    3,
  ),
};

const bridge: Course = {
  summary: 'Two zombies come to a gap and a cliff. One has blocks, and builds a bridge and a tower',
  scenery(site) {
    for (const z of [-LANE, LANE]) {
      site.fill([-END - 1, 0, z - 1], [-6, 3, z + 1], 'stone_bricks');
      site.fill([1, 0, z - 1], [6, 3, z + 1], 'stone_bricks');
      site.fill([7, 0, z - 1], [END + 1, 6, z + 1], 'stone_bricks');
    }
  },
  parts: lanes(
    {
      name: 'Builder',
      kind: ZOMBIE,
      controller: (site) => editingLane(site, { place: { count: 12, block: 'red_terracotta' } }),
    },
    'No blocks',
    4,
    7,
  ),
};

const custom: Course = {
  summary: 'A zombie with its own rules: pink wool is a hazard, blue wool is dear, and the red zone is forbidden',
  scenery(site) {
    site.fill([-7, -1, -3], [-6, -1, STAGE.z], 'pink_wool');
    site.fill([-1, -1, -STAGE.z], [1, -1, 3], 'red_wool');
    site.fill([5, -1, -2], [7, -1, STAGE.z], 'light_blue_wool');
  },
  parts: [
    {
      name: 'Own rules',
      kind: ZOMBIE,
      from: [-END, 0, 1],
      to: [END, 0, 1],
      controller: (site) => ({
        profile: MobTraversalProfile.derive(ZOMBIE.traversal.profile, { blockTerrain: { pink_wool: 'DAMAGING' } }),
        influences: [
          Influences.zone(site.toWorld([-1, 0, -STAGE.z]), site.toWorld([1, 1, 3])),
          Influences.zone(site.toWorld([5, 0, -2]), site.toWorld([7, 1, STAGE.z]), 8),
        ],
      }),
    },
    { name: 'Default rules', kind: ZOMBIE, from: [-END, 0, -1], to: [END, 0, -1] },
  ],
};

export const COURSES = { walk, jump, doors, climb, swim, fly, dig, bridge, custom } as const;
