import type { WriteStream } from 'node:tty';
import type { Progress } from '@mobwise/protocol';

const CELLS = 24;
const CLEAR_LINE = '\r\x1b[2K';

/** One line that redraws itself in a terminal. In a log, where that would be litter, it is a line for each quarter. */
export class ProgressBar {
  private shown = '';

  constructor(private readonly output: WriteStream) {}

  show({ stage, fraction }: Progress): void {
    const steps = this.output.isTTY ? 100 : 4;
    const done = Math.floor(fraction * steps) / steps;
    const line = `[${'#'.repeat(Math.round(done * CELLS)).padEnd(CELLS, '-')}] ${`${Math.round(done * 100)}`.padStart(3)}% ${stage}`;
    if (line === this.shown) return;
    this.shown = line;
    this.output.write(this.output.isTTY ? CLEAR_LINE + line : `${line}\n`);
  }

  clear(): void {
    if (this.output.isTTY && this.shown !== '') this.output.write(CLEAR_LINE);
    this.shown = '';
  }
}
