import type { SectionRuns } from '@mobwise/protocol';
import type { Section } from '@mobwise/world-core';
import { type Frame, jsonFrame } from './frame';

const AIR = 0;
const SECTION_CELLS = 4096;

/** The block states that clients know by number. It only grows. */
export class Palette {
  readonly states: string[] = [];
  private readonly blockOfState = new Map<string, number>();

  constructor(known: readonly string[]) {
    for (const state of known) this.blockOf(state);
  }

  /** The state's place in the palette, to which it is added if it is new. */
  blockOf(state: string): number {
    let block = this.blockOfState.get(state);
    if (block === undefined) {
      block = this.states.push(state) - 1;
      this.blockOfState.set(state, block);
    }
    return block;
  }
}

function runsOf({ y, palette, indices }: Section, shared: Palette): SectionRuns | undefined {
  const blocks = palette.map((state) => shared.blockOf(state));
  if (indices === undefined) return blocks[0] === AIR ? undefined : { y, runs: [SECTION_CELLS, blocks[0]!] };
  const runs: number[] = [];
  for (let start = 0, end = 1; start < SECTION_CELLS; start = end++) {
    while (end < SECTION_CELLS && indices[end] === indices[start]) end++;
    runs.push(end - start, blocks[indices[start]!]!);
  }
  return { y, runs };
}

/** A `chunk` message, or `unload` if the world has nothing there. */
export function encodeChunk(x: number, z: number, sections: readonly Section[] | undefined, palette: Palette): Frame {
  if (sections === undefined) return { ...jsonFrame({ type: 'unload', x, z }), unloads: true };
  return jsonFrame({ type: 'chunk', x, z, sections: sections.flatMap((section) => runsOf(section, palette) ?? []) });
}
