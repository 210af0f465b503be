import type { BoundingBox, Point } from '@mobwise/world-core';
import type { BlockReader } from '@mobwise/world-core/internal';

/** What a user's own cost or goal is told, besides the place that it is asked about. */
export interface CostContext {
  readonly box: BoundingBox;
  /** The influence's or the goal's own `data`. */
  readonly data: unknown;
  /** The namespaced name of a block, without its properties; undefined if it is not loaded. */
  blockNameAt(point: Point): string | undefined;
}

export interface CustomCostOptions {
  /** The URL of a module that exports the same code. Workers need it, as a function cannot cross threads. */
  readonly moduleUrl?: string;
  /** Default `'default'`. */
  readonly exportName?: string;
  /** Passed to the code. For workers it must be structured-cloneable. */
  readonly data?: unknown;
}

/** The same as a caller gives them, where the module may be named by a `URL`. */
export type GivenCodeOptions = Omit<CustomCostOptions, 'moduleUrl'> & { moduleUrl?: string | { href: string } };

export function codeOptions({ moduleUrl, ...rest }: GivenCodeOptions): CustomCostOptions {
  return { ...rest, moduleUrl: typeof moduleUrl === 'object' ? moduleUrl.href : moduleUrl };
}

export function contextFor(blocks: BlockReader, box: BoundingBox, data: unknown): CostContext {
  return {
    box: { width: box.width, height: box.height },
    data,
    blockNameAt(point) {
      const [x, y, z] = [Math.floor(point.x), Math.floor(point.y), Math.floor(point.z)];
      return blocks.isLoaded(x, z) ? blocks.nameOf(blocks.storedStateAt(x, y, z)) : undefined;
    },
  };
}
