import type { Mob, MobLevel, MobLevelOptions } from '@mobwise/mobs';
import { NavigationSystem } from '@mobwise/nav-system';
import type { Entity } from '@mobwise/world-core';
import { requireFunction, requireObject } from '@mobwise/world-core/internal';
import { swingDoor } from './blocks/doors';
import { puppetOf } from './entities/puppet';
import { Species } from './entities/species';
import { PlayerEntity } from './players/player-entity';
import { repairRespawning } from './players/respawn';
import { type LevelSettings, ServerLevel } from './server-level';
import type { Damage, EntityKind, SquidEntity, SquidPlayer, SquidServer, SquidWorld } from './squid-types';
import { takeOverSummoning } from './summon';

export interface MobwiseOptions extends Pick<MobLevelOptions, 'seed' | 'activation'> {
  /** Default: a pool of worker threads of the plugin's own, which closes with the server. */
  readonly navigation?: NavigationSystem | undefined;
  /** The name of the mob that clients see. Default: the mob's type if the game has that, or else its preset. */
  readonly appearance?: ((mob: Mob) => string | undefined) | undefined;
}

/** Mobwise on one server, which is also `serv.mobwise`. Use it once the server is ready. */
export interface Mobwise {
  /** The mobs of one of the server's worlds, such as `serv.overworld`. Edits to its `world` reach the server. */
  levelOf(world: SquidWorld): MobLevel;
  /** The mob behind one of `serv.entities`, if there is one. */
  mobOf(entity: SquidEntity): Mob | undefined;
  /** The server's own entity, for a mob or for a player that a mob has sensed. */
  entityOf(entity: Entity): SquidEntity | undefined;
  /** What mobs know a player as, for a `target` or an `owner`. It is a new entity after a respawn or a change of world. */
  sensed(player: SquidPlayer): Entity | undefined;
  /** Removes a world's mobs and frees its memory, as when a minigame ends. */
  closeWorld(world: SquidWorld): void;
}

class Plugin implements Mobwise {
  private readonly levels = new Map<SquidWorld, ServerLevel>();
  /** The players whose clients have been sent the world. */
  private readonly online = new Set<SquidPlayer>();
  private readonly species: Species;
  private readonly navigation: NavigationSystem;

  constructor(
    private readonly serv: SquidServer,
    private readonly options: MobwiseOptions,
  ) {
    this.species = new Species(serv.registry);
    this.navigation = options.navigation ?? new NavigationSystem();
    // flying-squid makes its worlds last.
    if (serv.overworld !== undefined) this.start();
    else serv.prependOnceListener('pluginsReady', () => this.start());
  }

  levelOf(world: SquidWorld): MobLevel {
    return this.serverLevelOf(world).level;
  }

  mobOf(entity: SquidEntity): Mob | undefined {
    return puppetOf(entity)?.mob;
  }

  entityOf(entity: Entity): SquidEntity | undefined {
    if (entity instanceof PlayerEntity) return entity.player;
    return [...this.levels.values()].map(({ entities }) => entities.puppetOf(entity as Mob)).find(Boolean)?.entity;
  }

  sensed(player: SquidPlayer): Entity | undefined {
    return this.online.has(player) ? this.serverLevelOf(player.world).admit(player) : undefined;
  }

  closeWorld(world: SquidWorld): void {
    this.levels.get(world)?.close();
    this.levels.delete(world);
  }

  private start(): void {
    const { serv } = this;
    takeOverSummoning(serv, this.species, (preset, world, position, yaw) =>
      this.entityOf(this.levelOf(world).spawn(preset, position, { yaw })),
    );
    // flying-squid's doors do not open. A plugin that handles the click itself still has it.
    const { interactWithBlock } = serv;
    serv.interactWithBlock = async (use) =>
      (await interactWithBlock(use)) || swingDoor(this.levelOf(use.player.world).world, use.block.position);

    for (const player of serv.players) {
      this.welcome(player);
      this.online.add(player);
    }
    serv.prependListener('newPlayer', (player: SquidPlayer) => this.welcome(player));
    const tick = (): void => this.tick();
    serv.on('tick', tick);
    serv.once('close', () => {
      serv.off('tick', tick);
      for (const world of this.levels.keys()) this.closeWorld(world);
      if (this.options.navigation === undefined) void this.navigation.close();
    });
  }

  private tick(): void {
    for (const { world } of this.online) this.serverLevelOf(world);
    for (const level of this.levels.values()) level.tick(this.online);
  }

  private serverLevelOf(world: SquidWorld): ServerLevel {
    let level = this.levels.get(world);
    if (level === undefined) {
      if (typeof world?.getColumns !== 'function') {
        throw new TypeError("world must be one of the server's, which it has only once it has emitted 'ready'");
      }
      const { seed, activation } = this.options;
      const settings: LevelSettings = {
        seed,
        activation,
        navigation: this.navigation,
        onError: (error, mob) =>
          this.serv.err(`Mobwise, running a ${mob?.type ?? 'level'}: ${(error as Error)?.stack ?? error}`),
      };
      level = new ServerLevel(this.serv, world, settings, (mob) => this.kindOf(mob));
      this.levels.set(world, level);
    }
    return level;
  }

  private kindOf(mob: Mob): EntityKind {
    const name = this.options.appearance?.(mob);
    const kind = name
      ? this.species.kindNamed(name)
      : (this.species.kindNamed(mob.type) ?? this.species.kindNamed(mob.preset));
    if (kind !== undefined) return kind;
    throw new RangeError(`This version of the game has no mob called "${name ?? mob.preset}"; give it an appearance`);
  }

  private welcome(player: SquidPlayer): void {
    repairRespawning(this.serv, player);
    // The plugin decides who sees its mobs, so flying-squid is kept from showing or hiding them too.
    const { spawnEntity, despawnEntities } = player;
    player.spawnEntity = (entity) => void (puppetOf(entity) ?? spawnEntity(entity));
    player.despawnEntities = (entities) => despawnEntities(entities.filter((entity) => !puppetOf(entity)));

    const dismiss = (): void => {
      for (const level of this.levels.values()) level.dismiss(player);
    };
    player.once('spawned', () => player.disconnected || this.online.add(player));
    player.once('disconnected', () => this.online.delete(player));
    // A client drops its entities when it respawns.
    player.on('requestRespawn_done', dismiss);
    // flying-squid passes this same object to the victim's `takeDamage`, unless a plugin cancels the attack.
    player.on('attack', (attack: Damage) => {
      attack.dealTo = (mob) => this.levels.get(player.world)?.strike(player, mob, attack.damage);
    });
  }
}

/** Gives each of a flying-squid server's worlds a `MobLevel`. Call it once, at any time after `createMCServer`. */
export function mobwise(serv: SquidServer, options: MobwiseOptions = {}): Mobwise {
  requireFunction('serv.on', serv?.on);
  requireObject('options', options);
  if (options.appearance !== undefined) requireFunction('appearance', options.appearance);
  if ('mobwise' in serv) throw new Error('Mobwise is already loaded on this server');
  const plugin = new Plugin(serv, options);
  Object.assign(serv, { mobwise: plugin });
  return plugin;
}

/** What flying-squid calls if `@mobwise/flying-squid` is among the `plugins` of its settings. */
export function server(
  serv: SquidServer,
  settings: { readonly plugins?: Readonly<Record<string, MobwiseOptions>> },
): void {
  mobwise(serv, settings.plugins?.['@mobwise/flying-squid']);
}
