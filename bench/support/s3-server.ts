import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { CreateBucketCommand, PutObjectCommand, S3Client } from '@aws-sdk/client-s3';
import { freePorts } from '../../cli/private-servers/ports.js';
import { findProgram } from '../../common/programs.js';

export interface S3Server {
  endpoint: string;
  credentials: { accessKeyId: string; secretAccessKey: string };
  client: S3Client;
  stop(): Promise<void>;
}

const CREDENTIALS = { accessKeyId: 'operator', secretAccessKey: 'operator-secret' };
const PORT_FLAGS = ['s3', 'master', 'volume', 'filer'].flatMap((part) => [
  `${part}.port`,
  `${part}.port.grpc`,
]);
const START_WITHIN_MS = 120_000;

/** A real S3 server (SeaweedFS) on loopback. Anyone may read the `publicBuckets`. */
export async function runS3Server(
  directory: string,
  { buckets = [], publicBuckets = [] }: { buckets?: string[]; publicBuckets?: string[] } = {},
): Promise<S3Server> {
  const weed = findProgram('weed');
  if (weed === null) throw new Error('SeaweedFS is missing. Run: npx varloom doctor --install --for-tests');
  const ports = await freePorts(PORT_FLAGS.map(() => 0));
  const server = spawn(
    weed,
    [`-logdir=${directory}`, 'server', ...configure(directory, ports, publicBuckets)],
    { cwd: directory, stdio: 'ignore' },
  );
  const exited = once(server, 'exit');
  const endpoint = `http://127.0.0.1:${ports[0]}`;
  const client = new S3Client({
    endpoint,
    region: 'us-east-1',
    credentials: CREDENTIALS,
    forcePathStyle: true,
  });
  const stop = async (): Promise<void> => {
    client.destroy();
    server.kill('SIGKILL');
    await exited;
  };

  const deadline = Date.now() + START_WITHIN_MS;
  const whenReady = async (call: () => Promise<unknown>): Promise<unknown> =>
    call().catch(async (error) => {
      if (Date.now() < deadline && server.exitCode === null) return sleep(250).then(() => whenReady(call));
      await stop();
      throw error;
    });
  for (const Bucket of ['readiness', ...buckets, ...publicBuckets])
    await whenReady(() => client.send(new CreateBucketCommand({ Bucket })));
  await whenReady(() =>
    client.send(new PutObjectCommand({ Bucket: 'readiness', Key: 'probe', Body: 'ready' })),
  );
  return { endpoint, credentials: CREDENTIALS, client, stop };
}

/** The settings that make a Varloom process keep its blobs there. */
export function blobStoreSettings({
  endpoint,
  credentials,
}: Pick<S3Server, 'endpoint' | 'credentials'>): Record<string, string> {
  return {
    VARLOOM_BLOB_STORE: 's3://varloom/lab',
    VARLOOM_S3_ENDPOINT: endpoint,
    VARLOOM_S3_ACCESS_KEY_ID: credentials.accessKeyId,
    VARLOOM_S3_SECRET_ACCESS_KEY: credentials.secretAccessKey,
  };
}

function configure(directory: string, ports: number[], publicBuckets: string[]): string[] {
  const identities = [
    {
      name: 'operator',
      credentials: [{ accessKey: CREDENTIALS.accessKeyId, secretKey: CREDENTIALS.secretAccessKey }],
      actions: ['Admin', 'Read', 'Write', 'List'],
    },
    { name: 'anonymous', actions: publicBuckets.map((bucket) => `Read:${bucket}`) },
  ];
  mkdirSync(directory, { recursive: true });
  writeFileSync(join(directory, 's3.json'), JSON.stringify({ identities }));
  const flags = {
    ...Object.fromEntries(PORT_FLAGS.map((flag, index) => [flag, ports[index]])),
    dir: directory,
    ip: '127.0.0.1',
    'ip.bind': '127.0.0.1',
    'master.telemetry': false,
    'master.peers': 'none',
    'master.volumeSizeLimitMB': 1024,
    'volume.max': 100,
    'volume.minFreeSpace': 0,
    'filer.localSocket': join(directory, 'filer.sock'),
    s3: true,
    's3.ip.bind': '127.0.0.1',
    's3.config': join(directory, 's3.json'),
    's3.localSocket': join(directory, 's3.sock'),
    's3.port.iceberg': 0,
  };
  return Object.entries(flags).map(([flag, value]) => `-${flag}=${value}`);
}
