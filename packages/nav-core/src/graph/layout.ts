/*
 * How a `PlaceGraph` lies in memory. A node is an index, and node 0 is nowhere.
 *
 * `words` has eight for each node, half a cache line, with all that a search needs to relax an edge into it. The first
 * five belong to whichever search wrote STAMP, so nothing is ever cleared between searches.
 */
export const NODE_WORDS = 8;
/** Words 0 and 1 are the cost so far, as a double: `costs[node * NODE_DOUBLES]`. */
export const NODE_DOUBLES = 4;
export const STAMP = 2;
export const PARENT = 3;
/** Blocks travelled so far, as a float: `floats[node * NODE_WORDS + TRAVELLED]`. */
export const TRAVELLED = 4;
export const X = 5;
export const LEVEL = 6;
export const Z = 7;

/** `details` has four more words for each node, needed only when it is expanded. An END of 0 means not yet known. */
export const DETAIL_WORDS = 4;
export const OUT_START = 0;
export const OUT_END = 1;
/** The place's own terrain bits, with `ANY_EDGE` set once they are known. */
export const TERRAIN = 2;
/** The next node whose feet are in the same cell. */
export const SAME_CELL = 3;

/** `reverse` has as many again, for searches that run backwards. It covers only the nodes that existed at the last. */
export const IN_START = 0;
export const IN_END = 1;
export const REVERSE_STAMP = 2;
export const REVERSE_MOVE = 3;

/**
 * `edges` has two words for each edge. Its length is not among them, as a square root costs less than the memory.
 * An incoming edge is a copy whose first word names its source instead.
 */
export const EDGE_WORDS = 2;
export const EDGE_NODE = 0;
/** Terrain bits in 0-22, then the two flags below, and the movement's code from `MOVE_SHIFT`. */
export const EDGE_INFO = 1;
/** Set on every edge, so that a mask can select them all. */
export const ANY_EDGE = 1 << 24;
/** Marks an edge to node 0, which stands for whatever an unloaded chunk hides. */
export const UNLOADED_EDGE = 1 << 25;
export const MOVE_SHIFT = 26;
