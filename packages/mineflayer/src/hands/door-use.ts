import type { Point, VoxelWorld } from '@mobwise/world-core';
import type { Bot } from 'mineflayer';
import { Vec3 } from 'vec3';
import { EYE_HEIGHT } from '../player';

/** From the eyes to a block's centre. The game allows 4.5, and ignores a use from further off. */
const REACH = 4;

interface Request {
  readonly centre: Vec3;
  readonly open: boolean;
}

/** Uses doors, gates and trapdoors as a player does: one at a time, from within reach, while looking at them. */
export class DoorUse {
  private requests: Request[] = [];

  constructor(
    private readonly bot: Bot,
    private readonly world: VoxelWorld,
  ) {}

  ask(cell: Point, open: boolean): void {
    const centre = new Vec3(cell.x, cell.y, cell.z).floor().translate(0.5, 0.5, 0.5);
    this.requests = [...this.requests.filter((request) => !request.centre.equals(centre)), { centre, open }];
  }

  forget(): void {
    this.requests = [];
  }

  /** Call once a tick. True if it turned to a door and used it. */
  useDoor(): boolean {
    const { bot } = this;
    if (this.requests.length === 0) return false;
    // To a server every use is a toggle, so a door that someone else has moved meanwhile is left alone.
    this.requests = this.requests.filter(({ centre, open }) => this.world.getBlock(centre)?.includes(`open=${!open}`));
    const eyes = bot.entity.position.offset(0, EYE_HEIGHT, 0);
    const index = this.requests.findIndex(({ centre }) => centre.distanceTo(eyes) <= REACH);
    if (index < 0) return false;
    const { centre } = this.requests.splice(index, 1)[0]!;
    void bot.lookAt(centre, true);
    // A use that fails leaves the door shut, which the controller reports as a refusal.
    bot.activateBlock(bot.blockAt(centre)!).catch(() => {});
    return true;
  }
}
