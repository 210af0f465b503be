import { UserError } from '../errors';

/** Sends one line to whoever gave the command. It may be kept, and called after the command has returned. */
export type Reply = (line: string) => void;

export interface Command {
  /** Its words, without the slash: `'nav crowd'`. */
  readonly name: string;
  /** The name of its one optional argument, if it takes one. */
  readonly argument?: string;
  readonly summary: string;
  /** Throws a `UserError` to refuse. */
  run(reply: Reply, argument: string | undefined): void | Promise<void>;
}

export function usageOf({ name, argument }: Command): string {
  return argument === undefined ? `/${name}` : `/${name} <${argument}>`;
}

/** The commands of one server, for the page and the terminal alike. */
export class CommandManager {
  private readonly commands = new Map<string, Command>();

  register(...commands: Command[]): void {
    for (const command of commands) this.commands.set(command.name, command);
  }

  /** Every command, or those whose first word is `group`. */
  list(group?: string): Command[] {
    return [...this.commands.values()].filter(({ name }) => group === undefined || name.startsWith(`${group} `));
  }

  /** The slash is optional. `/help` lists every command, and `/nav` or `/nav help` lists that group. */
  async execute(text: string, reply: Reply): Promise<void> {
    const words = text.trim().replace(/^\//, '').split(/\s+/);
    const [first = '', second] = words.map((word) => word.toLowerCase());
    if (first === 'help') return this.help(this.list(), reply);
    const group = this.list(first);
    if (group.length > 0 && (second === undefined || second === 'help')) return this.help(group, reply);

    const command = this.commands.get(`${first} ${second}`) ?? this.commands.get(first);
    if (command === undefined) {
      const hint = group.length > 0 ? `/${first} help` : '/help';
      throw new UserError(`Unknown command ${JSON.stringify(text.trim())}. Try ${hint}`);
    }
    const rest = words.slice(command.name.split(' ').length);
    if (rest.length > (command.argument === undefined ? 0 : 1)) throw new UserError(`Usage: ${usageOf(command)}`);
    await command.run(reply, rest[0]);
  }

  private help(commands: readonly Command[], reply: Reply): void {
    const width = Math.max(...commands.map((command) => usageOf(command).length));
    for (const command of commands) reply(`${usageOf(command).padEnd(width)}  ${command.summary}`);
  }
}
