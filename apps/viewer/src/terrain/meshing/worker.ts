// Holds the blocks and turns them into meshes, so that the page never stutters while terrain streams in.
import type { TerrainMessage } from '@mobwise/protocol';
import { type Look, lookOf } from '../looks/look';
import { ChunkStore, chunkKey } from './chunk-store';
import { type ChunkMeshData, type CutAway, meshChunk } from './mesher';

export type ToMesher = TerrainMessage | { readonly type: 'cut'; readonly cut: CutAway };

export interface FromMesher {
  readonly x: number;
  readonly z: number;
  /** Undefined if the chunk is gone. */
  readonly meshes: ChunkMeshData | undefined;
}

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
    if (drawn.delete(key)) postMessage({ x, z, meshes: undefined } satisfies FromMesher);
    return;
  }
  const volume = store.volumeAround(x, z);
  if (volume === undefined) return;
  const meshes = meshChunk(x, z, volume, looks, cut);
  const transfer = Object.values(meshes).flatMap((mesh) => Object.values(mesh ?? {}).map(({ buffer }) => buffer));
  drawn.set(key, [x, z]);
  postMessage({ x, z, meshes } satisfies FromMesher, { transfer });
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
      for (let at = 0; at < message.cells.length; at += 4) {
        const [x, y, z, block] = message.cells.slice(at, at + 4) as [number, number, number, number];
        store.setBlock(x, y, z, block);
        touch((x - 1) >> 4, (z - 1) >> 4, (x + 1) >> 4, (z + 1) >> 4);
      }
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
