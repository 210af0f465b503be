import { type Course, END, SIDES } from './course';

/** A kind of course whose only safe way through needs one move. Real worlds have too few of these to draw from. */
export interface Obstacle {
  /** Names in `MOBS`. */
  readonly mobs: readonly string[];
  build(course: Course): void;
}

const DIVERS = ['player', 'athlete'];
const ABLE = ['player', 'guard', 'skeleton', 'vindicator'];
const WIDE = [-2, 2] as const;

/** A cliff at x 14, with the hall over it as high as the one before it. */
function cliff(course: Course, height: number, isDescent: boolean): void {
  course.hall([0, END], height, WIDE, 8);
  course.hall(isDescent ? [14, END] : [0, 13], 0, WIDE, height);
  course[isDescent ? 'startY' : 'goalY'] = height;
}

function waterfall(course: Course, isDescent: boolean): void {
  const height = course.random.int(4, 14);
  const z = course.random.int(-2, 2);
  const [source, fall] = isDescent ? [13, 14] : [14, 13];
  cliff(course, height, isDescent);
  course.fill(source, height - 1, z, 'water');
  course.fill(fall, height - 1, z, 'water[level=1]');
  course.fill(fall, [0, height - 2], z, 'water[level=8]');
  course.fill(fall, -1, z, 'water');
}

/** Two floors with a pit of lava between them. Returns the x of the far side. */
function gap(course: Course, width: number, headroom: number): number {
  course.hall([0, END], 0, 0, headroom);
  course.hall([14, 13 + width], -6, 0, 6);
  course.fill([14, 13 + width], -6, 0, 'lava');
  return 14 + width;
}

export const OBSTACLES: Readonly<Record<string, Obstacle>> = {
  'a dive': {
    mobs: DIVERS,
    build(course) {
      const { random } = course;
      const [end, depth, side] = [random.int(7, 18), random.int(2, 4), random.int(0, 2)];
      course.hall([0, 4], 0, WIDE);
      course.hall([end, END], 0, WIDE);
      course.fill([4, end], [-depth, 1 - depth], [side, side + random.int(0, 2)], random.pick(['water', 'seagrass']));
      for (const x of [4, end]) course.fill(x, [-depth, -1], [0, 2], 'water');
    },
  },
  'a deep drop into water': {
    mobs: DIVERS,
    build(course) {
      const { random } = course;
      const z = random.int(-2, 2);
      cliff(course, random.int(7, 38), true);
      course.fill([14, 14 + random.int(0, 2)], [-random.int(1, 12), -1], [z, random.int(z, 2)], 'water');
    },
  },
  'a waterfall, up': { mobs: DIVERS, build: (course) => waterfall(course, false) },
  'a waterfall, down': { mobs: DIVERS, build: (course) => waterfall(course, true) },
  'a bubble lift': {
    mobs: DIVERS,
    build(course) {
      const height = course.random.int(5, 30);
      course.hall([0, 11], 0, WIDE);
      course.hall([13, END], height, WIDE, course.random.int(3, 9));
      course.fill(12, [0, 1], 0, 'oak_wall_sign[facing=south]');
      course.fill(13, [0, height - 1], 0, 'bubble_column[drag=false]');
      course.fill(13, -1, 0, 'soul_sand');
      course.goalY = height;
    },
  },
  'a whirlpool to swim round': {
    mobs: ['player', 'villager', 'cow', 'guard'],
    build(course) {
      const { random } = course;
      const [x, z] = [
        [11, random.int(11, 15)],
        [-random.int(0, 3), random.int(0, 3)],
      ] as const;
      course.hall([0, END], 0, [-5, 5]);
      course.fill([8, 18], [-5, -1], [-5, 5], 'water');
      course.fill(x, [-5, -1], z, 'bubble_column[drag=true]');
      course.fill(x, -6, z, 'magma_block');
    },
  },
  'a ladder or vine from water': {
    mobs: ['player', 'guard', 'vindicator'],
    build(course) {
      const { random } = course;
      const height = random.int(3, 8);
      cliff(course, height, false);
      course.fill([random.int(9, 11), 13], [-random.int(1, 4), -1], WIDE, 'water');
      course.fill(13, [0, height - 1], random.int(-2, 2), random.pick(['ladder[facing=west]', 'vine[east=true]']));
    },
  },
  'an open leaf to shut': {
    mobs: ['player', 'guard'],
    build(course) {
      const { random } = course;
      const facing = random.pick(['east', 'west']);
      const isDoor = random.chance(0.5);
      course.hall([0, END], 0, 0, 2);
      if (isDoor)
        course.door(
          14,
          0,
          `oak_door[open=true,facing=${random.pick(['north', 'south'])},hinge=${random.pick(['left', 'right'])}]`,
        );
      else course.fill(14, 0, 0, `oak_trapdoor[open=true,facing=${facing}]`);
      // A guard is too tall to stand on the shut trapdoor under a roof two high.
      if (!isDoor) course.fill([13, 15], 2, 0, 'stone_slab[type=top]');
    },
  },
  'a hatch on any hinge': {
    mobs: ABLE,
    build(course) {
      const { random } = course;
      const height = random.int(4, 8);
      const isDescent = random.chance(0.3);
      course.hall(isDescent ? [14, END] : [0, 14], 0, [0, 2], height - 1);
      course.hall([0, END], height, WIDE);
      course.fill(14, [0, height - 2], 0, 'ladder[facing=south]');
      course.fill(
        14,
        height - 1,
        0,
        `oak_trapdoor[facing=${random.pick(SIDES)},half=${random.pick(['top', 'bottom'])}]`,
      );
      course[isDescent ? 'startY' : 'goalY'] = height;
    },
  },
  'an iron door with a plate': {
    mobs: [...ABLE, 'villager'],
    build(course) {
      const { random } = course;
      const z = random.int(-2, 2);
      course.hall([0, 13], 0, WIDE);
      course.hall([15, END], 0, WIDE);
      course.door(14, z, `iron_door[facing=${random.pick(['east', 'west'])},hinge=${random.pick(['left', 'right'])}]`);
      for (const x of random.pick([[13], [13, 15]])) course.fill(x, 0, z, 'stone_pressure_plate');
    },
  },
  'a drop beside stalagmites or crops': {
    mobs: ['zombie', 'husk', 'villager', 'player', 'cow'],
    build(course) {
      const { random } = course;
      const z = [-2, random.int(0, 1)] as const;
      const isFarm = random.chance(0.5);
      cliff(course, isFarm ? random.int(1, 2) : 3, true);
      if (isFarm) course.fill([random.int(14, 15), 18], -1, z, 'farmland');
      else course.fill([14, random.int(14, 15)], 0, z, 'pointed_dripstone[thickness=tip,vertical_direction=up]');
    },
  },
  'a fire to go round': {
    mobs: ['player', 'villager', 'cow'],
    build(course) {
      const { random } = course;
      const z = [-6, random.int(0, 5)] as const;
      course.hall([0, END], 0, [-6, 6]);
      if (random.chance(0.5)) course.fill([14, random.int(14, 16)], 0, z, 'fire');
      else course.fill([14, random.int(14, 16)], -1, z, 'magma_block');
    },
  },
  'an off-centre way': {
    mobs: ['zombie', 'husk', 'villager', 'player'],
    build(course) {
      const { random } = course;
      course.hall([0, END], 0, [0, 1]);
      for (const x of [random.int(5, 10), random.int(14, 22)])
        course.fill(x, [0, 3], [0, 1], random.pick(['end_rod[facing=up]', 'iron_chain', 'oak_fence', 'iron_bars']));
    },
  },
  'a jump to a higher floor': {
    mobs: ['player', 'guard', 'skeleton', 'wolf'],
    build(course) {
      const floor = course.random.pick(['stone', 'stone_slab', 'dirt_path']);
      course.fill([gap(course, course.random.int(1, 2), 5), END], 0, 0, floor);
      course.goalY = 1;
    },
  },
  'a jump under a low roof': {
    mobs: ['player', 'guard'],
    build: (course) => void gap(course, 1, course.random.int(2, 3)),
  },
  'a jump from carpet or snow': {
    mobs: ['player', 'guard', 'athlete', 'wolf'],
    build(course) {
      const { random } = course;
      gap(course, random.int(1, 2), 5);
      course.fill([1, random.int(12, 13)], 0, 0, random.pick(['white_carpet', 'snow[layers=2]', 'snow[layers=3]']));
    },
  },
};
