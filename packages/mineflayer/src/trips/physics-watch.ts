import type { Bot } from 'mineflayer';
import type { TripOutcome } from './outcome';

const CHECK_MILLIS = 500;
/** Counted in checks and not in time, so that a process which was held up does not blame the bot. */
const PATIENCE = 20;

/**
 * mineflayer stops ticking a bot that is riding, dead, in an unloaded chunk or has its physics switched off. This
 * notices, so that a trip which is driven by those ticks still ends.
 */
export class PhysicsWatch {
  private timer: NodeJS.Timeout | undefined;
  private silentChecks = 0;

  constructor(
    private readonly bot: Bot,
    private readonly onHalt: (outcome: TripOutcome) => void,
  ) {}

  start(): void {
    this.silentChecks = 0;
    this.timer ??= setInterval(() => this.check(), CHECK_MILLIS);
  }

  noticeTick(): void {
    this.silentChecks = 0;
  }

  stop(): void {
    clearInterval(this.timer);
    this.timer = undefined;
  }

  private check(): void {
    // A login may take any time, and if it fails the connection ends.
    if (this.bot.entity !== undefined && ++this.silentChecks >= PATIENCE) this.onHalt(this.diagnose());
  }

  private diagnose(): TripOutcome {
    const { bot } = this;
    if (bot.health <= 0) return { state: 'CANCELLED', reason: 'DIED' };
    if (bot.blockAt(bot.entity.position) === null) return { state: 'PARTIAL', reason: 'CHUNK_UNLOADED' };
    return {
      state: 'STUCK',
      reason: 'STALLED',
      message: 'The bot is riding something, or its physics is switched off',
    };
  }
}
