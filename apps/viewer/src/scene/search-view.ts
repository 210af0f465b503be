import type { Point, Probe } from '@mobwise/protocol';
import { BoxGeometry, Color, Group, InstancedMesh, Matrix4, MeshBasicMaterial, Vector3 } from 'three';
import type { Labels } from './labels';
import { clipped, Lines, ring, routeSegments } from './lines';
import type { VisibleRange } from './visible-range';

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
  private ends: readonly Point[] = [];
  private probe: Probe | undefined;
  private replayed = 1;

  constructor(
    private readonly labels: Labels,
    private readonly range: VisibleRange,
  ) {
    this.object.add(this.route.object);
  }

  /** `ends` is the start and the goal, as far as they have been picked. */
  show(ends: readonly Point[], probe?: Probe): void {
    this.labels.set(
      'probe',
      ends.map((at, index) => ({ at, label: index === 0 ? 'start' : 'goal' })),
    );
    this.ends = ends;
    this.probe = probe;
    this.replayed = 0;
    this.clip();
  }

  /** Draws as much as is in the visible range. */
  clip(): void {
    const { nodes = [], searched = [] } = this.probe ?? {};
    this.route.set(
      clipped([...this.ends.flatMap((end) => ring(end, 0.5, '#ffffff')), ...routeSegments(nodes)], this.range),
    );
    this.cells?.removeFromParent().dispose();
    this.cells = undefined;
    const all = Array.from({ length: searched.length / 3 }, (_, cell) => new Vector3().fromArray(searched, cell * 3));
    const shown = all.filter(this.range.includes);
    if (shown.length === 0) return;

    const cells = new InstancedMesh(TILE, MATERIAL, shown.length);
    const origin = cells.position.copy(shown[0]!);
    const [matrix, colour] = [new Matrix4(), new Color()];
    shown.forEach((place, cell) => {
      cells.setMatrixAt(cell, matrix.setPosition(place.sub(origin)));
      cells.setColorAt(cell, colour.lerpColors(EARLY, LATE, cell / shown.length));
    });
    const count = Math.round(shown.length * this.replayed);
    this.cells = Object.assign(cells, { count, frustumCulled: false, renderOrder: 1 });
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
