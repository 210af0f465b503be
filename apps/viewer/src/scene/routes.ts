import type { EntityView, Point, RouteNode, RouteUpdate } from '@mobwise/protocol';
import { Group } from 'three';
import { roleOf } from '../colours';
import type { Actors } from './actors';
import { clipped, Lines, ring, routeSegments } from './lines';
import type { VisibleRange } from './visible-range';

const POST_COLOUR = '#fff6d6';
/** A huge watch has so many posts that marking them all would litter the ground. */
const MAX_POSTS = 128;

/** The posts, and the way ahead of each entity near the camera. */
export class Routes {
  private readonly lines = new Lines(3, { hiddenOpacity: 0.45 });
  private readonly rings = new Lines(2, { hiddenOpacity: 0 });
  readonly object = new Group().add(this.lines.object, this.rings.object);
  private routes = new Map<number, Required<RouteUpdate>>();
  private posts: readonly Point[] = [];

  constructor(private readonly range: VisibleRange) {}

  markPosts(posts: readonly Point[]): void {
    this.posts = posts;
    this.clip();
  }

  /** For a change of the visible range. Routes need nothing, as they are drawn again five times a second. */
  clip(): void {
    const shown = this.posts.filter(this.range.includes).slice(0, MAX_POSTS);
    this.rings.set(shown.flatMap((post) => ring(post, 0.6, POST_COLOUR)));
  }

  receive(updates: readonly RouteUpdate[]): void {
    const known = this.routes;
    this.routes = new Map(
      updates.map(({ id, next, nodes }) => [id, { id, next, nodes: nodes ?? known.get(id)?.nodes ?? [] }]),
    );
  }

  /** A walker cuts straight to a node that may be far ahead, so its line starts at its feet; any other at a node. */
  aheadOf({ id, x, y, z }: EntityView): readonly RouteNode[] {
    const { nodes = [], next = 0 } = this.routes.get(id) ?? {};
    if (nodes[next]?.movement === 'WALK') return [{ x, y, z, movement: 'WALK' }, ...nodes.slice(next)];
    return nodes.slice(Math.max(0, next - 1));
  }

  draw(actors: Actors): void {
    const routes = [...this.routes.keys()].flatMap((id) => {
      const actor = actors.byId.get(id);
      return actor && this.range.includes(actor.view)
        ? routeSegments(this.aheadOf(actor.view), roleOf(actor.view).colour)
        : [];
    });
    this.lines.set(clipped(routes, this.range));
  }
}
