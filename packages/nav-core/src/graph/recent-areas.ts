import { NODE_WORDS, STAMP, X, Z } from './layout';

/**
 * Lists up to `most` of a graph's nodes: all those of the chunks that searches went through most recently. Nodes of
 * one chunk come together, which also keeps them close in memory.
 */
export function nodesOfRecentAreas(words: Int32Array, nodeCount: number, most: number): number[] {
  const areas = new Map<number, { lastUse: number; nodes: number[] }>();
  for (let node = 1, at = NODE_WORDS; node < nodeCount; node++, at += NODE_WORDS) {
    // Chunks 32,768 apart share a key, which only makes them stay or go together.
    const key = (((words[at + X]! >> 4) & 0x7fff) << 15) | ((words[at + Z]! >> 4) & 0x7fff);
    let area = areas.get(key);
    if (area === undefined) {
      area = { lastUse: 0, nodes: [] };
      areas.set(key, area);
    }
    area.lastUse = Math.max(area.lastUse, words[at + STAMP]!);
    area.nodes.push(node);
  }
  const kept: number[] = [];
  for (const { nodes } of [...areas.values()].sort((a, b) => b.lastUse - a.lastUse)) {
    if (kept.length + nodes.length > most) break;
    for (const node of nodes) kept.push(node);
  }
  return kept;
}
