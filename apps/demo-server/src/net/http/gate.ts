import { createHash, timingSafeEqual } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { isIP } from 'node:net';
import { hostname } from 'node:os';
import { UserError } from '../../errors';

export interface Refusal {
  readonly status: number;
  readonly message: string;
}

/** Safe in a URL, a header and a cookie without escaping. */
const TOKEN_PATTERN = /^[\w.~-]{1,256}$/;
const HOST_HEADER_PATTERN = /^(?:\[(?<ipv6>[\da-f:.]+)\]|(?<name>[\w.-]+))(?::\d{1,5})?$/;

function isLoopback(host: string): boolean {
  return host === 'localhost' || host === '::1' || (isIP(host) === 4 && host.startsWith('127.'));
}

function digest(text: string): Buffer {
  return createHash('sha256').update(text).digest();
}

/** Browsers send a host's cookies to all its ports, so each server needs a name of its own. */
function cookieName(request: IncomingMessage): string {
  return `mobwise-token-${request.socket.localPort}`;
}

/** Decides who may talk to the server. */
export class Gate {
  private readonly host: string;

  constructor(
    host: string,
    private readonly token: string | undefined,
  ) {
    this.host = host.toLowerCase();
    if (token === undefined && !isLoopback(this.host)) {
      throw new UserError(`Listening on ${JSON.stringify(host)} lets other machines in, so it needs a --token`);
    }
    if (token !== undefined && !TOKEN_PATTERN.test(token)) {
      throw new UserError('The token must be 1 to 256 letters, digits, or the signs . _ ~ -');
    }
  }

  /** Stops other sites' pages, whether they call directly (Origin) or point their own name at this address (Host). */
  checkSource({ headers }: Pick<IncomingMessage, 'headers'>): Refusal | undefined {
    const host = headers.host?.toLowerCase() ?? '';
    const { ipv6, name = ipv6 } = HOST_HEADER_PATTERN.exec(host)?.groups ?? {};
    if (name === undefined || !this.answersTo(name)) {
      return { status: 403, message: 'This server does not answer to that Host. Use the address that it printed.' };
    }
    const origin = headers.origin?.toLowerCase();
    if (origin !== undefined && origin !== `http://${host}` && origin !== `https://${host}`) {
      return { status: 403, message: 'Requests from another Origin are refused.' };
    }
    return undefined;
  }

  checkToken(request: IncomingMessage, query: URLSearchParams): Refusal | undefined {
    if (this.token === undefined) return undefined;
    const expected = digest(this.token);
    const prefix = `${cookieName(request)}=`;
    const cookie = request.headers.cookie?.split(/;\s*/).find((each) => each.startsWith(prefix));
    const bearer = /^Bearer (.+)$/i.exec(request.headers.authorization ?? '')?.[1];
    const offers = [query.get('token'), bearer, cookie?.slice(prefix.length)];
    if (offers.some((offer) => offer && timingSafeEqual(digest(offer), expected))) return undefined;
    return { status: 401, message: 'This server needs its token. Open the whole address that it printed.' };
  }

  /** For a request that has passed: lets the page's later requests in without the token in their addresses. */
  cookieFor(request: IncomingMessage): string | undefined {
    return this.token && `${cookieName(request)}=${this.token}; HttpOnly; SameSite=Strict; Path=/`;
  }

  /** Any port will do, so that tunnels work. Nobody else can make a bare IP address lead here. */
  private answersTo(name: string): boolean {
    if (isLoopback(name)) return true;
    if (isLoopback(this.host)) return false;
    const machine = hostname().toLowerCase();
    return isIP(name) !== 0 || [this.host, machine, `${machine}.local`].includes(name);
  }
}
