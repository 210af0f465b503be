import type { Point, RouteNode, RouteUpdate } from '../../protocol';
import { roleOf } from '../colours';
import type { Actors } from './actors';
import { Lines, ring, routeSegments } from './lines';

const POST_COLOUR = '#fff6d6';

/** The posts, and the way ahead of each entity near the camera. */
export class Routes {
  readonly lines = new Lines(3, { hiddenOpacity: 0.4 });
  posts: readonly Point[] = [];
  private routes = new Map<number, Required<RouteUpdate>>();

  receive(updates: readonly RouteUpdate[]): void {
    const known = this.routes;
    this.routes = new Map(
      updates.map(({ id, next, nodes }) => [id, { id, next, nodes: nodes ?? known.get(id)?.nodes ?? [] }]),
    );
  }

  /** From the node that the entity has last passed. */
  aheadOf(id: number): readonly RouteNode[] {
    const route = this.routes.get(id);
    return route?.nodes.slice(Math.max(0, route.next - 1)) ?? [];
  }

  draw(actors: Actors): void {
    const routes = [...this.routes.keys()].flatMap((id) => {
      const actor = actors.byId.get(id);
      return actor ? routeSegments(this.aheadOf(id), roleOf(actor.view).colour) : [];
    });
    this.lines.set([...this.posts.slice(0, 64).flatMap((post) => ring(post, 0.7, POST_COLOUR)), ...routes]);
  }
}
