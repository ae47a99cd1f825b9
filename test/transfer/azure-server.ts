import { spawn } from 'node:child_process';
import { createHmac, randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { join } from 'node:path';
import { expect, vi } from 'vitest';
import { freePorts } from '../../cli/private-servers/ports.js';
import { PACKAGE_ROOT } from '../../common/paths.js';
import { temporaryDirectory } from '../support/temporary.js';

const ACCOUNT = 'clinic';

/** Azurite on loopback, with one account whose key is in `env`. */
export async function startAzureServer({ containers = [], publicContainers = [] } = {}) {
  const key = randomBytes(32);
  const [port] = await freePorts([0]);
  const flags = `--blobHost 127.0.0.1 --blobPort ${port} --disableTelemetry --inMemoryPersistence --silent`;
  const server = spawn(
    process.execPath,
    [join(PACKAGE_ROOT, 'node_modules/azurite/dist/src/blob/main.js'), ...flags.split(' ')],
    {
      cwd: temporaryDirectory(),
      env: { AZURITE_ACCOUNTS: `${ACCOUNT}:${key.toString('base64')}` },
      stdio: 'ignore',
    },
  );
  const exited = once(server, 'exit');
  const stop = async () => {
    server.kill('SIGKILL');
    await exited;
  };

  const endpoint = `http://127.0.0.1:${port}/${ACCOUNT}`;
  const grant = { sp: 'rwc', ss: 'b', srt: 'co', se: '2999-01-01T00:00:00Z', sv: '2019-12-12' };
  const signed = [ACCOUNT, grant.sp, grant.ss, grant.srt, '', grant.se, '', '', grant.sv, ''].join('\n');
  const sig = createHmac('sha256', key).update(signed).digest('base64');
  const signature = String(new URLSearchParams({ ...grant, sig }));
  const create = async (path, query, headers, body) => {
    const response = await fetch(`${endpoint}/${path}?${query}${signature}`, {
      method: 'PUT',
      headers,
      body,
    });
    expect(response.status).toBe(201);
  };
  try {
    for (const container of [...containers, ...publicContainers]) {
      const access = publicContainers.includes(container) ? { 'x-ms-blob-public-access': 'blob' } : {};
      await vi.waitFor(() => create(container, 'restype=container&', access), {
        timeout: 120_000,
        interval: 250,
      });
    }
  } catch (error) {
    await stop();
    throw error;
  }

  const put = (container, name, body) =>
    create(`${container}/${encodeURIComponent(name)}`, '', { 'x-ms-blob-type': 'BlockBlob' }, body);
  const connection = `AccountName=${ACCOUNT};AccountKey=${key.toString('base64')};BlobEndpoint=${endpoint};`;
  return { endpoint, signature, env: { AZURE_STORAGE_CONNECTION_STRING: connection }, put, stop };
}
