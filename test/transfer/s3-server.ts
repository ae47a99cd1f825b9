import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { CreateBucketCommand, PutObjectCommand, S3Client } from '@aws-sdk/client-s3';
import { vi } from 'vitest';
import { findProgram } from '../../common/programs.js';
import { temporaryDirectory } from '../support/temporary.js';
import { freePorts } from './servers.js';

const CREDENTIALS = { accessKeyId: 'operator', secretAccessKey: 'operator-secret' };
const PORT_FLAGS = ['s3', 'master', 'volume', 'filer'].flatMap((part) => [
  `${part}.port`,
  `${part}.port.grpc`,
]);

/**
 * A real S3 server (SeaweedFS) on loopback. Anyone may read the `publicBuckets`; `env` holds the endpoint and
 * the key that may do anything.
 */
export async function startS3Server({ buckets = [], publicBuckets = [] } = {}) {
  const weed = findProgram('weed');
  if (!weed) throw new Error('SeaweedFS is missing. Run: npx varloom doctor --install --for-tests');
  const directory = temporaryDirectory();
  const identities = [
    {
      name: 'operator',
      credentials: [{ accessKey: CREDENTIALS.accessKeyId, secretKey: CREDENTIALS.secretAccessKey }],
      actions: ['Admin', 'Read', 'Write', 'List'],
    },
    { name: 'anonymous', actions: publicBuckets.map((bucket) => `Read:${bucket}`) },
  ];
  writeFileSync(join(directory, 's3.json'), JSON.stringify({ identities }));
  const ports = await freePorts(PORT_FLAGS.length);
  const flags = {
    ...Object.fromEntries(PORT_FLAGS.map((flag, index) => [flag, ports[index]])),
    dir: directory,
    ip: '127.0.0.1',
    'ip.bind': '127.0.0.1',
    'master.telemetry': false,
    'master.peers': 'none',
    'master.volumeSizeLimitMB': 64,
    'volume.max': 100,
    'volume.minFreeSpace': 0,
    'filer.localSocket': join(directory, 'filer.sock'),
    s3: true,
    's3.ip.bind': '127.0.0.1',
    's3.config': join(directory, 's3.json'),
    's3.localSocket': join(directory, 's3.sock'),
    's3.port.iceberg': 0,
  };
  const args = Object.entries(flags).map(([flag, value]) => `-${flag}=${value}`);
  const server = spawn(weed, [`-logdir=${directory}`, 'server', ...args], {
    cwd: directory,
    stdio: 'ignore',
  });
  const exited = once(server, 'exit');

  const endpoint = `http://127.0.0.1:${ports[0]}`;
  const client = new S3Client({
    endpoint,
    region: 'us-east-1',
    credentials: CREDENTIALS,
    forcePathStyle: true,
  });
  const put = (Bucket, Key, Body, more = {}) =>
    client.send(new PutObjectCommand({ Bucket, Key, Body, ...more }));
  const stop = async () => {
    client.destroy();
    server.kill('SIGKILL');
    await exited;
  };
  try {
    const patience = { timeout: 120_000, interval: 250 };
    for (const Bucket of ['readiness', ...buckets, ...publicBuckets]) {
      await vi.waitFor(() => client.send(new CreateBucketCommand({ Bucket })), patience);
    }
    await vi.waitFor(() => put('readiness', 'probe', 'ready'), patience);
  } catch (error) {
    await stop();
    throw error;
  }
  const env = {
    AWS_ENDPOINT_URL: endpoint,
    AWS_REGION: 'us-east-1',
    AWS_ACCESS_KEY_ID: CREDENTIALS.accessKeyId,
    AWS_SECRET_ACCESS_KEY: CREDENTIALS.secretAccessKey,
    AWS_EC2_METADATA_DISABLED: 'true',
  };
  return { endpoint, env, client, put, stop };
}
