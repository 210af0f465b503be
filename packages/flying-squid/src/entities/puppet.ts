import { randomUUID } from 'node:crypto';
import type { Mob } from '@mobwise/mobs';
import type { Point } from '@mobwise/world-core';
import { Vec3 } from 'vec3';
import type { EntityKind, SquidEntity, SquidPlayer, SquidServer, SquidWorld } from '../squid-types';
import { angleOf, type Packet, type Packets } from './packets';

/** A player is shown the mobs within this many blocks, and keeps seeing them for a few more. */
const VIEW_RANGE = 64;
const VIEW_SLACK = 4;
const TICKS_A_SECOND = 20;

const puppets = new WeakMap<SquidEntity, Puppet>();

export function puppetOf(entity: SquidEntity): Puppet | undefined {
  return puppets.get(entity);
}

/**
 * The flying-squid entity that stands for a mob, and the players who see it. It keeps its own list of those, because
 * flying-squid looks through every entity for each packet that it sends.
 */
export class Puppet {
  readonly entity: SquidEntity;
  readonly viewers: Set<SquidPlayer> = new Set();
  /** Where clients have it, in the packets' units. Moves are counted from here, so rounding never adds up. */
  private sent: Point;
  private headYaw: number;

  constructor(
    readonly mob: Mob,
    kind: EntityKind,
    world: SquidWorld,
    serv: SquidServer,
    private readonly packets: Packets,
  ) {
    const { x, y, z } = mob.position;
    // With no `size`, flying-squid's own physics leaves it alone.
    this.entity = serv.initEntity('mob', kind.id, world, new Vec3(x, y, z));
    const angles = { yaw: angleOf(mob.yaw), pitch: angleOf(mob.pitch) };
    Object.assign(this.entity, { name: kind.name, uuid: randomUUID(), metadata: [], health: mob.health, ...angles });
    this.sent = packets.inUnits(mob.position);
    this.headYaw = angleOf(mob.headYaw);
    this.passCallsToMob();
    puppets.set(this.entity, this);
  }

  /** Tells clients how the mob has moved and turned, and then shows it to exactly those of `players` who are near. */
  update(players: readonly SquidPlayer[]): void {
    const { mob, entity } = this;
    entity.health = mob.health;
    this.sendMove();
    const headYaw = angleOf(mob.headYaw);
    if (headYaw !== this.headYaw) this.send(['entity_head_rotation', { entityId: entity.id, headYaw }]);
    this.headYaw = headYaw;
    for (const player of players) {
      if (this.isInViewOf(player)) this.show(player);
      else this.hide(player);
    }
  }

  /** To every player who sees it. */
  send([name, fields]: Packet): void {
    for (const { _client } of this.viewers) _client.write(name, fields);
  }

  hide(player: SquidPlayer): void {
    if (this.viewers.delete(player) && !player.disconnected)
      player._client.write(...this.packets.destroy(this.entity.id));
  }

  hideFromAll(): void {
    for (const player of this.viewers) this.hide(player);
  }

  private show(player: SquidPlayer): void {
    if (this.viewers.has(player) || !this.mob.alive) return;
    this.viewers.add(player);
    const { entity, packets, sent, headYaw } = this;
    // The field that minecraft-data calls `headPitch` is the head's yaw.
    const fields = { ...entity.getSpawnPacket(), ...packets.spawnPosition(sent), headPitch: headYaw };
    player._client.write(entity.spawnPacketName, fields);
  }

  private isInViewOf(player: SquidPlayer): boolean {
    const { x, z } = this.mob.position;
    const range = VIEW_RANGE + (this.viewers.has(player) ? VIEW_SLACK : 0);
    if (Math.abs(x - player.position.x) > range || Math.abs(z - player.position.z) > range) return false;
    return player.loadedChunks[`${Math.floor(x) >> 4},${Math.floor(z) >> 4}`] !== undefined;
  }

  private sendMove(): void {
    const { mob, entity, packets, sent } = this;
    const to = packets.inUnits(mob.position);
    const [dX, dY, dZ] = [to.x - sent.x, to.y - sent.y, to.z - sent.z];
    const [yaw, pitch] = [angleOf(mob.yaw), angleOf(mob.pitch)];
    const { onGround } = mob.body;
    const step = Math.max(Math.abs(dX), Math.abs(dY), Math.abs(dZ));
    // A mob that has gone too far for a relative move is spawned afresh, which works alike in every version.
    if (step > packets.maxStep) this.hideFromAll();
    else if (step > 0 || yaw !== entity.yaw || pitch !== entity.pitch || onGround !== entity.onGround) {
      this.send(['entity_move_look', { entityId: entity.id, dX, dY, dZ, yaw, pitch, onGround }]);
    }
    this.sent = to;
    if (step > 0) entity.position = new Vec3(mob.position.x, mob.position.y, mob.position.z);
    Object.assign(entity, { yaw, pitch, onGround });
  }

  /** Commands such as /kill and /tp, and other plugins, act on the entity. */
  private passCallsToMob(): void {
    const { mob, entity } = this;
    entity.takeDamage = ({ damage = 1, dealTo }) => void (dealTo ? dealTo(mob) : mob.hurt(damage));
    entity.updateHealth = (health) => {
      if (health < mob.health) mob.hurt(mob.health - health);
      else if (mob.alive) mob.health = health;
    };
    entity.teleport = (position) => mob.teleport(position);
    entity.sendVelocity = (push) => {
      for (const axis of ['x', 'y', 'z'] as const) mob.body.velocity[axis] += push[axis] / TICKS_A_SECOND;
    };
  }
}
