import type { Mob, MobEvents, MobLevel } from '@mobwise/mobs';
import { Vec3 } from 'vec3';
import type { EntityKind, SquidPlayer, SquidServer, SquidWorld } from '../squid-types';
import { EntityStatus, type Packets } from './packets';
import { Puppet } from './puppet';

/** A client takes this many ticks to play a death. */
const DEATH_TICKS = 20;
/** Clients pull an arrow down by this many blocks a tick, each tick. */
const ARROW_GRAVITY = 0.05;

/** Keeps a flying-squid entity for each mob of a level, and shows clients what the mobs do. */
export class MobEntities {
  private readonly puppets = new Map<Mob, Puppet>();
  /** The dead, which have left the level and are still falling over. */
  private readonly corpses = new Set<Puppet>();
  private pending: { readonly dueAt: number; readonly run: () => void }[] = [];

  constructor(
    private readonly serv: SquidServer,
    private readonly world: SquidWorld,
    private readonly level: MobLevel,
    private readonly packets: Packets,
    private readonly kindOf: (mob: Mob) => EntityKind,
  ) {
    level.on('spawn', ({ mob }) => this.add(mob));
    level.on('swing', ({ mob }) => this.swing(mob));
    this.onceSettled('hurt', (puppet) => puppet.send(packets.hurt(puppet.entity.id)));
    this.onceSettled('death', (puppet) => puppet.send(packets.status(puppet.entity.id, EntityStatus.DEAD)));
    this.onceSettled('explode', (puppet) => puppet.send(packets.status(puppet.entity.id, EntityStatus.PUFF)));
    this.onceSettled('shoot', (puppet, shot) => this.looseArrow(puppet, shot));
    this.onceSettled('place', ({ mob }) => this.swing(mob));
    this.onceSettled('remove', (puppet, { reason }) => this.remove(puppet, reason === 'died' ? DEATH_TICKS : 0));
    level.on('dig', (dig) => this.showDigging(dig));
  }

  puppetOf(mob: Mob): Puppet | undefined {
    return this.puppets.get(mob);
  }

  /** Call it after the level's tick, with the players in this world. */
  update(players: readonly SquidPlayer[]): void {
    for (const puppet of this.puppets.values()) {
      // `serv.destroyEntity` tells nobody.
      const isDestroyed = this.serv.entities[puppet.entity.id] !== puppet.entity;
      if (isDestroyed && !puppet.mob.remove()) this.serv.entities[puppet.entity.id] = puppet.entity;
      puppet.update(players);
    }
    const { pending, level } = this;
    this.pending = pending.filter(({ dueAt }) => dueAt > level.age);
    for (const { dueAt, run } of pending) if (dueAt <= level.age) run();
  }

  /** For a player who has left this world, or whose client has dropped its entities. */
  hideFrom(player: SquidPlayer): void {
    for (const puppet of [...this.puppets.values(), ...this.corpses]) puppet.hide(player);
  }

  close(): void {
    for (const puppet of [...this.puppets.values(), ...this.corpses]) this.remove(puppet, 0);
  }

  private add(mob: Mob): void {
    try {
      this.puppets.set(mob, new Puppet(mob, this.kindOf(mob), this.world, this.serv, this.packets));
    } catch (error) {
      // The server has no such mob, or is at its `max-entities`. A mob that nobody can see must not stay to fight.
      mob.remove();
      throw error;
    }
  }

  private remove(puppet: Puppet, afterTicks: number): void {
    this.puppets.delete(puppet.mob);
    delete this.serv.entities[puppet.entity.id];
    if (afterTicks > 0) {
      this.corpses.add(puppet);
      this.after(afterTicks, () => this.remove(puppet, 0));
    } else {
      this.corpses.delete(puppet);
      puppet.hideFromAll();
    }
  }

  private after(ticks: number, run: () => void): void {
    this.pending.push({ dueAt: this.level.age + ticks, run });
  }

  /** Acts on an event at the end of the tick, and only if none of the user's listeners has cancelled it by then. */
  private onceSettled<Type extends 'hurt' | 'death' | 'explode' | 'shoot' | 'place' | 'remove'>(
    type: Type,
    act: (puppet: Puppet, event: MobEvents[Type]) => void,
  ): void {
    this.level.on(type, (event) => {
      const puppet = this.puppets.get(event.mob);
      if (puppet) this.after(0, () => event.cancelled || act(puppet, event));
    });
  }

  private swing(mob: Mob): void {
    const puppet = this.puppets.get(mob);
    puppet?.send(this.packets.swing(puppet.entity.id));
    // An iron golem raises its arms only for this.
    if (mob.preset === 'iron_golem') puppet?.send(this.packets.status(puppet.entity.id, EntityStatus.ATTACKS));
  }

  private showDigging(dig: MobEvents['dig']): void {
    const { mob, cell, progress } = dig;
    const puppet = this.puppets.get(mob);
    if (puppet === undefined) return;
    // Read now, since the block is gone by the end of the tick.
    const stateId = this.world.sync.getBlockStateId(new Vec3(cell.x, cell.y, cell.z));
    this.after(0, () => {
      puppet.send(this.packets.cracks(puppet.entity.id, cell, dig.cancelled ? -1 : progress));
      if (progress === 1 && !dig.cancelled) puppet.send(this.packets.broken(cell, stateId));
    });
  }

  /** The arrow is only for show: the level decides whether the shot hits. */
  private looseArrow(puppet: Puppet, { from, to, ticks }: MobEvents['shoot']): void {
    const id = ++this.serv.entityMaxId;
    const lift = (ARROW_GRAVITY * ticks) / 2;
    const velocity = { x: (to.x - from.x) / ticks, y: (to.y - from.y) / ticks + lift, z: (to.z - from.z) / ticks };
    const viewers = [...puppet.viewers];
    puppet.send(this.packets.arrow(id, puppet.entity.id, from, velocity));
    this.after(ticks, () => {
      for (const player of viewers) if (!player.disconnected) player._client.write(...this.packets.destroy(id));
    });
  }
}
