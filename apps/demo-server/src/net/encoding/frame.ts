import type { ServerMessage } from '@mobwise/protocol';

/** A message that is ready for the wire, and can be shared between clients. */
export interface Frame {
  /** They have their buffer to themselves, so that it can be handed to another thread. */
  readonly bytes: Uint8Array;
  readonly binary: boolean;
  /** Set on the frame of a chunk that the world does not have. */
  readonly unloads?: boolean;
}

const utf8 = new TextEncoder();

export function jsonFrame(message: ServerMessage): Frame {
  return { bytes: utf8.encode(JSON.stringify(message)), binary: false };
}
