import { type Point, type SeededRandom, VoxelWorld } from '@mobwise/world-core';

type Range = number | readonly [from: number, to: number];

export const SIDES = ['north', 'east', 'south', 'west'] as const;
/** The x of a course's goal. Its start is at 0. */
export const END = 27;

const ends = (range: Range): readonly [number, number] => (typeof range === 'number' ? [range, range] : range);

/** A course cut into rock. It is written as if it ran east, and laid in a random facing at a random place. */
export class Course {
  readonly world: VoxelWorld = new VoxelWorld();
  /** The height of the floor at each end. */
  startY = 0;
  goalY = 0;
  private readonly quarters: number;
  private readonly origin: Point;

  constructor(readonly random: SeededRandom) {
    this.quarters = random.int(0, 3);
    this.origin = { x: random.int(-4000, 4000), y: random.int(20, 120), z: random.int(-4000, 4000) };
    this.fill([-1, END + 1], [-14, 48], [-7, 7], 'stone');
  }

  get start(): Point {
    return this.centreOf(0, this.startY, 0);
  }

  get goal(): Point {
    return this.centreOf(END, this.goalY, 0);
  }

  fill(x: Range, y: Range, z: Range, state: string): void {
    const [[x0, x1], [y0, y1], [z0, z1]] = [ends(x), ends(y), ends(z)];
    const turned = state.replace(
      /\b(north|east|south|west)\b/g,
      (side) => SIDES[(SIDES.indexOf(side as 'east') + this.quarters) % 4]!,
    );
    this.world.fill(this.centreOf(x0, y0, z0), this.centreOf(x1, y1, z1), turned);
  }

  /** Cuts a hall of this height, with its floor at `y`. */
  hall(x: Range, y: number, z: Range, height = 4): void {
    this.fill(x, [y, y + height - 1], z, 'air');
  }

  door(x: number, z: number, state: string): void {
    this.fill(x, 0, z, state.replace('[', '[half=lower,'));
    this.fill(x, 1, z, state.replace('[', '[half=upper,'));
  }

  private centreOf(x: number, y: number, z: number): Point {
    let [east, south] = [x + 0.5, z + 0.5];
    for (let turn = 0; turn < this.quarters; turn++) [east, south] = [-south, east];
    return { x: this.origin.x + east, y: this.origin.y + y, z: this.origin.z + south };
  }
}
