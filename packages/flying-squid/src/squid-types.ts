// flying-squid ships no types. These are the parts of its objects that the plugin uses.
import type { EventEmitter } from 'node:events';
import type { Mob } from '@mobwise/mobs';
import type { Vec3 } from 'vec3';

export interface BlockProperty {
  readonly name: string;
  readonly type: string;
  readonly num_values: number;
  readonly values?: readonly unknown[] | undefined;
}

export interface BlockKind {
  readonly id: number;
  readonly name: string;
  readonly minStateId?: number | undefined;
  readonly defaultState?: number | undefined;
  readonly states?: readonly BlockProperty[] | undefined;
}

export interface EntityKind {
  readonly id: number;
  readonly name: string;
  readonly displayName: string;
}

/** The server's prismarine-registry, `serv.registry`. */
export interface SquidRegistry {
  readonly version: { readonly dataVersion?: number | undefined; '>='(version: string): boolean };
  readonly blocks: Readonly<Record<number, BlockKind | undefined>>;
  readonly blocksByName: Readonly<Record<string, BlockKind | undefined>>;
  readonly entitiesArray: readonly EntityKind[];
  readonly loginPacket?: { readonly worldState?: object } | undefined;
}

/** A prismarine-world, such as `serv.overworld`. */
export interface SquidWorld extends EventEmitter {
  readonly sync: EventEmitter & { getBlockStateId(position: Vec3): number };
  getColumns(): unknown;
}

export interface Damage {
  damage?: number;
  /** The plugin adds this to a player's attack. */
  dealTo?: (mob: Mob) => void;
}

/** One of `serv.entities`. Its angles are 256 to the turn. */
export interface SquidEntity extends EventEmitter {
  readonly id: number;
  readonly world: SquidWorld;
  readonly spawnPacketName: string;
  position: Vec3;
  onGround: boolean;
  yaw: number;
  pitch: number;
  health: number;
  getSpawnPacket(): object;
  takeDamage(damage: Damage): void;
  updateHealth(health: number): void;
  teleport(position: Vec3): unknown;
  /** In blocks a second. */
  sendVelocity(velocity: Vec3): void;
}

export interface SquidPlayer extends SquidEntity {
  readonly username: string;
  readonly gameMode: number;
  readonly disconnected?: boolean;
  readonly heldItemSlot: number;
  readonly inventory: { readonly slots: readonly ({ readonly name: string } | null | undefined)[] };
  /** By `x,z`. */
  readonly loadedChunks: Readonly<Record<string, unknown>>;
  readonly _client: EventEmitter & { write(packet: string, fields: object): void };
  spawnEntity(entity: SquidEntity): void;
  despawnEntities(entities: readonly SquidEntity[]): void;
  /** To the player, and to those near by. */
  _writeNearby(packet: string, fields: object): void;
  _sendRespawn(difficulty?: number, gameMode?: number, dimension?: number): void;
}

export interface CommandParams {
  action(parsed: never, context: { readonly player: SquidPlayer }): unknown;
}

export interface BlockUse {
  readonly block: { readonly position: Vec3 };
  readonly player: SquidPlayer;
}

/** What `createMCServer` returns. */
export interface SquidServer extends EventEmitter {
  readonly registry: SquidRegistry;
  readonly overworld: SquidWorld;
  readonly netherworld: SquidWorld;
  readonly dimensionNames: Readonly<Record<number, string>>;
  readonly players: readonly SquidPlayer[];
  readonly entities: Record<number, SquidEntity | undefined>;
  /** Ticks since sunrise. */
  readonly time: number;
  readonly commands: { find(command: string): [{ readonly params: CommandParams }, string] | undefined };
  entityMaxId: number;
  initEntity(category: 'mob', type: number, world: SquidWorld, position: Vec3): SquidEntity;
  spawnMob(type: number, world: SquidWorld, position: Vec3, options?: { readonly yaw?: number }): SquidEntity;
  setBlock(world: SquidWorld, position: Vec3, stateId: number): Promise<void>;
  setTime(time: number): void;
  interactWithBlock(use: BlockUse): Promise<boolean>;
  err(message: string): void;
}
