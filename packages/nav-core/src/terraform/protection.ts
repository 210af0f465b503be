import type { BoundingBox } from '@mobwise/world-core';
import type { BlockReader } from '@mobwise/world-core/internal';
import { BlockVolume } from '../influences/influence-costs';
import type { BlockArea, CostFunction } from '../influences/influences';
import { type CostContext, contextFor } from '../influences/user-code';
import { namespaced } from '../profiles/profile';
import type { DigOptions } from '../request/terraform';

/** Containers, beds, spawners, and the stone that lets silverfish out. Modded blocks are matched too. */
const PROTECTED_BY_DEFAULT =
  /(chest|barrel|shulker_box|hopper|dispenser|dropper|crafter|furnace|smoker|brewing_stand|chiseled_bookshelf|_shelf|decorated_pot|jukebox|lectern|bee_nest|beehive|_bed|spawner|vault|:infested_\w+)$/;
const CELL: BoundingBox = { width: 1, height: 1 };

/** What the user has said about editing cells, for one kind of edit: names, areas, and a cost function. */
export class Protection {
  private readonly names = new Set<string>();
  private readonly areas: BlockVolume[] = [];
  private readonly usesDefaults: boolean;
  private readonly cost: CostFunction | undefined;
  private readonly context: CostContext;
  private readonly point = { x: 0.5, y: 0.5, z: 0.5 };

  /** @param blocks The world before any edit, which is the one that the user's function is shown. */
  constructor(
    blocks: BlockReader,
    box: BoundingBox,
    options: Pick<DigOptions, 'protect' | 'protectDefaults' | 'cost' | 'data'>,
  ) {
    for (const item of options.protect ?? []) this.protect(item);
    this.usesDefaults = options.protectDefaults ?? true;
    this.cost = options.cost;
    this.context = contextFor(blocks, box, options.data);
  }

  protect(item: string | BlockArea): void {
    if (typeof item === 'string') this.names.add(namespaced(item));
    else this.areas.push(new BlockVolume(item));
  }

  /** `name` has its namespace. */
  coversBlock(name: string): boolean {
    return this.names.has(name) || (this.usesDefaults && PROTECTED_BY_DEFAULT.test(name));
  }

  /** What the areas and the user's function add to an edit of this cell. `Infinity` forbids it. */
  costAt(x: number, y: number, z: number): number {
    const { areas, point } = this;
    point.x = x + 0.5;
    point.y = y;
    point.z = z + 0.5;
    for (let i = 0; i < areas.length; i++) if (areas[i]!.touches(point, point, CELL)) return Number.POSITIVE_INFINITY;
    if (this.cost === undefined) return 0;
    const cost = this.cost({ x, y, z }, this.context);
    if (typeof cost === 'number' && !Number.isNaN(cost)) return Math.max(cost, 0);
    throw new TypeError(`The cost of an edit must be a number, but at ${x}, ${y}, ${z} it was ${String(cost)}`);
  }
}
