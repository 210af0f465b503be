import type { Point, Probe } from '@mobwise/protocol';
import { BoxGeometry, Color, Group, InstancedMesh, Matrix4, MeshBasicMaterial } from 'three';
import type { Labels } from './labels';
import { Lines, ring, routeSegments } from './lines';

const TILE = new BoxGeometry(0.78, 0.04, 0.78).translate(0.5, 0.08, 0.5);
const MATERIAL = new MeshBasicMaterial({ transparent: true, opacity: 0.7, depthWrite: false });
/** The first cell searched and the last. The stylesheet's key shows the same two. */
const EARLY = new Color('#4d6bff');
const LATE = new Color('#ff5fa8');
const REPLAY_SECONDS = 0.9;

/** A probe's route, over the cells that its search visited. They appear in the order of the search. */
export class SearchView {
  readonly object = new Group();
  private readonly route = new Lines(4, { outlined: true, hiddenOpacity: 0.45 });
  private cells: InstancedMesh | undefined;
  private replayed = 1;

  constructor(private readonly labels: Labels) {
    this.object.add(this.route.object);
  }

  /** `ends` is the start and the goal, as far as they have been picked. */
  show(ends: readonly Point[], probe?: Probe): void {
    this.labels.set(
      'probe',
      ends.map((at, index) => ({ at, label: index === 0 ? 'start' : 'goal' })),
    );
    this.route.set([...ends.flatMap((end) => ring(end, 0.5, '#ffffff')), ...routeSegments(probe?.nodes ?? [])]);
    this.cells?.removeFromParent().dispose();
    this.cells = undefined;
    if (probe === undefined || probe.searched.length === 0) return;

    const { searched } = probe;
    const cells = new InstancedMesh(TILE, MATERIAL, searched.length / 3);
    const origin = cells.position.fromArray(searched).floor();
    const [matrix, colour] = [new Matrix4(), new Color()];
    for (let cell = 0; cell < cells.count; cell++) {
      const [x, y, z] = searched.slice(cell * 3, cell * 3 + 3) as [number, number, number];
      cells.setMatrixAt(cell, matrix.setPosition(Math.floor(x) - origin.x, y - origin.y, Math.floor(z) - origin.z));
      cells.setColorAt(cell, colour.lerpColors(EARLY, LATE, cell / cells.count));
    }
    this.cells = Object.assign(cells, { count: 0, frustumCulled: false, renderOrder: 1 });
    this.replayed = 0;
    this.object.add(cells);
  }

  /** Says whether anything looks different. */
  advance(seconds: number): boolean {
    if (this.cells === undefined || this.replayed === 1) return false;
    this.replayed = Math.min(1, this.replayed + seconds / REPLAY_SECONDS);
    this.cells.count = Math.round(this.cells.instanceMatrix.count * this.replayed);
    return true;
  }
}
