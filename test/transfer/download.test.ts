import { execFile } from 'node:child_process';
import { createHash, randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, it, vi } from 'vitest';
import { builtFile } from '../../common/paths.js';
import { download } from '../../transfer/download.js';
import { guardedRequest } from '../../transfer/request.js';
import { readTransferSettings } from '../../transfer/settings.js';
import { temporaryDirectory } from '../support/temporary.js';
import { keepToLoopback } from './loopback-only.js';
import { selfSignedCertificate, sendFile, serve } from './servers.js';

keepToLoopback();

const CONTENT = randomBytes(40_000);
const hash = (algorithm, bytes, encoding = 'hex') => createHash(algorithm).update(bytes).digest(encoding);
const newFile = () => join(temporaryDirectory(), 'file');
const toLoopback = async () => [{ address: '127.0.0.1', family: 4 }];
const ranges = (server) => server.requests.map((request) => request.headers.range);

function fetchFrom(server, file, { env = {}, ...options } = {}) {
  const settings = readTransferSettings(env);
  return download(`${server.origin}/a.vcf?token=secret`, file, { trusted: true, settings, ...options });
}

describe('a download', () => {
  it('reports progress, checks length and checksum, and leaves only the file', async () => {
    const headers = { 'content-md5': hash('md5', CONTENT, 'base64') };
    const server = await serve((request, response) => sendFile(request, response, CONTENT, { headers }));
    const [file, onProgress] = [newFile(), vi.fn()];
    expect(await fetchFrom(server, file, { onProgress })).toEqual({
      bytes: CONTENT.length,
      sha256: hash('sha256', CONTENT),
      verified: ['length', 'md5'],
    });
    expect(onProgress).toHaveBeenLastCalledWith(1);
    expect(readdirSync(dirname(file))).toEqual(['file']);
  });

  it.each([
    ['dropped', false],
    ['stalled', true],
  ])('resumes by range after a %s connection', async (_, stall) => {
    const server = await serve((request, response) =>
      sendFile(request, response, CONTENT, { cutAfter: 30_000, stall }),
    );
    const file = newFile();
    await fetchFrom(server, file, { env: { VARLOOM_DOWNLOAD_STALL_SECONDS: '2' } });
    expect(readFileSync(file).equals(CONTENT)).toBe(true);
    expect(ranges(server)).toEqual([undefined, 'bytes=30000-']);
  });

  it.each([
    ['changed', { etag: '"2"' }, 50_000],
    ['shrank', { etag: '"2"' }, 100],
    ['changed its length alone', { etag: '"1"' }, 50_000],
  ])('starts again when the object %s', async (_, headers, length) => {
    const changed = randomBytes(length);
    const server = await serve((request, response, count) =>
      count === 1
        ? sendFile(request, response, CONTENT, { cutAfter: 10_000 })
        : sendFile(request, response, changed, { headers }),
    );
    const file = newFile();
    expect((await fetchFrom(server, file)).sha256).toBe(hash('sha256', changed));
    expect(readFileSync(file).equals(changed)).toBe(true);
  });

  it('starts again when the server ignores ranges, and gives up when that gets no further', async () => {
    const server = await serve((_, response, count) =>
      sendFile({ headers: {} }, response, CONTENT, { cutAfter: count < 3 ? 10_000 : undefined }),
    );
    const file = newFile();
    await expect(fetchFrom(server, file)).rejects.toMatchObject({ code: 'unavailable' });
    await fetchFrom(server, file);
    expect(readFileSync(file).equals(CONTENT)).toBe(true);
  });

  it('never joins pieces that nothing ties to one object', async () => {
    const server = await serve((request, response, count) =>
      sendFile(request, response, CONTENT, { headers: {}, cutAfter: count === 1 ? 10_000 : undefined }),
    );
    await fetchFrom(server, newFile());
    expect(ranges(server)).toEqual([undefined, undefined]);
  });

  it('refuses bytes that fail the checksum, and keeps none', async () => {
    const headers = { 'repr-digest': `sha-256=:${hash('sha256', 'other', 'base64')}:` };
    const server = await serve((request, response) => sendFile(request, response, CONTENT, { headers }));
    const file = newFile();
    await expect(fetchFrom(server, file)).rejects.toThrow(/sha256 checksum/);
    expect(readdirSync(dirname(file))).toEqual([]);
  });

  it.each([
    ['announced', (response) => response.end(CONTENT)],
    ['unannounced', (response) => response.write(CONTENT)],
  ])('stops at the size limit, %s', async (_, answer) => {
    const server = await serve((_, response) => answer(response));
    await expect(fetchFrom(server, newFile(), { maxBytes: 1000 })).rejects.toMatchObject({
      code: 'too_large',
    });
  });

  it.each([
    [403, 'download_failed', /denied/, undefined],
    [404, 'download_failed', /not found/, undefined],
    [429, 'rate_limited', /429/, 7],
    [503, 'unavailable', /503/, 7],
  ])('turns HTTP %i into %s after one request', async (status, code, message, retryAfterSeconds) => {
    const server = await serve((request, response) =>
      response.writeHead(status, { 'retry-after': '7' }).end(request.url),
    );
    const problem = await fetchFrom(server, newFile()).catch((error) => error);
    expect(problem.data).toEqual({ code, detail: expect.stringMatching(message), retryAfterSeconds });
    expect(problem.stack).not.toContain('secret');
    expect(server.requests).toHaveLength(1);
  });

  it('stops when aborted', async () => {
    const server = await serve((request, response) =>
      sendFile(request, response, CONTENT, { cutAfter: 100, stall: true }),
    );
    const controller = new AbortController();
    const onBytes = () => controller.abort(new Error('cancelled'));
    await expect(fetchFrom(server, newFile(), { signal: controller.signal, onBytes })).rejects.toThrow(
      'cancelled',
    );
  });
});

describe('https', () => {
  const tls = selfSignedCertificate();

  it('refuses an unknown authority', async () => {
    const server = await serve((_, response) => response.end(), tls);
    await expect(fetchFrom(server, newFile())).rejects.toThrow(/NODE_EXTRA_CA_CERTS/);
  });

  it('trusts NODE_EXTRA_CA_CERTS, and resumes what a killed process left', async () => {
    const headers = { etag: '"1"', 'content-md5': hash('md5', CONTENT, 'base64') };
    const server = await serve(
      (request, response) => sendFile(request, response, CONTENT, { headers, cutAfter: 30_000, stall: true }),
      tls,
    );
    const file = newFile();
    const script =
      'const [, from, ...args] = process.argv; import(from).then(({ download }) => download(...args))';
    const args = ['-e', script, builtFile('transfer/download.js'), `${server.origin}/a?token=secret`, file];
    const env = { NODE_EXTRA_CA_CERTS: tls.certFile, VARLOOM_ALLOWED_HOSTS: server.host };

    const first = execFile(process.execPath, args, { env });
    await vi.waitFor(() => expect(statSync(`${file}.partial`).size).toBe(30_000), { timeout: 50_000 });
    first.kill('SIGKILL');
    await once(first, 'exit');
    expect(readFileSync(`${file}.partial.json`, 'utf8')).not.toContain('secret');

    await once(execFile(process.execPath, args, { env }), 'exit');
    expect(readFileSync(file).equals(CONTENT)).toBe(true);
    expect(ranges(server)).toEqual([undefined, 'bytes=30000-']);
  });
});

describe('the guard on a request', () => {
  const allowing = (...hosts) => readTransferSettings({ VARLOOM_ALLOWED_HOSTS: hosts.join(',') });
  const redirectingTo = (location) => serve((_, response) => response.writeHead(302, { location }).end());

  it('refuses loopback by address and by name', async () => {
    const server = await serve((_, response) => response.end());
    for (const url of [server.origin, `http://files.test:${server.port}`]) {
      await expect(guardedRequest(url, { settings: allowing(), resolver: toLoopback })).rejects.toMatchObject(
        {
          code: 'url_not_allowed',
        },
      );
    }
    expect(server.requests).toEqual([]);
  });

  it('connects to the address that it checked, with no second look-up', async () => {
    const server = await serve((_, response) => response.writeHead(204).end());
    const resolver = vi.fn(toLoopback);
    const url = `http://files.test:${server.port}`;
    expect((await guardedRequest(url, { settings: allowing('files.test'), resolver })).status).toBe(204);
    expect(resolver).toHaveBeenCalledOnce();
  });

  it.each(['http://127.0.0.1', 'https://127.0.0.1', 'https://files.test'])(
    'refuses a redirect from a trusted host to %s on another port',
    async (origin) => {
      const inner = await serve((_, response) => response.end());
      const outer = await redirectingTo(`${origin}:${inner.port}/?token=secret`);
      const options = { settings: allowing(), trusted: true, resolver: toLoopback };
      const problem = await guardedRequest(outer.origin, options).catch((error) => error);
      expect(problem.code).toBe('url_not_allowed');
      expect(problem.message).not.toContain('secret');
      expect(inner.requests).toEqual([]);
    },
  );

  it('lets no credential follow a redirect', async () => {
    const inner = await serve((_, response) => response.writeHead(204).end());
    const outer = await redirectingTo(inner.origin);
    const headers = { authorization: 'secret', 'x-amz-security-token': 'secret', range: 'bytes=1-' };
    await guardedRequest(`http://user:secret@${outer.host}`, { headers, settings: allowing('127.0.0.1') });
    expect(Object.keys(inner.requests[0].headers).sort()).toEqual([
      'connection',
      'host',
      'range',
      'user-agent',
    ]);
  });

  it('ends a redirect loop, and does not redirect a POST', async () => {
    const server = await redirectingTo('/again');
    const settings = allowing(server.host);
    await expect(guardedRequest(server.origin, { settings })).rejects.toThrow(/more than 5 times/);
    expect((await guardedRequest(server.origin, { settings, method: 'POST', body: '{}' })).status).toBe(302);
  });
});
