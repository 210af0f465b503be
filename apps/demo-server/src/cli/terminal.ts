import { createInterface } from 'node:readline';
import { UserError } from '../errors';
import type { DemoServer } from '../start-server';

/** Names from saves and configs stay text: no line break or escape sequence in one reaches the terminal. */
export function printable(text: string): string {
  return text.replace(/\p{Cc}/gu, (character) => `\\x${character.charCodeAt(0).toString(16).padStart(2, '0')}`);
}

/** Runs each line of standard input as a command. The end of the input is not the end of the server. */
export function readCommands(server: DemoServer): () => void {
  // Not as a terminal, so that the shell keeps its own line editing, and Ctrl-C stays a signal.
  const lines = createInterface({ input: process.stdin, terminal: false });
  const reply = (line: string): void => console.log(printable(line));
  lines.on('error', () => lines.close());
  lines.on('line', (line) => {
    if (line.trim() === '') return;
    server
      .command(line, reply)
      .catch((error) => (error instanceof UserError ? reply(error.message) : console.error(error)));
  });
  return () => {
    lines.close();
    process.stdin.destroy();
  };
}
