import type { Entity } from '@mobwise/world-core';
import type { Mob } from './mob';

/** The mobs of a level, in the order of their spawning. */
export class Roster {
  /** The highest id that has been handed out. */
  lastId = 0;
  private readonly byId = new Map<Entity['id'], Mob>();
  private list: Mob[] = [];
  private hasGaps = false;

  /** The array is replaced after a removal and never spliced, so mobs may be removed while it is being read. */
  get mobs(): readonly Mob[] {
    if (this.hasGaps) this.list = this.list.filter((mob) => this.has(mob));
    this.hasGaps = false;
    return this.list;
  }

  get(id: Entity['id']): Mob | undefined {
    return this.byId.get(id);
  }

  has(entity: Entity): entity is Mob {
    return this.byId.get(entity.id) === entity;
  }

  /** Checks an id that the host has chosen, or else picks one. */
  claimId(id: Entity['id'] | undefined): Entity['id'] {
    if (id !== undefined) {
      if (typeof id !== 'string' && !Number.isFinite(id)) throw new TypeError('id must be a number or a string');
      if (this.byId.has(id)) throw new RangeError(`id ${JSON.stringify(id)} is another mob's`);
      return id;
    }
    do this.lastId++;
    while (this.byId.has(this.lastId));
    return this.lastId;
  }

  add(mob: Mob): void {
    this.byId.set(this.claimId(mob.id), mob);
    this.list.push(mob);
  }

  delete(mob: Mob): void {
    this.byId.delete(mob.id);
    this.hasGaps = true;
  }
}
