import { type BlackboardKey, CommonBlackboardKeys } from '@mobwise/cortex-sensing';
import { TRACKING } from '@mobwise/cortex-sensing/internal';
import type { Entity } from '@mobwise/world-core';
import { MobKeys } from '../mob/brain';
import type { Mob } from '../mob/mob';

/** A blackboard entry that waits for one of the host's entities. */
export interface Vacancy {
  readonly key: BlackboardKey<Entity>;
  readonly id: Entity['id'];
}

/** Puts an entity back on a blackboard. The sensor is told too, or it would take a target as newly assigned. */
export function recall({ blackboard }: Mob, key: BlackboardKey<Entity>, entity: Entity): void {
  if (blackboard.has(key)) return;
  blackboard.set(key, entity);
  const tracking = key.slot === CommonBlackboardKeys.TARGET.slot ? blackboard.get(TRACKING) : undefined;
  if (tracking !== undefined) Object.assign(tracking, { target: entity, wasListed: true });
}

/** Remembers, by id, the host's entities that mobs know of and that are not being tracked at present. */
export class Absentees {
  private readonly vacancies = new Map<Mob, Vacancy[]>();

  of(mob: Mob): readonly Vacancy[] {
    return this.vacancies.get(mob) ?? [];
  }

  expect(mob: Mob, vacancy: Vacancy): void {
    this.vacancies.set(mob, [...this.of(mob).filter(({ key }) => key.slot !== vacancy.key.slot), vacancy]);
  }

  welcome(entity: Entity): void {
    for (const [mob, vacancies] of this.vacancies) {
      for (const { key, id } of vacancies) if (id === entity.id) recall(mob, key, entity);
      const left = vacancies.filter(({ id }) => id !== entity.id);
      if (left.length === 0 || mob.isGone) this.vacancies.delete(mob);
      else this.vacancies.set(mob, left);
    }
  }

  /** Makes a mob let go of an entity that has left. Only an owner is waited for. */
  part(mob: Mob, entity: Entity): void {
    const { blackboard } = mob;
    if (blackboard.get(CommonBlackboardKeys.TARGET) === entity) mob.target = undefined;
    if (mob.attacker === entity) blackboard.remove(MobKeys.ATTACKER);
    if (mob.owner !== entity) return;
    mob.owner = undefined;
    this.expect(mob, { key: MobKeys.OWNER, id: entity.id });
  }
}
