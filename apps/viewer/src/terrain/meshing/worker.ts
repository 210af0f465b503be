// Holds the blocks and turns them into meshes, so that the page never stutters while terrain streams in.
import type { Point, TerrainMessage } from '@mobwise/protocol';
import { type Look, lookOf } from '../looks/look';
import { ChunkStore, chunkKey } from './chunk-store';
import { type ChunkMeshData, type CutAway, heightsOf, meshChunk } from './mesher';

export type ToMesher = TerrainMessage | { readonly type: 'cut'; readonly cut: CutAway };

/** A block that was dug out or placed, and its colour. A door that swings is neither. */
export interface BlockEdit extends Point {
  readonly isDug: boolean;
  readonly colour: number;
}

export type FromMesher =
  | {
      readonly type: 'chunk';
      readonly x: number;
      readonly z: number;
      readonly meshes: ChunkMeshData;
      readonly heights: Float32Array;
    }
  | { readonly type: 'unload'; readonly x: number; readonly z: number }
  | { readonly type: 'edits'; readonly edits: readonly BlockEdit[] };

/** More edits than this at once are a stage or a wall going up, which needs no pointing out. */
const MAX_EDITS_SHOWN = 24;
/** How long to mesh before looking for new messages. */
const SLICE_MILLIS = 12;

const store = new ChunkStore();
const looks: Look[] = [];
/** Both in the order of arrival, which is nearest the camera first. */
const drawn = new Map<string, readonly [number, number]>();
const dirty = new Map<string, readonly [number, number]>();
let cut: CutAway = { top: Infinity, leaves: false };
let working = false;

function touch(minX: number, minZ: number, maxX: number, maxZ: number): void {
  for (let x = minX; x <= maxX; x++) for (let z = minZ; z <= maxZ; z++) dirty.set(chunkKey(x, z), [x, z]);
}

function redraw(key: string, x: number, z: number): void {
  if (store.isEmpty(x, z)) {
    if (drawn.delete(key)) postMessage({ type: 'unload', x, z } satisfies FromMesher);
    return;
  }
  const volume = store.volumeAround(x, z);
  if (volume === undefined) return;
  const heights = heightsOf(volume, looks, cut);
  const meshes = meshChunk(x, z, volume, looks, cut);
  const transfer = Object.values(meshes).flatMap((mesh) => Object.values(mesh ?? {}).map(({ buffer }) => buffer));
  drawn.set(key, [x, z]);
  postMessage({ type: 'chunk', x, z, meshes, heights } satisfies FromMesher, { transfer });
}

function work(): void {
  const deadline = performance.now() + SLICE_MILLIS;
  for (const [key, [x, z]] of dirty) {
    dirty.delete(key);
    redraw(key, x, z);
    if (performance.now() > deadline) break;
  }
  working = dirty.size > 0;
  if (working) setTimeout(work);
}

function applyEdits(cells: readonly number[]): void {
  const edits: BlockEdit[] = [];
  for (let at = 0; at < cells.length; at += 4) {
    const [x, y, z, block] = cells.slice(at, at + 4) as [number, number, number, number];
    const [before] = looks[store.setBlock(x, y, z, block)]!.parts;
    const [after] = looks[block]!.parts;
    const part = before ?? after;
    if (part && !(before && after)) edits.push({ x, y, z, isDug: after === undefined, colour: part.paint.colour });
    touch((x - 1) >> 4, (z - 1) >> 4, (x + 1) >> 4, (z + 1) >> 4);
  }
  if (edits.length > 0 && edits.length <= MAX_EDITS_SHOWN) postMessage({ type: 'edits', edits } satisfies FromMesher);
}

function apply(message: ToMesher): void {
  switch (message.type) {
    case 'palette':
      looks.splice(message.first, Infinity, ...message.blocks.map(lookOf));
      break;
    case 'chunk':
    case 'unload':
      store.set(message.x, message.z, message.type === 'chunk' ? message.sections : []);
      touch(message.x - 1, message.z - 1, message.x + 1, message.z + 1);
      break;
    case 'edits':
      applyEdits(message.cells);
      break;
    case 'cut': {
      const unchangedUpTo = cut.leaves === message.cut.leaves ? Math.min(cut.top, message.cut.top) : -Infinity;
      for (const [x, z] of drawn.values()) if (store.ceilingOf(x, z) > unchangedUpTo) touch(x, z, x, z);
      cut = message.cut;
      break;
    }
  }
}

addEventListener('message', ({ data }: MessageEvent<ToMesher>) => {
  apply(data);
  if (!working) setTimeout(work);
  working = true;
});
