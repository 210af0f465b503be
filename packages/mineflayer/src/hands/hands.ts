import type { DigOrder, Point, VoxelWorld } from '@mobwise/world-core';
import type { Bot } from 'mineflayer';
import { Digging } from './digging';
import { DoorUse } from './door-use';
import { Grip } from './inventory';
import { Placing } from './placing';

/** Everything that a bot does to blocks on its way. */
export class Hands {
  readonly doors: DoorUse;
  readonly placing: Placing;
  private readonly grip: Grip;
  private digging: Digging | undefined;

  constructor(
    private readonly bot: Bot,
    world: VoxelWorld,
  ) {
    this.grip = new Grip(bot);
    this.doors = new DoorUse(bot, world);
    this.placing = new Placing(bot, this.grip);
  }

  get editing(): 'dig' | 'place' | undefined {
    if (this.digging?.isOver === false) return 'dig';
    return this.placing.sneaks ? 'place' : undefined;
  }

  dig(cell: Point, order: DigOrder): Promise<boolean> {
    // The server's answer to the last dig may have come since the last tick.
    if (this.digging?.isOver === false) this.digging.tick();
    this.digging?.cancel();
    this.digging = new Digging(this.bot, this.grip, cell, order);
    return this.digging.answer;
  }

  /** Call after the controller's tick. True if the hands need the gaze on this tick. */
  work(): boolean {
    const { digging } = this;
    if (digging?.isOver === false) digging.tick();
    return digging?.isOver === false || this.placing.isAiming || this.doors.useDoor();
  }

  release(): void {
    this.doors.forget();
    this.placing.cancel();
    this.digging?.cancel();
  }
}
