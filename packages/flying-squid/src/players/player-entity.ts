import type { Entity } from '@mobwise/world-core';
import { WORLD_LIMIT } from '@mobwise/world-core/internal';
import type { SquidPlayer } from '../squid-types';

const BOX = { width: 0.6, height: 1.8 };
/** A player who moves further than this in a tick, in blocks, has been teleported. */
const MAX_SPEED = 4;

/** A player as mobs sense one. Its id is the player's name, so that a pet knows its owner again after a rejoin. */
export class PlayerEntity implements Entity {
  readonly id: string;
  readonly type = 'player';
  readonly box: Entity['box'] = BOX;
  readonly eyeHeight = 1.62;
  readonly maxHealth = 20;
  readonly position = { x: 0, y: 0, z: 0 };
  readonly velocity = { x: 0, y: 0, z: 0 };
  /** The tick of the level until which blows do nothing. */
  immuneUntil = 0;

  constructor(readonly player: SquidPlayer) {
    this.id = player.username;
    this.update();
  }

  get alive(): boolean {
    return this.player.health > 0;
  }

  get health(): number {
    return this.player.health;
  }

  get gameMode(): number {
    return this.player.gameMode;
  }

  /** flying-squid believes any position that a client sends, and keeps no velocity for a player. */
  update(): void {
    for (const axis of ['x', 'y', 'z'] as const) {
      const now = this.player.position[axis];
      if (!(Math.abs(now) < WORLD_LIMIT)) continue;
      const step = now - this.position[axis];
      this.velocity[axis] = Math.abs(step) > MAX_SPEED ? 0 : step;
      this.position[axis] = now;
    }
  }
}
