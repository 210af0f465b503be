import { type ClientMessage, type Limits, type Point, TOPICS } from '@mobwise/protocol';
import { z } from 'zod';
import { UserError } from '../../errors';

const WORLD_EDGE = 30_000_000;
const MAX_NAME_LENGTH = 256;
const BAD_NAME = `a name has from 1 to ${MAX_NAME_LENGTH} characters`;
const BAD_PUSH = 'a push is from -1 to 1';

function blocksBetween(from: Point, to: Point): number {
  const span = (axis: keyof Point): number => Math.abs(Math.floor(from[axis]) - Math.floor(to[axis])) + 1;
  return span('x') * span('y') * span('z');
}

function schemaFor(limits: Limits): z.ZodType<ClientMessage> {
  const offWorld = `the world ends ${WORLD_EDGE} blocks from its middle`;
  const coordinate = z.number().min(-WORLD_EDGE, offWorld).max(WORLD_EDGE, offWorld);
  const badRadius = `an area reaches from 1 to ${limits.areaRadius} blocks`;
  const point = z.object({ x: coordinate, y: coordinate, z: coordinate });
  const area = z.object({
    x: coordinate,
    z: coordinate,
    radius: z.number().min(1, badRadius).max(limits.areaRadius, badRadius),
  });
  const push = z.number().min(-1, BAD_PUSH).max(1, BAD_PUSH);
  const name = z.string().min(1, BAD_NAME).max(MAX_NAME_LENGTH, BAD_NAME);
  return z.discriminatedUnion('type', [
    z
      .strictObject({
        type: z.literal('subscribe'),
        area: area.optional(),
        encoding: z.enum(['json', 'compact']).optional(),
        heads: z.boolean().optional(),
        topics: z.array(z.enum(TOPICS)).max(TOPICS.length).optional(),
      })
      .refine(({ area, topics }) => area || !topics?.some((topic) => topic === 'terrain' || topic === 'routes'), {
        path: ['area'],
        error: 'needed for the topics terrain and routes',
      }),
    z.strictObject({ type: z.literal('select'), id: z.uint32().nullable() }),
    z.strictObject({ type: z.literal('command'), text: z.string().trim().min(1, 'the command is empty') }),
    z.strictObject({ type: z.literal('fill'), from: point, to: point, block: name }),
    z.strictObject({ type: z.literal('undo') }),
    z.strictObject({ type: z.literal('lead'), to: point }),
    z.strictObject({ type: z.literal('steer'), x: push, z: push, jump: z.boolean() }),
    z.strictObject({ type: z.literal('probe'), from: point, to: point, mob: name, live: z.boolean().optional() }),
    z.strictObject({ type: z.literal('unprobe') }),
    z.strictObject({ type: z.literal('pause'), paused: z.boolean() }),
    z.strictObject({ type: z.literal('step') }),
  ]);
}

/** A person at the page can run into these limits, so the errors speak of what they did and not of the message. */
function withinLimits(message: ClientMessage, { commandLength, fillBlocks }: Limits): ClientMessage {
  if (message.type === 'command' && message.text.length > commandLength) {
    throw new UserError(`That command has ${message.text.length} characters; the limit is ${commandLength}`);
  }
  const blocks = message.type === 'fill' ? blocksBetween(message.from, message.to) : 0;
  if (blocks > fillBlocks) throw new UserError(`That edit covers ${blocks} blocks; the limit is ${fillBlocks}`);
  return message;
}

function parseJson(bytes: Buffer): unknown {
  try {
    return JSON.parse(bytes.toString());
  } catch {
    throw new UserError('A message must be JSON, such as {"type":"command","text":"/help"}');
  }
}

/** Gives a valid message, or throws a `UserError` that names the fault. */
export type Parser = (bytes: Buffer, binary: boolean) => ClientMessage;

export function createParser(limits: Limits): Parser {
  const schema = schemaFor(limits);
  return (bytes, binary) => {
    if (bytes.length > limits.messageBytes) {
      throw new UserError(`The message has ${bytes.length} bytes; the limit is ${limits.messageBytes}`);
    }
    if (binary) throw new UserError('A message must be JSON text, not binary');
    const { data, error } = schema.safeParse(parseJson(bytes));
    if (error === undefined) return withinLimits(data, limits);
    const { path, message } = error.issues[0]!;
    throw new UserError(`Bad message${path.length > 0 ? ` at ${path.join('.')}` : ''}: ${message}`);
  };
}
