import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, it } from 'vitest';
import { listen } from '../../src/net';
import { Gate } from '../../src/net/http/gate';
import { connect, get, serve, stillGame } from './harness';

const folder = mkdtempSync(join(tmpdir(), 'mobwise-page-'));
const pageFolder = join(folder, 'page');
mkdirSync(join(pageFolder, 'assets'), { recursive: true });
writeFileSync(join(pageFolder, 'index.html'), 'the page');
writeFileSync(join(pageFolder, 'assets', 'app.js'), 'the script');
writeFileSync(join(folder, 'private.txt'), 'not for the web');
symlinkSync(join(folder, 'private.txt'), join(pageFolder, 'link.txt'));
afterAll(() => rmSync(folder, { recursive: true }));

describe('listening', () => {
  it('is on loopback unless told otherwise', async () => {
    expect((await serve(stillGame())).url).toMatch(/^http:\/\/127\.0\.0\.1:\d+$/);
  });

  it.each(['0.0.0.0', '::', '', '192.0.2.1', '127.0.0.1.example.test'])('on "%s" needs a token', (host) => {
    expect(() => new Gate(host, undefined)).toThrow(/needs a --token/);
    expect(() => new Gate(host, 'secret')).not.toThrow();
  });

  it('refuses a missing or empty token before it opens a port', async () => {
    await expect(listen({ host: '0.0.0.0' })).rejects.toThrow(/needs a --token/);
    await expect(listen({ token: '' })).rejects.toThrow(/token must be/);
  });

  it('says in one line that a port is busy', async () => {
    const port = Number(new URL((await serve(stillGame())).url).port);
    await expect(listen({ port })).rejects.toThrow(`Port ${port} is already in use`);
  });
});

describe('a token', () => {
  it('guards the page, the metrics and the socket, but not the health check', async () => {
    const { url } = await serve(stillGame(), { token: 'secret', pageFolder });
    for (const path of ['/', '/assets/app.js', '/metrics', '/?token=secre', '/?token=secrets', '/?token=']) {
      expect((await get(url, path)).status, path).toBe(401);
    }
    await expect(connect(url.replace('secret', 'wrong'))).rejects.toThrow(/401/);
    await expect(connect(new URL(url).origin)).rejects.toThrow(/401/);
    expect((await get(url, '/healthz')).status).toBe(200);
  });

  it('is taken from the address, a bearer header or the cookie that the page sets', async () => {
    const { url } = await serve(stillGame(), { token: 'secret', pageFolder });
    await (await connect(url)).next('state');
    expect((await get(url, '/metrics', { authorization: 'Bearer secret' })).status).toBe(200);
    const [setCookie] = (await get(url, '/?token=secret')).headers['set-cookie'];
    expect(setCookie).toMatch(/HttpOnly; SameSite=Strict/);
    const cookie = `other=1; ${setCookie.split(';')[0]}`;
    expect((await get(url, '/assets/app.js', { cookie })).body).toBe('the script');
    await (await connect(new URL(url).origin, { headers: { cookie } })).next('state');
  });
});

describe('other sites', () => {
  it.each(['http://example.test', 'null', 'http://127.0.0.1:1', 'http://127.0.0.1.example.test'])(
    'are refused by the Origin %s',
    async (origin) => {
      const { url } = await serve(stillGame());
      await expect(connect(url, { origin })).rejects.toThrow(/403/);
      expect((await get(url, '/metrics', { origin })).status).toBe(403);
      await (await connect(url, { origin: url })).next('state');
    },
  );

  it.each(['example.test', 'localhost.example.test', '127.0.0.1.example.test', 'a@localhost', '192.0.2.1'])(
    'are refused by the Host %s, even with a matching Origin',
    async (host) => {
      const { url } = await serve(stillGame());
      await expect(connect(url, { headers: { host }, origin: `http://${host}` })).rejects.toThrow(/403/);
      expect((await get(url, '/healthz', { host })).status).toBe(403);
    },
  );

  it.each(['localhost:9000', 'LOCALHOST', '[::1]:80'])('do not include a tunnel at %s', async (host) => {
    expect((await get((await serve(stillGame())).url, '/healthz', { host })).status).toBe(200);
  });

  it('are refused by name on a public address too, where any IP address is accepted', () => {
    const statusFor = (host: string) => new Gate('0.0.0.0', 'secret').checkSource({ headers: { host } })?.status;
    expect([statusFor('192.0.2.1:8080'), statusFor('example.test:8080')]).toEqual([undefined, 403]);
  });
});

describe('files', () => {
  it('are served with their type, under a policy that allows no outside request', async () => {
    const { url } = await serve(stillGame(), { pageFolder });
    const page = await get(url, '/');
    expect(page.body).toBe('the page');
    expect(page.headers['content-security-policy']).toContain("default-src 'self'");
    expect((await get(url, '/assets/app.js')).headers['content-type']).toMatch(/^text\/javascript/);
    expect((await get(url, '/', {}, 'POST')).status).toBe(405);
  });

  it("never come from outside the page's folder", async () => {
    const { url } = await serve(stillGame(), { pageFolder });
    const escapes = ['/../', '/assets/../../', '/%2e%2e/', '/..%2f', '/..\\', '/%00/../', '/%/', `/${folder}/`];
    for (const path of [...escapes.map((start) => `${start}private.txt`), '/link.txt', '/assets']) {
      expect(await get(url, path), path).toMatchObject({ status: 404, body: 'Not found.\n' });
    }
  });
});
