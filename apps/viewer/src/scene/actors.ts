import type { EntityView } from '@mobwise/protocol';
import { Vector3 } from 'three';
import { isHostile } from '../colours';
import { type Figure, figureOf } from './figure-models';

/** Further than this between two states is a teleport, which is not smoothed. */
const TELEPORT_BLOCKS = 16;
/** A move is spread over a little more than the usual gap between states, so a late one causes no halt. */
const SLACK = 1.5;
const STRIDE_RADIANS_PER_BLOCK = 3.2;
/** How long a hurt mob stays red, and how long a dead one takes to fall over and go. */
const FLASH_MILLIS = 500;
const DYING_MILLIS = 1000;
/** A slower frame counts as this long, so that a flash or a death lasts for a few frames on any machine. */
const SLOWEST_FRAME_MILLIS = 200;

/** An entity as it is drawn: a little behind the server's, and moving steadily towards it. */
export interface Actor {
  view: EntityView;
  readonly figure: Figure;
  readonly isHostile: boolean;
  readonly position: Vector3;
  yaw: number;
  /** In radians: how far its head is turned on its body, and how far down it looks. */
  neck: number;
  pitch: number;
  /** How far the legs are swung, from -1 to 1. */
  stride: number;
  walked: number;
  /** How red it is, from 0 to 1. */
  flash: number;
  /** How far it is through its death, from 0 to 1. */
  dying: number;
}

function shortestTurn(from: number, to: number): number {
  return to - from - Math.round((to - from) / (2 * Math.PI)) * 2 * Math.PI;
}

/** Turns the server's states, which come twenty times a second or less, into motion. */
export class Actors {
  byId = new Map<number, Actor>();
  /** The server has already removed these. */
  private dead: Actor[] = [];
  private receivedAt = 0;
  private gapMillis = 50;
  private advancedAt = 0;
  private changed = false;

  *all(): Generator<Actor> {
    yield* this.byId.values();
    yield* this.dead;
  }

  hurt(id: number): void {
    const actor = this.byId.get(id);
    if (actor) actor.flash = 1;
  }

  kill(id: number): void {
    const actor = this.byId.get(id);
    if (actor === undefined) return;
    this.byId.delete(id);
    this.dead.push({ ...actor, flash: 1, dying: Number.MIN_VALUE });
  }

  receive(entities: readonly EntityView[]): void {
    const now = performance.now();
    this.gapMillis += (Math.min(500, now - this.receivedAt) - this.gapMillis) * 0.15;
    this.receivedAt = now;
    const previous = this.byId;
    this.byId = new Map();
    this.changed ||= entities.length !== previous.size;
    for (const view of entities) {
      let actor = previous.get(view.id);
      if (actor === undefined || actor.position.distanceTo(view) > TELEPORT_BLOCKS) {
        const position = new Vector3().copy(view);
        actor = {
          view,
          figure: figureOf(view),
          isHostile: isHostile(view.type),
          position,
          yaw: view.yaw,
          neck: 0,
          pitch: 0,
          stride: 0,
          walked: view.id,
          flash: 0,
          dying: 0,
        };
        this.changed = true;
      }
      this.changed ||= actor.view.activity !== view.activity;
      actor.view = view;
      this.byId.set(view.id, actor);
    }
  }

  /** Says whether anything looks different. */
  advance(now: number): boolean {
    const elapsed = now - this.advancedAt;
    const remaining = this.receivedAt + this.gapMillis * SLACK - this.advancedAt;
    const blend = remaining > elapsed ? elapsed / remaining : 1;
    const ease = Math.min(1, elapsed / 80);
    let changed = this.changed || this.dead.length > 0;
    for (const actor of this.dead) actor.dying += Math.min(elapsed, SLOWEST_FRAME_MILLIS) / DYING_MILLIS;
    this.dead = this.dead.filter(({ dying }) => dying < 1);
    for (const actor of this.byId.values()) {
      const { view, position } = actor;
      changed ||= actor.flash > 0;
      actor.flash = Math.max(0, actor.flash - Math.min(elapsed, SLOWEST_FRAME_MILLIS) / FLASH_MILLIS);
      const step = position.distanceTo(view) * blend;
      const turn = shortestTurn(actor.yaw, view.yaw);
      const glance = shortestTurn(view.yaw, view.headYaw ?? view.yaw) - actor.neck;
      const nod = (view.pitch ?? 0) - actor.pitch;
      if (step + Math.abs(turn) + Math.abs(glance) + Math.abs(nod) + Math.abs(actor.stride) < 0.001) continue;
      position.lerp(view, blend);
      actor.yaw += turn * ease;
      actor.neck += glance * ease;
      actor.pitch += nod * ease;
      actor.walked += step;
      const stride = step > elapsed / 4000 ? Math.sin(actor.walked * STRIDE_RADIANS_PER_BLOCK) : 0;
      actor.stride += (stride - actor.stride) * ease;
      changed = true;
    }
    this.advancedAt = now;
    this.changed = false;
    return changed;
  }
}
