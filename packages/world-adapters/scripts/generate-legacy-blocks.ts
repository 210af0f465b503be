// Condenses what minecraft-data knows of the numeric blocks before 1.13 into the table that `legacy-blocks.ts` reads.
import { writeFileSync } from 'node:fs';
import minecraftData from 'minecraft-data';

const lastNumeric = minecraftData('1.12.2');
const flattened = (minecraftData as unknown as { legacy: { pc: { blocks: Record<string, string> } } }).legacy.pc.blocks;

/** What the old game worked out from a block's neighbours. The source gives these arbitrary values. */
const FROM_NEIGHBOURS: readonly (readonly [block: RegExp, property: RegExp])[] = [
  [/_stairs$/, /^shape=/],
  [
    /(_fence|_wall|_pane|^iron_bars|^chorus_plant|^fire|^redstone_wire|^tripwire)$/,
    /^(north|east|south|west|up|down)=/,
  ],
  [/_gate$/, /^in_wall=/],
  // Not from a neighbour, but the source marks every open trapdoor as powered.
  [/_trapdoor$/, /^powered=/],
];

function condense(state: string): string {
  const [, name, list] = /^minecraft:(\w+)(?:\[(.*)\])?$/.exec(state)!;
  const dropped = FROM_NEIGHBOURS.find(([block]) => block.test(name!))?.[1];
  const properties = (list?.split(',') ?? []).filter((property) => !dropped?.test(property));
  return properties.length === 0 ? name! : `${name}[${properties.join(',')}]`;
}

const blocks = Array.from({ length: 256 }, (_, id) => {
  const states = Array.from({ length: 16 }, (_, meta) => flattened[`${id}:${meta}`]).map((state) =>
    state === undefined ? '' : condense(state),
  );
  while (states.at(-1) === '') states.pop();
  return [lastNumeric.blocks[id]?.name ?? '', ...states];
});

writeFileSync(new URL('../src/blocks/legacy-blocks.generated.json', import.meta.url), `${JSON.stringify(blocks)}\n`);
