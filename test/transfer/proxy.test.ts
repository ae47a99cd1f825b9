import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import http from 'node:http';
import net from 'node:net';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { describe, expect, it, onTestFinished } from 'vitest';
import { builtFile } from '../../common/paths.js';
import { tunnelFor } from '../../transfer/proxy.js';
import { guardedRequest } from '../../transfer/request.js';
import { readTransferSettings } from '../../transfer/settings.js';
import { temporaryDirectory } from '../support/temporary.js';
import { keepToLoopback } from './loopback-only.js';
import { selfSignedCertificate, sendFile, serve } from './servers.js';

keepToLoopback();

/** Leads every tunnel to one loopback port, whatever it is asked for. Without a port it refuses. */
async function serveProxy(port) {
  const asked = [];
  const server = http.createServer().on('connect', (request, client) => {
    asked.push([request.url, request.headers['proxy-authorization']]);
    client.on('error', () => {});
    if (!port) return client.end('HTTP/1.1 407 Proxy Authentication Required\r\n\r\n');
    const upstream = net.connect({ host: '127.0.0.1', port }, () => {
      client.write('HTTP/1.1 200 Connection established\r\n\r\n');
      client.pipe(upstream).pipe(client);
    });
    upstream.on('error', () => client.destroy());
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return { asked, host: `127.0.0.1:${server.address().port}` };
}

describe('the way to a URL', () => {
  // This only plans, and opens no socket.
  const plan = async (url, env = {}, address = '8.8.4.4') => {
    const settings = readTransferSettings({ https_proxy: 'proxy.test:3128', ...env });
    const resolver = async () => [{ address, family: 4 }];
    return (await tunnelFor(new URL(url), { settings, resolver }))?.target ?? 'direct';
  };

  it('gives the proxy the checked address, and a name only where the operator lists it', async () => {
    expect(await plan('https://files.test/a')).toBe('8.8.4.4:443');
    expect(await plan('https://files.test/a', { VARLOOM_ALLOWED_HOSTS: 'files.test' })).toBe(
      'files.test:443',
    );
    await expect(plan('https://files.test/a', {}, '127.0.0.1')).rejects.toMatchObject({
      code: 'url_not_allowed',
    });
  });

  it.each([
    ['https://files.test/a', { NO_PROXY: 'other.test, .test' }],
    ['https://files.test:8443/a', { no_proxy: 'files.test:8443' }],
    ['https://files.test/a', { NO_PROXY: '*' }],
    ['https://127.0.0.1/a', { VARLOOM_ALLOWED_HOSTS: '127.0.0.1' }],
    ['http://files.test/a', {}],
  ])('is direct for %s with %j', async (url, env) => expect(await plan(url, env)).toBe('direct'));
});

describe('through a proxy', () => {
  const tls = selfSignedCertificate();
  const CONTENT = Buffer.from('variants\n'.repeat(4000));

  async function download(url, proxy, env = {}) {
    const file = join(temporaryDirectory(), 'file');
    const script =
      'const [, from, ...args] = process.argv; import(from).then(({ download }) => download(...args))';
    await promisify(execFile)(
      process.execPath,
      ['-e', script, builtFile('transfer/download.js'), url, file],
      {
        env: {
          NODE_EXTRA_CA_CERTS: tls.certFile,
          HTTPS_PROXY: `http://lab:p%40ss@${proxy.host}`,
          VARLOOM_ALLOWED_HOSTS: 'files.test,other.test',
          ...env,
        },
      },
    );
    return readFileSync(file);
  }

  it('a download resumes after a stall, and the server never sees the proxy’s password', async () => {
    const server = await serve(
      (request, response) => sendFile(request, response, CONTENT, { cutAfter: 30_000, stall: true }),
      tls,
    );
    const proxy = await serveProxy(server.port);
    const bytes = await download('https://files.test/a', proxy, { VARLOOM_DOWNLOAD_STALL_SECONDS: '2' });
    expect(bytes.equals(CONTENT)).toBe(true);
    expect(proxy.asked[0]).toEqual(['files.test:443', `Basic ${btoa('lab:p@ss')}`]);
    expect(server.requests.at(-1).headers).toMatchObject({ host: 'files.test', range: 'bytes=30000-' });
    expect(server.requests[0].headers).not.toHaveProperty('proxy-authorization');
  });

  it('the certificate must still be the host’s own', async () => {
    const server = await serve((_, response) => response.end('x'), tls);
    await expect(download('https://other.test/a', await serveProxy(server.port))).rejects.toThrow(/ALTNAME/);
    expect(server.requests).toEqual([]);
  });

  it('a refusal names the proxy without its password', async () => {
    const proxy = await serveProxy(null);
    const env = { HTTPS_PROXY: `http://lab:secret@${proxy.host}`, VARLOOM_ALLOWED_HOSTS: 'files.test' };
    const problem = await guardedRequest('https://files.test/a', {
      settings: readTransferSettings(env),
    }).catch((error) => error);
    expect(problem).toMatchObject({ code: 'download_failed', message: expect.stringContaining('HTTP 407') });
    expect(problem.message).not.toContain('secret');
  });
});
