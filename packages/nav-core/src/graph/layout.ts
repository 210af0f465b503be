/*
 * The memory layout of a `NavGraph`. A node is an index, and node 0 means no node.
 *
 * `words` holds eight words a node, which is half a cache line. The first five are valid only for the search that wrote
 * STAMP, so nothing is cleared between searches. A field's search keeps its state in them. A* keeps its state in a
 * `NodePool` of the same layout, and writes only STAMP and PARENT here.
 */
export const NODE_WORDS = 8;
/** Words 0 and 1 are the cost so far, as a double: `costs[node * NODE_DOUBLES]`. */
export const NODE_DOUBLES = 4;
export const STAMP = 2;
/** The node that the search came from, shifted up by `PARENT_SHIFT`. The low bits hold the code of the move. */
export const PARENT = 3;
export const PARENT_SHIFT = 4;
export const MOVE_MASK = 15;
/** The last code is no movement. It marks an off-centre move, whose legs are traced when a route is written out. */
export const OFF_CENTRE_MOVE = 15;
/** Blocks travelled so far, as a float: `floats[node * NODE_WORDS + TRAVELLED]`. */
export const TRAVELLED = 4;
export const X = 5;
export const LEVEL = 6;
export const Z = 7;

/** `details` holds four more words a node, which are read only to expand it. An OUT_END of 0 means not yet expanded. */
export const DETAIL_WORDS = 4;
export const OUT_START = 0;
export const OUT_END = 1;
/** The place's own terrain bits, with `ANY_EDGE` set once they are known. */
export const TERRAIN = 2;
/** The next node in the same column and storey of the `ColumnIndex`. */
export const SAME_COLUMN = 3;

/**
 * `reverse` holds four words a node for backward searches. It covers the nodes that existed at the last `coverReverse`.
 */
export const IN_START = 0;
export const IN_END = 1;
export const REVERSE_STAMP = 2;

/** `edges` has two words for each edge. An incoming edge is a copy whose link names its source instead. */
export const EDGE_WORDS = 2;

/** The link word has the movement's code in bits 0-3, the squared length in bits 4-6, and the node in bits 7-30. */
export const EDGE_LINK = 0;
/** The squared length is stored if it is a whole number up to 7, as it mostly is. Otherwise the field is 0. */
export const SQUARE_SHIFT = 4;
export const SQUARE_MASK = 7;
/** The length of an edge, indexed by that field. */
export const SHORT_LENGTH: Float64Array = Float64Array.from({ length: SQUARE_MASK + 1 }, (_, square) =>
  Math.sqrt(square),
);
export const NODE_SHIFT = 7;
/** The bits of a link that are not the node. */
export const LINK_FIELDS = 127;

/** The terrain word has one bit for each terrain type in bits 0-28, and then two flags. */
export const EDGE_TERRAIN = 1;
/** Set on every edge, so that a mask can select them all. */
export const ANY_EDGE = 1 << 29;
/** Marks an edge to node 0, which stands for whatever an unloaded chunk hides. */
export const UNLOADED_EDGE = 1 << 30;

/** The most nodes that a link can name. A search reaches its memory ceiling at half as many. */
export const MAX_NODES = 1 << 24;

/** Throws if the layout cannot hold this many movements and terrain types. Overflow would silently corrupt routes. */
export function requireRoom(movements: number, terrainTypes: number): void {
  const [maxMovements, maxTerrainTypes] = [OFF_CENTRE_MOVE, Math.log2(ANY_EDGE)];
  if (movements > maxMovements)
    throw new RangeError(`An edge has room for ${maxMovements} movements, not ${movements}`);
  if (terrainTypes > maxTerrainTypes)
    throw new RangeError(`An edge has room for ${maxTerrainTypes} terrain types, not ${terrainTypes}`);
}
