import { type Mob, MobLevel, type MobLevelOptions } from '@mobwise/mobs';
import { TwoWayMirror } from './blocks/two-way-mirror';
import { MobEntities } from './entities/mob-entities';
import { Packets } from './entities/packets';
import { Combat } from './players/combat';
import { PlayerEntity } from './players/player-entity';
import type { EntityKind, SquidPlayer, SquidServer, SquidWorld } from './squid-types';

const DAY_TICKS = 24_000;

export type LevelSettings = Pick<MobLevelOptions, 'navigation' | 'seed' | 'activation' | 'onError'>;

/** One of the server's worlds: its blocks, its mobs and the players in it. */
export class ServerLevel {
  readonly level: MobLevel;
  readonly entities: MobEntities;
  private readonly combat: Combat;
  private readonly players = new Map<SquidPlayer, PlayerEntity>();
  private readonly mirror: TwoWayMirror;
  /** The time of day at which the level's last tick left it. */
  private timeLeftAt: number;

  constructor(
    private readonly serv: SquidServer,
    private readonly world: SquidWorld,
    settings: LevelSettings,
    kindOf: (mob: Mob) => EntityKind,
  ) {
    this.mirror = new TwoWayMirror(serv, world);
    this.level = new MobLevel({ ...settings, world: this.mirror.world, hasSky: world !== serv.netherworld });
    this.level.timeOfDay = serv.time;
    this.timeLeftAt = this.level.timeOfDay;
    const packets = new Packets(serv.registry);
    this.entities = new MobEntities(serv, world, this.level, packets, kindOf);
    this.combat = new Combat(this.level, packets);
  }

  /** `online` is every player whose client is ready, in any world. */
  tick(online: ReadonlySet<SquidPlayer>): void {
    const here = [...online].filter(({ world }) => world === this.world);
    for (const player of this.players.keys()) if (!here.includes(player)) this.dismiss(player);
    for (const player of here) this.admit(player).update();
    this.tickLevel();
    this.combat.landAttacks();
    this.entities.update(here);
  }

  /** What mobs sense the player as. */
  admit(player: SquidPlayer): PlayerEntity {
    let entity = this.players.get(player);
    if (entity === undefined) {
      entity = new PlayerEntity(player);
      this.players.set(player, entity);
      this.level.track(entity);
    }
    return entity;
  }

  /** A client may name any entity as the one that it hits, even one in another world. */
  strike(player: SquidPlayer, mob: Mob, damage: number | undefined): void {
    const attacker = this.players.get(player);
    if (attacker && this.entities.puppetOf(mob)) this.combat.strike(attacker, mob, damage);
  }

  /** Mobs forget the player, and the player's client forgets the mobs. If the player is still here, a tick undoes that. */
  dismiss(player: SquidPlayer): void {
    const entity = this.players.get(player);
    if (entity === undefined) return;
    this.players.delete(player);
    this.level.untrack(entity);
    this.entities.hideFrom(player);
  }

  close(): void {
    this.entities.close();
    // It does not own its navigation system, so it has closed when this returns.
    void this.level.close();
    this.mirror.close();
  }

  /** The level follows the server's clock, unless the user has set the level's since the last tick. */
  private tickLevel(): void {
    const { level, serv } = this;
    if (level.timeOfDay !== this.timeLeftAt) serv.setTime(Math.floor(level.timeOfDay));
    level.timeOfDay = serv.time;
    this.timeLeftAt = (level.timeOfDay + 1) % DAY_TICKS;
    level.tick();
  }
}
