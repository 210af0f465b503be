import { type BoundingBox, boxCollides, type Point, type Section, type VoxelWorld } from '@mobwise/world-core';
import { pick } from '../../random';

/** Blocks round which routes are hard. A third of the pairs start near one. */
const FEATURES = /_door|ladder|vine|scaffolding|_gate|trapdoor|_stairs|_fence|_pane|ice|lily_pad|soul_sand/;
const FEATURES_PER_SECTION = 4;
const WATER = /^minecraft:water\[/;
const FLOWING = /^minecraft:water\[level=[1-9]/;
const HURTS = /lava|fire|magma|berry_bush|powder_snow|cactus/;
const TRIES = 12;

/** Draws places where a mob could be, on the surface and under it. */
export class Places {
  private readonly chunks: readonly { x: number; z: number }[];
  private readonly features: Point[] = [];
  private readonly waters: Point[] = [];
  private readonly heights = new Map<string, [bottom: number, top: number]>();

  constructor(
    private readonly world: VoxelWorld,
    private readonly random: () => number,
  ) {
    this.chunks = world.chunks().sort((a, b) => a.x - b.x || a.z - b.z);
    for (const { x, z } of this.chunks) this.survey(x, z);
  }

  anywhere(box: BoundingBox, inWater: boolean): Point | undefined {
    const { random, features, waters } = this;
    if (inWater) return waters.length === 0 ? undefined : this.near(pick(waters, random), 0, 6, box, inWater);
    if (features.length > 0 && random() < 1 / 3) return this.near(pick(features, random), 0, 6, box, inWater);
    const chunk = pick(this.chunks, random);
    const column = this.inColumn(
      chunk.x * 16 + Math.floor(random() * 16),
      chunk.z * 16 + Math.floor(random() * 16),
      box,
      inWater,
    );
    return random() < 0.7 ? column.at(-1) : pick(column, random);
  }

  /** From `least` to `most` blocks across from a point, on the storey nearest to it or on any other. */
  near(point: Point, least: number, most: number, box: BoundingBox, inWater: boolean): Point | undefined {
    const { random } = this;
    for (let tries = 0; tries < TRIES; tries++) {
      const [angle, range] = [random() * 2 * Math.PI, least + random() * (most - least)];
      const [x, z] = [Math.floor(point.x + Math.cos(angle) * range), Math.floor(point.z + Math.sin(angle) * range)];
      const column = this.inColumn(x, z, box, inWater).filter(({ y }) => Math.abs(y - point.y) <= 16);
      column.sort((a, b) => Math.abs(a.y - point.y) - Math.abs(b.y - point.y));
      if (column.length > 0) return random() < 0.6 ? column[0] : pick(column, random);
    }
    return undefined;
  }

  isByCurrent({ x, y, z }: Point): boolean {
    const around = [-1, 0, 1];
    const flows = (cell: Point): boolean => FLOWING.test(this.world.getBlock(cell) ?? '');
    return around.some((dx) =>
      around.some((dz) => [0, 1, 2, 3].some((dy) => flows({ x: x + dx, y: y + dy, z: z + dz }))),
    );
  }

  private inColumn(x: number, z: number, box: BoundingBox, inWater: boolean): Point[] {
    const { world } = this;
    const [bottom, top] = this.heights.get(`${x >> 4},${z >> 4}`) ?? [0, -1];
    const offset = Math.ceil(box.width) % 2 === 0 ? 0 : 0.5;
    const found: Point[] = [];
    let below = 'minecraft:air';
    for (let y = bottom; y <= top; y++) {
      const place = { x: x + offset, y, z: z + offset };
      const block = world.getBlock(place)!;
      const suits = inWater ? block.startsWith('minecraft:water') : block !== below && !HURTS.test(block + below);
      const fits = suits && !boxCollides(world, place, box);
      if (fits && (inWater || boxCollides(world, { ...place, y: y - 0.6 }, box))) found.push(place);
      below = block;
    }
    return found;
  }

  private survey(chunkX: number, chunkZ: number): void {
    const sections = this.world.getChunk(chunkX, chunkZ)!.filter(({ palette }) => palette.join() !== 'minecraft:air');
    if (sections.length === 0) return;
    this.heights.set(`${chunkX},${chunkZ}`, [sections[0]!.y * 16, sections.at(-1)!.y * 16 + 16]);
    for (const section of sections) {
      this.features.push(...this.sample(chunkX, chunkZ, section, FEATURES));
      this.waters.push(...this.sample(chunkX, chunkZ, section, WATER));
    }
  }

  /** Some of a section's blocks whose states match. */
  private sample(chunkX: number, chunkZ: number, { y, palette, indices }: Section, pattern: RegExp): Point[] {
    const matches = palette.map((state) => pattern.test(state));
    if (indices === undefined || !matches.includes(true)) return [];
    const points: Point[] = [];
    for (let cell = 0; cell < indices.length; cell++) {
      if (!matches[indices[cell]!]) continue;
      points.push({ x: chunkX * 16 + (cell & 15), y: y * 16 + (cell >> 8), z: chunkZ * 16 + ((cell >> 4) & 15) });
    }
    const count = pattern === WATER ? points.length >> 6 : FEATURES_PER_SECTION;
    return Array.from({ length: count }, () => pick(points, this.random));
  }
}
