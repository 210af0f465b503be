import type { NavGraph } from '../graph/nav-graph';
import { LEVEL_SHIFT } from '../space/levels';
import type { PlainLayers } from './plain-layers';
import * as Record from './region';
import { RegionExits } from './region-exits';
import { RegionFlood } from './region-flood';
import { BELOW, columnAt } from './section-blocks';
import type { TerrainKinds } from './terrain-kinds';

/** Works out a region from the blocks, and writes its record. See `region.ts` for the layout. */
export class RegionBuilder {
  private readonly flood: RegionFlood;
  private readonly exits: RegionExits;

  constructor(
    graph: NavGraph,
    kinds: TerrainKinds,
    private readonly layers: PlainLayers,
  ) {
    this.flood = new RegionFlood(graph, kinds);
    this.exits = new RegionExits(graph, kinds, this.flood);
  }

  /** The record of the region that holds a place of this kind. */
  build(x: number, level: number, z: number, kind: number): Int32Array {
    const { flood, exits } = this;
    const layer = this.layers.layerOf(x & ~15, (level >> LEVEL_SHIFT) & ~15, z & ~15, kind);
    flood.run(layer, x, level, z);
    exits.find();
    const { west, east, north, south } = flood;
    let gates = 0;
    for (let index = 0; index < exits.count; index++) if (exits.endsGate(index)) gates++;

    const othersStart = Record.HEADER_WORDS + (east - west + 1) * (south - north + 1);
    const gatesStart = othersStart + flood.others.size;
    const exitsStart = gatesStart + gates * Record.GATE_WORDS;
    const record = new Int32Array(exitsStart + exits.count * Record.EXIT_WORDS);
    record[Record.MIN_X] = layer.x + west;
    record[Record.MIN_Y] = layer.y + flood.bottom;
    record[Record.MIN_Z] = layer.z + north;
    record[Record.MAX_X] = layer.x + east;
    record[Record.MAX_Y] = layer.y + flood.top;
    record[Record.MAX_Z] = layer.z + south;
    record[Record.LIFT] = layer.lift;
    record[Record.FLAGS] = exits.flags;
    record[Record.OTHERS_START] = othersStart;
    record[Record.GATES_START] = gatesStart;
    record[Record.EXITS_START] = exitsStart;

    let at = Record.HEADER_WORDS;
    for (let row = north; row <= south; row++)
      for (let column = west; column <= east; column++) record[at++] = flood.members[columnAt(column, row)]! >>> BELOW;
    if (flood.others.size > 0) record.set(Int32Array.from(flood.others).sort(), othersStart);
    this.writeGates(record, gatesStart, exitsStart);
    return record;
  }

  private writeGates(record: Int32Array, gatesStart: number, exitsStart: number): void {
    const { exits } = this;
    for (let index = 0, first = 0, gate = gatesStart; index < exits.count; index++) {
      const at = exitsStart + index * Record.EXIT_WORDS;
      exits.read(index);
      record[at] = exits.x;
      record[at + 1] = exits.level;
      record[at + 2] = exits.z;
      if (!exits.endsGate(index)) continue;
      const middle = exitsStart + ((first + index) >> 1) * Record.EXIT_WORDS;
      for (let word = 0; word < Record.EXIT_WORDS; word++) record[gate + word] = record[middle + word]!;
      record[gate + Record.GATE_END] = at + Record.EXIT_WORDS;
      gate += Record.GATE_WORDS;
      first = index + 1;
    }
  }
}
