/** Goes up when a message or field is removed or changes its meaning. New ones may appear within a version. */
export const PROTOCOL_VERSION = 1;

export interface Limits {
  /** The longest message that a client may send. */
  readonly messageBytes: number;
  /** For each client, on average; twice as many may come in a burst. */
  readonly messagesPerSecond: number;
  /** Commands, probes and edits, which cost the game far more than other messages. Counted in the same way. */
  readonly actionsPerSecond: number;
  readonly clients: number;
  /** Characters in one command. */
  readonly commandLength: number;
  /** Blocks from the centre of an area of interest to its edge. */
  readonly areaRadius: number;
  /** Blocks in one `fill`. */
  readonly fillBlocks: number;
  /** Unsent bytes above which a client misses frames. */
  readonly backlogBytes: number;
  /** How long a client may go without reading before it is dropped. */
  readonly stallMillis: number;
}

export const DEFAULT_LIMITS: Limits = {
  messageBytes: 4096,
  messagesPerSecond: 60,
  actionsPerSecond: 10,
  clients: 32,
  commandLength: 256,
  areaRadius: 256,
  fillBlocks: 4096,
  backlogBytes: 512 * 1024,
  stallMillis: 30_000,
};
