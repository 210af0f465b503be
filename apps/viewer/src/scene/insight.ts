import type { Inspection, Marker, RouteNode } from '@mobwise/protocol';
import { Group, Vector3 } from 'three';
import { ROLES } from '../colours';
import type { Actor } from './actors';
import type { Labels } from './labels';
import { clipped, editSegments, Lines, raised, ring, routeSegments, type Segment } from './lines';
import type { VisibleRange } from './visible-range';

const ORIGIN = { x: 0, y: 0, z: 0 };
const BLOCKED_COLOUR = '#9aa5b5';

/** What the selected entity knows and intends, drawn in the world. */
export class Insight {
  readonly object = new Group();
  private readonly route = new Lines(4, { outlined: true, hiddenOpacity: 0.45 });
  private readonly senses = new Lines(2.5, { hiddenOpacity: 0.45 });
  /** Drawn round the origin, and carried along with the entity. */
  private readonly halo = new Lines(1.5);
  private readonly carrier = new Group().add(this.halo.object);

  constructor(
    private readonly labels: Labels,
    private readonly range: VisibleRange,
  ) {
    this.object.add(this.route.object, this.senses.object, this.carrier);
  }

  show(inspection: Inspection | undefined, route: readonly RouteNode[]): void {
    const { sight, lastSeen, predicted, senseRange, blackboard = [] } = inspection ?? {};
    const seesTarget =
      sight?.clear ?? blackboard.some(({ key, value }) => key === 'target_visible' && value === 'true');
    const senses: Segment[] = [];
    const markers: Marker[] = [];
    if (sight) senses.push({ ...sight, colour: sight.clear ? ROLES.chase.colour : BLOCKED_COLOUR });
    if (lastSeen) {
      senses.push(...ring(lastSeen, 0.6, ROLES.search.colour));
      // While the target is in plain view the label would only cover it.
      if (!seesTarget) markers.push({ at: raised(lastSeen), label: 'last seen' });
    }
    if (predicted) {
      senses.push(...ring(predicted, 0.6, ROLES.intruder.colour));
      if (lastSeen) senses.push({ from: raised(lastSeen), to: raised(predicted), colour: ROLES.intruder.colour });
      markers.push({ at: raised(predicted), label: 'predicted' });
    }
    const end = route.at(-1);
    this.route.set(clipped([...routeSegments(route), ...(end ? ring(end, 0.45, '#ffffff') : [])], this.range));
    this.senses.set(clipped([...senses, ...editSegments(route)], this.range));
    const range = senseRange ? ring(ORIGIN, senseRange, '#ffffff').filter((_, side) => side % 2 === 0) : [];
    this.halo.set(inspection ? [...ring(ORIGIN, 0.85, '#ffffff'), ...range] : []);
    this.labels.set('insight', markers);
  }

  follow(actor: Actor | undefined): void {
    this.carrier.visible = actor !== undefined && this.range.includes(actor.position);
    this.carrier.position.copy(actor?.position ?? new Vector3());
  }
}
