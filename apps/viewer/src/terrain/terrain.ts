import type { Point, TerrainMessage } from '@mobwise/protocol';
import { BufferAttribute, BufferGeometry, Group, Mesh, type Raycaster, Vector3 } from 'three';
import { LAYERS, type Layer } from './looks/parts';
import { horizon, MATERIALS } from './materials';
import { chunkKey } from './meshing/chunk-store';
import type { CutAway } from './meshing/mesher';
import type { MeshData } from './meshing/quad-list';
import type { BlockEdit, FromMesher, ToMesher } from './meshing/worker';

export interface TerrainHit {
  /** The block that was hit, and the cell in front of the face. */
  readonly block: Vector3;
  readonly front: Vector3;
  /** Where a mob would stand: on the face if it is a floor, or else at the bottom of the cell in front. */
  readonly stand: Vector3;
}

/** From a chunk's middle to its corner. */
const CHUNK_REACH = 12;

/** Of the chunk that holds a column. Chunks that share a key are too far apart to be loaded together. */
const columnKey = (x: number, z: number): number =>
  (((Math.floor(x) >> 4) & 0x7fff) << 15) | ((Math.floor(z) >> 4) & 0x7fff);

function createMesh(layer: Layer, { position, normal, tint, tile, index }: MeshData): Mesh {
  const geometry = new BufferGeometry()
    .setAttribute('position', new BufferAttribute(position, 3))
    .setAttribute('normal', new BufferAttribute(normal, 4, true))
    .setAttribute('tint', new BufferAttribute(tint, 4, true))
    .setAttribute('tile', new BufferAttribute(tile, 4))
    .setIndex(new BufferAttribute(index, 1));
  geometry.computeBoundingBox();
  const mesh = new Mesh(geometry, MATERIALS[layer]);
  mesh.castShadow = layer === 'solid';
  mesh.receiveShadow = true;
  return mesh;
}

/** The world's blocks on the stage. */
export class Terrain {
  readonly object = new Group();
  private readonly chunks = new Map<string, Group>();
  /** By `columnKey`, since it is read for every mob in every frame. */
  private readonly heights = new Map<number, Float32Array>();
  private worker: Worker | undefined;

  constructor(
    private readonly onChange: () => void,
    private readonly onEdits: (edits: readonly BlockEdit[]) => void,
  ) {}

  get chunkCount(): number {
    return this.chunks.size;
  }

  /** Forgets everything, as a new connection has a new palette. */
  reset(): void {
    for (const key of this.chunks.keys()) this.remove(key);
    this.heights.clear();
    this.worker?.terminate();
    this.worker = new Worker(new URL('./meshing/worker.ts', import.meta.url), { type: 'module' });
    this.worker.onmessage = ({ data }: MessageEvent<FromMesher>) =>
      data.type === 'edits' ? this.onEdits(data.edits) : this.replace(data);
  }

  receive(message: TerrainMessage): void {
    this.worker?.postMessage(message satisfies ToMesher);
  }

  cutAway(cut: CutAway): void {
    this.worker?.postMessage({ type: 'cut', cut } satisfies ToMesher);
  }

  isDrawn(x: number, z: number): boolean {
    return this.heights.has(columnKey(x, z));
  }

  /** The top of what is drawn in a column, leaves and plants aside; -Infinity if there is nothing. */
  heightAt(x: number, z: number): number {
    return this.heights.get(columnKey(x, z))?.[((Math.floor(z) & 15) << 4) | (Math.floor(x) & 15)] ?? -Infinity;
  }

  setHorizon({ x, z }: Point, radius: number): void {
    horizon.value.set(x, z, radius);
    for (const chunk of this.chunks.values()) {
      chunk.visible = Math.hypot(chunk.position.x + 8 - x, chunk.position.z + 8 - z) < radius + CHUNK_REACH;
    }
  }

  /** Looks through plants, which would otherwise be in the way of every click on a meadow. */
  pick(raycaster: Raycaster): TerrainHit | undefined {
    const meshes = [...this.chunks.values()]
      .flatMap((chunk) => (chunk.visible ? (chunk.children as Mesh[]) : []))
      .filter(({ material }) => material !== MATERIALS.cutout);
    const [hit] = raycaster.intersectObjects(meshes, false);
    if (!hit?.face) return undefined;
    const { normal } = hit.face;
    const block = hit.point.clone().addScaledVector(normal, -0.01).floor();
    const front = block.clone().add(normal).round();
    return { block, front, stand: new Vector3(front.x + 0.5, normal.y > 0.5 ? hit.point.y : front.y, front.z + 0.5) };
  }

  private replace(message: Exclude<FromMesher, { type: 'edits' }>): void {
    const { x, z } = message;
    this.remove(chunkKey(x, z));
    this.heights.delete(columnKey(x * 16, z * 16));
    if (message.type === 'chunk') {
      const { meshes, heights } = message;
      this.heights.set(columnKey(x * 16, z * 16), heights);
      const chunk = new Group();
      for (const layer of LAYERS) if (meshes[layer]) chunk.add(createMesh(layer, meshes[layer]));
      chunk.position.set(x * 16, 0, z * 16);
      chunk.updateMatrixWorld();
      this.object.add(chunk);
      this.chunks.set(chunkKey(x, z), chunk);
    }
    this.onChange();
  }

  private remove(key: string): void {
    const chunk = this.chunks.get(key);
    for (const mesh of chunk?.children ?? []) (mesh as Mesh).geometry.dispose();
    chunk?.removeFromParent();
    this.chunks.delete(key);
  }
}
