// Packets about mobs, and the ways in which they differ between versions.
import { randomUUID } from 'node:crypto';
import type { Point } from '@mobwise/world-core';
import type { SquidRegistry } from '../squid-types';

export type Packet = readonly [name: string, fields: object];

export const EntityStatus = { HURT: 2, DEAD: 3, ATTACKS: 4, PUFF: 20 } as const;
const SWING_MAIN_ARM = 0;
const BLOCK_BROKEN = 2001;
/** An arrow's type among objects, which had their own numbers before 1.14. */
const OLD_ARROW = 60;
const VELOCITY_UNITS = 8000;

/** From radians to 256ths of a turn, from -128 to 127. */
export function angleOf(radians: number): number {
  return (Math.round((radians * 128) / Math.PI) << 24) >> 24;
}

/** From blocks a tick to the protocol's units. */
function velocityOf({ x, y, z }: Point): Point {
  const scaled = (speed: number): number => Math.max(-0x8000, Math.min(Math.round(speed * VELOCITY_UNITS), 0x7fff));
  return { x: scaled(x), y: scaled(y), z: scaled(z) };
}

export class Packets {
  /** A relative move counts in this many units a block, and goes at most `maxStep` of them. */
  readonly units: number;
  readonly maxStep: number;
  private readonly hasFinePositions: boolean;

  constructor(private readonly registry: SquidRegistry) {
    this.hasFinePositions = registry.version['>=']('1.9');
    this.units = this.hasFinePositions ? 4096 : 32;
    this.maxStep = this.hasFinePositions ? 0x7fff : 0x7f;
  }

  inUnits({ x, y, z }: Point): Point {
    return { x: Math.round(x * this.units), y: Math.round(y * this.units), z: Math.round(z * this.units) };
  }

  /** The fields of a spawn packet for a position in units. */
  spawnPosition(at: Point): Point {
    return this.hasFinePositions ? { x: at.x / this.units, y: at.y / this.units, z: at.z / this.units } : at;
  }

  destroy(entityId: number): Packet {
    return ['entity_destroy', { entityIds: [entityId] }];
  }

  status(entityId: number, entityStatus: number): Packet {
    return ['entity_status', { entityId, entityStatus }];
  }

  velocity(entityId: number, velocity: Point): Packet {
    return ['entity_velocity', { entityId, velocity: velocityOf(velocity) }];
  }

  swing(entityId: number): Packet {
    return ['animation', { entityId, animation: SWING_MAIN_ARM }];
  }

  hurt(entityId: number): Packet {
    if (!this.registry.version['>=']('1.19.4')) return this.status(entityId, EntityStatus.HURT);
    return ['damage_event', { entityId, sourceTypeId: 0, sourceCauseId: 0, sourceDirectId: 0 }];
  }

  /** A progress outside 0 to 1 takes the cracks away. */
  cracks(entityId: number, location: Point, progress: number): Packet {
    const destroyStage = progress >= 0 && progress < 1 ? Math.floor(progress * 10) : -1;
    return ['block_break_animation', { entityId, location, destroyStage }];
  }

  /** The sound and the crumbs of a block that breaks. */
  broken(location: Point, stateId: number): Packet {
    const data = this.registry.version['>=']('1.13') ? stateId : (stateId >> 4) | ((stateId & 15) << 12);
    return ['world_event', { effectId: BLOCK_BROKEN, location, data, global: false }];
  }

  /** `velocity` is in blocks a tick. Clients work out the rest of the flight. */
  arrow(entityId: number, shooterId: number, from: Point, { x, y, z }: Point): Packet {
    const { version, entitiesArray } = this.registry;
    return [
      'spawn_entity',
      {
        entityId,
        objectUUID: randomUUID(),
        type: version['>=']('1.14') ? entitiesArray.find(({ name }) => name === 'arrow')!.id : OLD_ARROW,
        ...this.spawnPosition(this.inUnits(from)),
        yaw: angleOf(Math.atan2(x, z)),
        pitch: angleOf(Math.atan2(y, Math.hypot(x, z))),
        headPitch: 0,
        objectData: shooterId,
        velocity: velocityOf({ x, y, z }),
      },
    ];
  }
}
