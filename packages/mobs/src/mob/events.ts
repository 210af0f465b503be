import type { Entity, Point } from '@mobwise/world-core';
import { requireChoice, requireFunction } from '@mobwise/world-core/internal';
import type { Mob } from './mob';

/** An event that comes before the thing that it tells of, which a listener can therefore prevent. */
export interface Vetoable {
  readonly cancelled: boolean;
  /** It may be destructured. */
  cancel(): void;
}

export type AttackKind = 'melee' | 'shot' | 'explosion';
/** A host may name causes of its own. */
export type DamageCause = AttackKind | 'fall' | 'lava' | 'void' | 'other' | (string & {});
export type RemovalReason = 'died' | 'exploded' | 'removed';

/** What each event carries. A listener may change the fields that are not readonly. Damage is in half hearts. */
export interface MobEvents {
  spawn: { readonly mob: Mob };
  /** It has begun a swing, at a victim or a door. */
  swing: { readonly mob: Mob };
  /** It looses a shot, which arrives in `ticks`. Cancel it to fly a projectile of your own. */
  shoot: Vetoable & {
    readonly mob: Mob;
    readonly victim: Entity;
    readonly from: Point;
    readonly to: Point;
    readonly ticks: number;
  };
  /** A blow, a shot or a blast lands. A mob is then hurt; for a tracked entity, the host applies damage and knock-back. */
  attack: Vetoable & {
    readonly attacker: Mob;
    readonly victim: Entity;
    readonly kind: AttackKind;
    damage: number;
    knockback: Point;
  };
  hurt: Vetoable & { readonly mob: Mob; readonly by: Entity | undefined; readonly cause: DamageCause; damage: number };
  /** `velocity` is what the mob's is about to become. */
  knockback: Vetoable & { readonly mob: Mob; velocity: Point };
  /** A mob that is spared keeps half a heart, unless the listener gives it more. */
  death: Vetoable & { readonly mob: Mob; readonly by: Entity | undefined; readonly cause: DamageCause };
  /** It follows a death at once. A corpse that is kept lies still until `remove` is called. */
  remove: Vetoable & { readonly mob: Mob; readonly reason: RemovalReason };
  fuse: { readonly mob: Mob; readonly lit: boolean };
  /** The blast attacks what is near, and breaks no blocks. */
  explode: Vetoable & { readonly mob: Mob; readonly position: Point; power: number };
  door: Vetoable & { readonly mob: Mob; readonly cell: Point; readonly open: boolean };
  /** It works on a block or a door. `progress` begins at 0, is 1 as the block breaks, and is -1 if the mob gives up. */
  dig: Vetoable & { readonly mob: Mob; readonly cell: Point; readonly progress: number };
  place: Vetoable & { readonly mob: Mob; readonly cell: Point; readonly block: string };
}

export type MobEventType = keyof MobEvents;
type VetoableType = { [Type in MobEventType]: MobEvents[Type] extends Vetoable ? Type : never }[MobEventType];
type Listener = (event: never) => void;

// biome-ignore format: a list
const EVENT_TYPES: readonly MobEventType[] = [
  'spawn', 'swing', 'shoot', 'attack', 'hurt', 'knockback', 'death', 'remove', 'fuse', 'explode', 'door', 'dig', 'place',
];

/** Calls listeners at once. One that throws is reported, and stops neither the other listeners nor the mob. */
export class MobEmitter {
  /** Each list is replaced and never changed, so a listener may subscribe or leave while it is being called. */
  private readonly listeners = new Map<MobEventType, readonly { readonly listener: Listener }[]>();

  constructor(private readonly onError: (error: unknown, mob: Mob) => void) {}

  on<Type extends MobEventType>(type: Type, listener: (event: MobEvents[Type]) => void): () => void {
    requireChoice('event', type, EVENT_TYPES);
    const entry = { listener: requireFunction('listener', listener) };
    this.listeners.set(type, [...(this.listeners.get(type) ?? []), entry]);
    return () =>
      void this.listeners.set(
        type,
        this.listeners.get(type)!.filter((each) => each !== entry),
      );
  }

  tell<Type extends MobEventType>(type: Type, event: MobEvents[Type]): void {
    for (const { listener } of this.listeners.get(type) ?? []) {
      try {
        listener(event as never);
      } catch (error) {
        this.onError(error, 'mob' in event ? event.mob : event.attacker);
      }
    }
  }

  /** Returns the event as the listeners left it, or undefined if one cancelled it. */
  ask<Type extends VetoableType>(
    type: Type,
    fields: Omit<MobEvents[Type], keyof Vetoable>,
  ): MobEvents[Type] | undefined {
    const veto = { cancelled: false, cancel: (): void => void Object.assign(event, { cancelled: true }) };
    const event = Object.assign(fields, veto) as unknown as MobEvents[Type];
    this.tell(type, event);
    return event.cancelled ? undefined : event;
  }
}
