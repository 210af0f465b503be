import { type ClientMessage, decodeCompactState, type ServerMessage } from '@mobwise/protocol';

const FIRST_RETRY_MILLIS = 500;
const LAST_RETRY_MILLIS = 4000;
/** A running game sends a state at least once a second, so this much silence means that the link is dead. */
const SILENCE_MILLIS = 15_000;

/** Why there is no connection: no server answers, it wants another token, or it serves the page but not the socket. */
export type Loss = 'away' | 'token' | 'refused';

/** A WebSocket does not tell a page why it was refused, but a plain request does. */
async function diagnose(): Promise<Loss> {
  try {
    const { status } = await fetch('/', { method: 'HEAD', signal: AbortSignal.timeout(LAST_RETRY_MILLIS) });
    return status === 401 ? 'token' : 'refused';
  } catch {
    return 'away';
  }
}

export type Send = (message: ClientMessage) => void;

/** The WebSocket, opened again whenever it is lost. The server's cookie carries the token, if there is one. */
export class Connection {
  private socket: WebSocket | undefined;
  private retryMillis = FIRST_RETRY_MILLIS;
  private watchdog: number | undefined;

  constructor(
    private readonly onMessage: (message: ServerMessage) => void,
    private readonly onLost: (loss: Loss) => void,
  ) {}

  /** Does nothing while there is no connection: a click is not worth replaying later. */
  readonly send: Send = (message) => {
    if (this.socket?.readyState === WebSocket.OPEN) this.socket.send(JSON.stringify(message));
  };

  open(): void {
    this.socket = new WebSocket(`${location.origin.replace('http', 'ws')}/ws`);
    this.socket.binaryType = 'arraybuffer';
    let hasOpened = false;
    this.socket.onopen = () => {
      hasOpened = true;
    };
    this.socket.onclose = () => void this.retry(hasOpened);
    this.socket.onmessage = ({ data }: MessageEvent<string | ArrayBuffer>) => {
      const message: ServerMessage =
        typeof data === 'string' ? JSON.parse(data) : decodeCompactState(new Uint8Array(data));
      if (message.type === 'state') {
        this.retryMillis = FIRST_RETRY_MILLIS;
        clearTimeout(this.watchdog);
        this.watchdog = setTimeout(() => void this.retry(true), SILENCE_MILLIS);
      }
      this.onMessage(message);
    };
  }

  close(): void {
    clearTimeout(this.watchdog);
    if (this.socket === undefined) return;
    this.socket.onclose = null;
    this.socket.onmessage = null;
    this.socket.close();
  }

  private async retry(wasOpen: boolean): Promise<void> {
    this.close();
    this.onLost(wasOpen ? 'away' : await diagnose());
    setTimeout(() => this.open(), this.retryMillis);
    this.retryMillis = Math.min(LAST_RETRY_MILLIS, this.retryMillis * 1.5);
  }
}
