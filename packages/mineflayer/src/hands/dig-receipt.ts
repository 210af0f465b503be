import type { Bot } from 'mineflayer';
import type { Vec3 } from 'vec3';

/** The server's answer to a dig packet. It has the first field from 1.19, and the others from 1.14 to 1.18. */
interface Acknowledgement {
  readonly sequenceId?: number;
  readonly location?: Vec3;
  readonly status?: number;
  readonly successful?: boolean;
}

export type Block = NonNullable<ReturnType<Bot['blockAt']>>;

export const DigStatus = { START: 0, CANCEL: 1, FINISH: 2 } as const;

/**
 * The game's server tells a digger that its block is gone. Some others, flying-squid among them, tell only the other
 * players. This watches for their other signs of consent: an acknowledgement of the last blow, or an item that drops in
 * the cell. Neither counts once the server has sent the block again, which is how it refuses.
 */
export class DigReceipt {
  /** The sequence number of the last blow, once it has been sent. */
  finish: number | undefined;
  /** Whether the server has sent the block again, unchanged. */
  wasResent = false;
  private hasConsent = false;

  constructor(
    private readonly bot: Bot,
    private readonly cell: Vec3,
  ) {
    bot._client.on('acknowledge_player_digging', this.onAcknowledgement);
    bot.on('entitySpawn', this.onSpawn);
    bot.on('blockUpdate', this.onBlock);
  }

  get isGranted(): boolean {
    return this.hasConsent && !this.wasResent;
  }

  close(): void {
    this.bot._client.off('acknowledge_player_digging', this.onAcknowledgement);
    this.bot.off('entitySpawn', this.onSpawn);
    this.bot.off('blockUpdate', this.onBlock);
  }

  private readonly onAcknowledgement = ({ sequenceId, location, status, successful }: Acknowledgement): void => {
    if (this.finish === undefined) return;
    if (location === undefined) this.hasConsent ||= sequenceId === this.finish;
    else this.hasConsent ||= this.cell.equals(location) && status === DigStatus.FINISH && successful === true;
  };

  private readonly onSpawn = ({ name = '', position }: Bot['entity']): void => {
    this.hasConsent ||= this.finish !== undefined && /^item/i.test(name) && this.cell.equals(position.floored());
  };

  private readonly onBlock = (before: Block | null, after: Block | null): void => {
    this.wasResent ||= after !== null && this.cell.equals(after.position) && after.stateId === before?.stateId;
  };
}
