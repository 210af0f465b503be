// Condenses minecraft-data's 500 MB into the table that `src/blocks/vanilla-blocks.ts` reads.
import { writeFileSync } from 'node:fs';
import minecraftData from 'minecraft-data';

const GAME_VERSION = '26.1';
const data = minecraftData(GAME_VERSION);

/** A list without repeats, which answers each value with its index. */
class Distinct<T> {
  readonly values: T[] = [];
  private readonly indices = new Map<string, number>();

  indexOf(value: T): number {
    const key = JSON.stringify(value);
    if (!this.indices.has(key)) this.indices.set(key, this.values.push(value) - 1);
    return this.indices.get(key)!;
  }
}

/**
 * In 32nds of a block. Only upward overhang (fences, walls) is kept, so sweeps need to look just one cell down.
 * What is cut off, such as a piston's arm, lies inside a neighbour that no body fits into.
 */
function toThirtySeconds(box: number[]): number[] {
  return box.map((value, axis) => Math.round(32 * Math.min(Math.max(value, 0), axis === 4 ? 1.5 : 1)));
}

const shapes = new Distinct<number[]>();
const shapeLists = new Distinct<number[]>();
const properties = new Distinct<string[]>();
shapes.indexOf([]);
shapes.indexOf([0, 0, 0, 32, 32, 32]);

const collisions = data.blockCollisionShapes as unknown as {
  blocks: Record<string, number | number[]>;
  shapes: Record<number, number[][]>;
};

const blocks = data.blocksArray.map((block) => {
  const shapeList = [collisions.blocks[block.name]!]
    .flat()
    .map((id) => shapes.indexOf(collisions.shapes[id]!.flatMap(toThirtySeconds)));
  const isUniform = shapeList.every((shape) => shape === shapeList[0]);
  return [
    block.name,
    block.defaultState - block.minStateId,
    (block.states ?? []).map(({ name, type, values }) =>
      properties.indexOf([name, ...(type === 'bool' ? ['true', 'false'] : values!.map(String))]),
    ),
    shapeLists.indexOf(isUniform ? shapeList.slice(0, 1) : shapeList),
    block.emitLight,
    block.filterLight,
  ];
});

const table = {
  gameVersion: GAME_VERSION,
  blocks,
  properties: properties.values,
  shapeLists: shapeLists.values,
  shapes: shapes.values,
};
writeFileSync(new URL('../src/blocks/blocks.generated.json', import.meta.url), `${JSON.stringify(table)}\n`);
