import type { Point } from '@mobwise/world-core';
import type { Compound } from '../nbt/compound';

/** Both kinds of schematic give their size in unsigned shorts, which NBT can only hold as signed ones. */
export function schematicSize(root: Compound): Point {
  const side = (name: string): number => {
    const length = root.integer(name);
    return length < 0 ? length + 0x10000 : length;
  };
  return { x: side('Width'), y: side('Height'), z: side('Length') };
}
