import { createHash, generateKeyPairSync, randomBytes, verify } from 'node:crypto';
import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { download } from '../../transfer/download.js';
import { readTransferSettings } from '../../transfer/settings.js';
import { temporaryDirectory } from '../support/temporary.js';
import { startAzureServer } from './azure-server.js';
import { keepToLoopback } from './loopback-only.js';
import { startS3Server } from './s3-server.js';
import { sendFile, serve } from './servers.js';

keepToLoopback();

const CONTENT = randomBytes(1_000_000);
const AWKWARD_KEY = "run #1/é a+b%20(c)'.vcf";
const newFile = () => join(temporaryDirectory(), 'file');

async function fetched(url, env, { file = newFile(), ...options } = {}) {
  const { verified } = await download(url, file, { settings: readTransferSettings(env), ...options });
  return { verified, intact: readFileSync(file).equals(CONTENT) };
}

/** Begins a download and abandons it. Gives the file, to be resumed. */
async function abandoned(url, env, grants) {
  const [file, controller] = [newFile(), new AbortController()];
  const options = { file, grants, signal: controller.signal, onBytes: () => controller.abort() };
  await expect(fetched(url, env, options)).rejects.toThrow(/abort/);
  expect(statSync(`${file}.partial`).size).toBeLessThan(CONTENT.length);
  return file;
}

describe.each([
  ['s3', () => startS3Server({ buckets: ['private'], publicBuckets: ['public'] })],
  ['az', () => startAzureServer({ containers: ['private'], publicContainers: ['public'] })],
])('%s:// against a real server', (scheme, start) => {
  const [url, grants] = [`${scheme}://private/${AWKWARD_KEY}`, [`${scheme}://private`]];
  const whole = { verified: ['length', 'md5'], intact: true };
  let server;

  beforeAll(async () => {
    server = await start();
    for (const bucket of ['private', 'public']) await server.put(bucket, AWKWARD_KEY, CONTENT);
  });
  afterAll(() => server?.stop());

  it('reads a public object without a grant', async () => {
    expect(await fetched(`${scheme}://public/${AWKWARD_KEY}`, server.env)).toEqual(whole);
  });

  it('uses the credentials only where granted', async () => {
    expect(await fetched(url, server.env, { grants })).toEqual(whole);
    await expect(fetched(url, server.env, { grants: [`${scheme}://priv`, 'gs://private'] })).rejects.toThrow(
      `grant ${scheme}://private to this account`,
    );
  });

  it('says that an object is missing', async () => {
    await expect(fetched(`${url}.gz`, server.env, { grants })).rejects.toThrow(/not found \(HTTP 404\)/);
  });

  it('resumes', async () => {
    const file = await abandoned(url, server.env, grants);
    const [kept, counts] = [statSync(`${file}.partial`).size, []];
    expect(await fetched(url, server.env, { file, grants, onBytes: (count) => counts.push(count) })).toEqual(
      whole,
    );
    expect(counts[0]).toBeGreaterThan(kept);
  });

  it('notices an object that was replaced meanwhile', async () => {
    await server.put('private', 'replaced', randomBytes(CONTENT.length));
    const file = await abandoned(`${scheme}://private/replaced`, server.env, grants);
    await server.put('private', 'replaced', CONTENT);
    expect(await fetched(`${scheme}://private/replaced`, server.env, { file, grants })).toEqual(whole);
  });

  if (scheme === 'az')
    it("takes a signature from the URL, or the operator's where granted", async () => {
      const env = { AZURE_STORAGE_SERVICE_ENDPOINT: server.endpoint };
      expect(await fetched(`${url}?${server.signature}`, env)).toEqual(whole);
      env.AZURE_STORAGE_SAS_TOKEN = server.signature;
      expect(await fetched(url, env, { grants })).toEqual(whole);
      await expect(fetched(url, env)).rejects.toThrow(/denied/);
    });
});

it("signs again for the bucket's own region", async () => {
  const server = await serve((request, response) =>
    request.headers.authorization.includes('/eu-west-2/s3/')
      ? sendFile(request, response, CONTENT)
      : response.writeHead(301, { 'x-amz-bucket-region': 'eu-west-2' }).end(),
  );
  const env = { AWS_ENDPOINT_URL: server.origin, AWS_ACCESS_KEY_ID: 'id', AWS_SECRET_ACCESS_KEY: 'key' };
  expect((await fetched('s3://lab/a', env, { grants: ['s3://lab'] })).intact).toBe(true);
});

it('asks for the account of an az:// URL where the service has none', async () => {
  await expect(fetched('az://lab/a', {})).rejects.toThrow(/container@account/);
});

describe('gs:// against a stand-in', () => {
  it('sends a token only for a granted bucket', async () => {
    const { privateKey, publicKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
    const keyFile = newFile();
    const private_key = privateKey.export({ type: 'pkcs8', format: 'pem' });
    writeFileSync(
      keyFile,
      JSON.stringify({ type: 'service_account', client_email: 'a@files.test', private_key }),
    );
    const headers = {
      'x-goog-hash': `crc32c=AAAAAA==, md5=${createHash('md5').update(CONTENT).digest('base64')}`,
    };
    const server = await serve((request, response) => {
      const [, token = '', signature = ''] = /^Bearer (.*)\.(.*)$/.exec(request.headers.authorization) ?? [];
      if (!verify('sha256', Buffer.from(token), publicKey, Buffer.from(signature, 'base64url'))) {
        return response.writeHead(403).end();
      }
      sendFile(request, response, CONTENT, { headers });
    });
    const env = { STORAGE_EMULATOR_HOST: server.host, GOOGLE_APPLICATION_CREDENTIALS: keyFile };

    const url = `gs://lab/${AWKWARD_KEY}`;
    expect(await fetched(url, env, { grants: ['gs://lab'] })).toEqual({
      verified: ['length', 'md5'],
      intact: true,
    });
    expect(decodeURIComponent(server.requests[0].url)).toBe(`/lab/${AWKWARD_KEY}`);
    await expect(fetched(url, env)).rejects.toThrow(/denied/);
    expect(server.requests[1].headers.authorization).toBeUndefined();
  });

  it('takes a gzip-encoded object as stored, so that it can resume', async () => {
    const stored = gzipSync(CONTENT);
    const headers = { etag: '"1"', 'content-encoding': 'gzip' };
    const server = await serve((request, response) =>
      request.headers['accept-encoding'] === 'gzip'
        ? sendFile(request, response, stored, { headers, cutAfter: 600_000 })
        : response.end(CONTENT),
    );
    const file = newFile();
    await fetched('gs://lab/a', { STORAGE_EMULATOR_HOST: server.origin }, { file });
    expect(readFileSync(file).equals(stored)).toBe(true);
  });
});
