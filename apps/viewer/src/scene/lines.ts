import type { Point, RouteNode } from '@mobwise/protocol';
import { Color, GreaterDepth, Group, Vector3 } from 'three';
import { LineMaterial } from 'three/addons/lines/LineMaterial.js';
import { LineSegments2 } from 'three/addons/lines/LineSegments2.js';
import { LineSegmentsGeometry } from 'three/addons/lines/LineSegmentsGeometry.js';
import { EDITS, movementOf } from '../colours';
import type { VisibleRange } from './visible-range';

export interface Segment {
  readonly from: Point;
  readonly to: Point;
  readonly colour: string;
}

/** Lines float this far over the ground, so that they do not sink into it. */
const LIFT = 0.18;

export function raised({ x, y, z }: Point, by = LIFT): Point {
  return { x, y: y + by, z };
}

export function polyline(points: readonly Point[], colour: string): Segment[] {
  return points.slice(1).map((to, index) => ({ from: points[index]!, to, colour }));
}

export function ring({ x, y, z }: Point, radius: number, colour: string): Segment[] {
  const sides = radius > 2 ? 72 : 16;
  const angles = Array.from({ length: sides + 1 }, (_, side) => (side / sides) * 2 * Math.PI);
  return polyline(
    angles.map((angle) => ({ x: x + Math.cos(angle) * radius, y: y + LIFT, z: z + Math.sin(angle) * radius })),
    colour,
  );
}

/** The way that a body goes between two nodes: over the edge of a step rather than through it. */
function courseOf(from: Point, to: RouteNode): Point[] {
  const between = (share: number, y: number): Point => ({ ...new Vector3().lerpVectors(from, to, share), y });
  if (to.movement === 'JUMP') {
    const arc = [0.2, 0.4, 0.6, 0.8].map((t) => between(t, from.y + (to.y - from.y) * t + 4.4 * t * (1 - t)));
    return [from, ...arc, to];
  }
  if (to.movement === 'STEP_UP') return [from, between(0.4, to.y), to];
  return to.movement === 'FALL' ? [from, between(0.65, from.y), to] : [from, to];
}

/** In one colour, or else coloured by kind of movement. */
export function routeSegments(nodes: readonly RouteNode[], colour?: string): Segment[] {
  return nodes.slice(1).flatMap((node, index) => {
    const course = courseOf(nodes[index]!, node).map((point) => raised(point));
    return polyline(course, colour ?? movementOf(nodes[index]!, node).colour);
  });
}

/** The twelve edges of a cell. */
function cellEdges({ x, y, z }: Point, colour: string): Segment[] {
  const square = (up: number): Point[] =>
    [0, 1, 3, 2, 0].map((corner) => ({ x: x + (corner & 1), y: y + up, z: z + (corner >> 1) }));
  const uprights = square(0)
    .slice(1)
    .map((from) => ({ from, to: raised(from, 1), colour }));
  return [...polyline(square(0), colour), ...polyline(square(1), colour), ...uprights];
}

/** A box round each cell that a route has yet to dig out or fill in. */
export function editSegments(nodes: readonly RouteNode[]): Segment[] {
  return nodes
    .slice(1)
    .flatMap(({ dig = [], place = [] }) => [
      ...dig.flatMap((cell) => cellEdges(cell, EDITS.dig.colour)),
      ...place.flatMap((cell) => cellEdges(cell, EDITS.place.colour)),
    ]);
}

export function clipped(segments: readonly Segment[], range: VisibleRange): Segment[] {
  return segments.filter(({ from, to }) => range.includes(from) && range.includes(to));
}

/** Lines of a fixed width on screen, which show faintly through whatever hides them. */
export class Lines {
  readonly object = new Group();
  private readonly passes: LineSegments2[];

  constructor(width: number, { outlined = false, hiddenOpacity = 0.3 } = {}) {
    const common = { linewidth: width, vertexColors: true, transparent: true, depthWrite: false };
    const materials = [
      new LineMaterial({ ...common, opacity: hiddenOpacity, depthFunc: GreaterDepth }),
      ...(outlined ? [new LineMaterial({ ...common, linewidth: width + 3, color: 0x10151f })] : []),
      new LineMaterial(common),
    ];
    this.passes = materials.map((material, order) =>
      Object.assign(new LineSegments2(new LineSegmentsGeometry(), material), { renderOrder: width + order / 10 }),
    );
    this.object.add(...this.passes);
    this.object.visible = false;
  }

  set(segments: readonly Segment[]): void {
    this.object.visible = segments.length > 0;
    if (segments.length === 0) return;
    const origin = this.object.position.copy(segments[0]!.from);
    const places: number[] = [];
    const colours: number[] = [];
    const colour = new Color();
    for (const segment of segments) {
      colour.set(segment.colour);
      for (const { x, y, z } of [segment.from, segment.to]) {
        places.push(x - origin.x, y - origin.y, z - origin.z);
        colours.push(colour.r, colour.g, colour.b);
      }
    }
    const geometry = new LineSegmentsGeometry().setPositions(places).setColors(colours);
    this.passes[0]!.geometry.dispose();
    for (const pass of this.passes) pass.geometry = geometry;
  }
}
