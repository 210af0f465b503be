import type { Entity } from '@mobwise/world-core';
import { requireBoolean, requireBox, requirePoint } from '@mobwise/world-core/internal';
import type { Habitat } from '../mob/habitat';
import type { Absentees } from '../save/absentees';

function requireEntity(entity: Entity): void {
  if (typeof entity?.id !== 'string' && !Number.isFinite(entity?.id)) {
    throw new TypeError('entity.id must be a number or a string');
  }
  requirePoint(entity.position, 'entity.position');
  requirePoint(entity.velocity, 'entity.velocity');
  requireBox(entity.box);
  requireBoolean('entity.alive', entity.alive);
}

/** The host's own entities that a level tracks, such as players. */
export class Visitors {
  /** Those that mobs can sense. */
  readonly present: Set<Entity> = new Set();
  /** Those whose position is no place in the world, as a faulty client can cause. They are hidden until it is again. */
  private readonly misplaced = new Set<Entity>();

  constructor(
    private readonly habitat: Habitat,
    private readonly absentees: Absentees,
  ) {}

  add(entity: Entity): void {
    requireEntity(entity);
    if (this.habitat.roster.has(entity)) return;
    this.habitat.entities.add(entity);
    this.misplaced.delete(entity);
    this.present.add(entity);
    this.absentees.welcome(entity);
  }

  delete(entity: Entity): void {
    this.misplaced.delete(entity);
    if (!this.present.delete(entity)) return;
    this.habitat.entities.remove(entity);
    for (const mob of this.habitat.roster.mobs) this.absentees.part(mob, entity);
  }

  /** Call it once a tick, before the mobs think. */
  update(): void {
    for (const entity of this.misplaced) {
      try {
        this.add(entity);
      } catch {
        // The fault was reported when it began.
      }
    }
    for (const entity of this.present) {
      try {
        this.habitat.entities.update(entity);
      } catch (cause) {
        this.delete(entity);
        this.misplaced.add(entity);
        const message = `${entity.type} ${entity.id} is hidden from mobs: ${(cause as Error).message}`;
        this.habitat.settings.onError(new RangeError(message, { cause }), undefined);
      }
    }
  }
}
