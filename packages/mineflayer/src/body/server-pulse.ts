import type { Bot } from 'mineflayer';

/** A server sends the time of day every 20 ticks, so one that is silent for longer than this is behind. */
const LAG_TICKS = 25;
/** After 30 seconds of silence, the game's own client gives up on a server. */
const MAX_LAG_TICKS = 600;

/** Tells a server that has fallen behind from one that is ignoring the bot: the first sends nothing at all. */
export class ServerPulse {
  private bytesRead: number | undefined;
  private silentTicks = 0;

  constructor(private readonly bot: Bot) {}

  get isLagging(): boolean {
    return this.silentTicks > LAG_TICKS && this.silentTicks <= MAX_LAG_TICKS;
  }

  tick(): void {
    // A bot on a stream that counts no bytes is never taken to lag.
    const bytesRead: number | undefined = this.bot._client.socket?.bytesRead;
    this.silentTicks = bytesRead !== undefined && bytesRead === this.bytesRead ? this.silentTicks + 1 : 0;
    this.bytesRead = bytesRead;
  }
}
