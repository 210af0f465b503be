import type { Mob, MobEvents, MobLevel } from '@mobwise/mobs';
import { distance } from '@mobwise/world-core/internal';
import { EntityStatus, type Packets } from '../entities/packets';
import type { SquidPlayer } from '../squid-types';
import { PlayerEntity } from './player-entity';

/** After a blow, further blows do nothing for this many ticks. */
const IMMUNE_TICKS = 10;
/** The furthest from a mob's box that a player's blow is believed, in blocks. */
const MAX_REACH = 6;
const SPECTATOR = 3;
const HOTBAR = 36;
/** In half hearts. Anything else hits like a fist. */
// biome-ignore format: a table
const WEAPON_DAMAGE: Readonly<Record<string, number>> = {
  wooden_sword: 4, golden_sword: 4, stone_sword: 5, iron_sword: 6, diamond_sword: 7, netherite_sword: 8,
  wooden_axe: 7, golden_axe: 7, stone_axe: 9, iron_axe: 9, diamond_axe: 9, netherite_axe: 10,
  trident: 9,
};

function damageBy({ inventory, heldItemSlot }: SquidPlayer): number {
  return WEAPON_DAMAGE[inventory.slots[HOTBAR + heldItemSlot]?.name ?? ''] ?? 1;
}

/** Blows between the players and the mobs of one level. */
export class Combat {
  private attacks: MobEvents['attack'][] = [];
  /** The tick at which a player last hit each mob. */
  private readonly hitAt = new WeakMap<Mob, number>();

  constructor(
    private readonly level: MobLevel,
    private readonly packets: Packets,
  ) {
    level.on('attack', (attack) => this.attacks.push(attack));
  }

  /** Hurts the players that mobs have hit. By the end of the tick, the user's listeners have had their say. */
  landAttacks(): void {
    const { attacks, level, packets } = this;
    this.attacks = [];
    for (const { victim, damage, knockback, kind, cancelled } of attacks) {
      if (cancelled || !(victim instanceof PlayerEntity) || !victim.alive || victim.player.disconnected) continue;
      if (level.age < victim.immuneUntil && kind !== 'explosion') continue;
      victim.immuneUntil = level.age + IMMUNE_TICKS;
      // Not flying-squid's `takeDamage`, whose sound packet is malformed in recent versions.
      const { player } = victim;
      player.updateHealth(Math.max(player.health - damage, 0));
      player._client.write(...packets.velocity(player.id, knockback));
      player._writeNearby(...(victim.alive ? packets.hurt(player.id) : packets.status(player.id, EntityStatus.DEAD)));
    }
  }

  /** `damage` is what another plugin has made of the blow, if any has. */
  strike(attacker: PlayerEntity, mob: Mob, damage: number = damageBy(attacker.player)): void {
    const { age } = this.level;
    const isInReach = distance(attacker.position, mob.position) <= MAX_REACH + Math.max(mob.box.width, mob.box.height);
    if (!isInReach || !attacker.alive || attacker.gameMode === SPECTATOR) return;
    if (age < (this.hitAt.get(mob) ?? -IMMUNE_TICKS) + IMMUNE_TICKS) return;
    if (mob.hurt(damage, { by: attacker })) this.hitAt.set(mob, age);
  }
}
