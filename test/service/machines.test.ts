import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { connect, createSecureServer } from 'node:http2';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { ListObjectsV2Command } from '@aws-sdk/client-s3';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { blobStoreSettings, runS3Server } from '../../bench/support/s3-server.js';
import { demoHome } from '../support/bundles.js';
import { varloom } from '../support/cli.js';
import { eventually, startProcess, startService } from '../support/service.js';
import { temporaryDirectory } from '../support/temporary.js';
import { selfSignedCertificate } from '../transfer/servers.js';
import { demoVcf } from './support.js';

const API_KEY = 'temporal-key';

/** Stands in front of Temporal as a hosted one does: TLS, and no call without the key. */
async function guardedTemporal(address, tls) {
  const upstream = connect(`http://${address}`).on('error', () => {});
  const server = createSecureServer(tls).on('stream', (stream, headers) => {
    stream.on('error', () => {});
    if (headers.authorization !== `Bearer ${API_KEY}`)
      return stream.respond({ 'grpc-status': '16' }, { endStream: true });
    const call = upstream.request({ ...headers, ':scheme': 'http' }).on('error', () => stream.destroy());
    let trailers;
    call.on('trailers', (received) => (trailers = received));
    call.on('response', (received) => {
      if (stream.closed) return;
      if ('grpc-status' in received) return stream.respond(received, { endStream: true });
      stream.respond(received, { waitForTrailers: true });
      call.pipe(stream.on('wantTrailers', () => stream.sendTrailers(trailers ?? {})));
    });
    stream.on('close', () => call.close()).pipe(call);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  server.unref();
  return `127.0.0.1:${server.address().port}`;
}

describe('a gateway and two workers that share only Temporal, PostgreSQL and S3', () => {
  let s3, gateway, workers, shared, bundleHome, input, job;
  const records = (text) => text.match(/^demo.*/gm);

  beforeAll(async () => {
    [s3, bundleHome] = await Promise.all([runS3Server(temporaryDirectory()), demoHome()]);
    const tls = selfSignedCertificate();
    const store = { ...blobStoreSettings(s3), VARLOOM_SHARD_BYTES: '1000' };
    gateway = await startService({
      role: ['api'],
      bundlesFrom: bundleHome,
      env: { ...store, VARLOOM_JOB_PARALLELISM: '50' },
    });
    shared = {
      ...store,
      DATABASE_URL: gateway.databaseUrl(),
      TEMPORAL_ADDRESS: await guardedTemporal(gateway.temporalAddress, tls),
      TEMPORAL_API_KEY: API_KEY,
      TEMPORAL_TLS_SERVER_CA_CERT_PATH: tls.certFile,
      TEMPORAL_TLS_SERVER_NAME: 'files.test',
    };
    const start = (args) =>
      startProcess(['worker', ...args], { ...shared, VARLOOM_HOME: temporaryDirectory() });
    workers = await Promise.all([start([]), start(['--queues', 'annotation'])]);
    input = await demoVcf();
    job = await gateway.api.runJob({ file: input, snv_annotation: true });
  });

  afterAll(async () => {
    await Promise.all(workers?.map((worker) => worker.stop()) ?? []);
    await s3.stop();
  });

  it('both take shards, with the bundle that the job names, and give the records of one process', async () => {
    expect(job.status).toBe('completed');
    for (const worker of workers) {
      expect(worker.stderr).toMatch(/"activity":"annotateShard".*"activity completed"/);
      expect(existsSync(join(worker.home, 'bundles', job.reference.id))).toBe(true);
    }
    const alone = await varloom(['annotate', input.path], { env: { VARLOOM_HOME: bundleHome } });
    const together = gunzipSync(await gateway.api.download(job.job_id, 'annotated.vcf.gz')).toString();
    expect(records(together)).toEqual(records(alone.stdout));
    expect((await gateway.api.get(`/jobs/${job.job_id}/variants?limit=1`)).body.total).toBe(
      job.counts.records,
    );
  });

  it('refuse to start without the key to Temporal', async () => {
    const env = { ...shared, VARLOOM_HOME: temporaryDirectory(), TEMPORAL_API_KEY: 'wrong' };
    expect(await varloom(['worker'], { env })).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('Cannot use Temporal'),
    });
  });

  it('remove a deleted job from S3 and from every machine', async () => {
    const listed = async () =>
      (await s3.client.send(new ListObjectsV2Command({ Bucket: 'varloom', Prefix: 'lab/jobs/' }))).Contents ??
      [];
    expect(await listed()).toHaveLength(job.files.length);
    await gateway.api.delete(`/jobs/${job.job_id}`);
    expect((await listed()).filter(({ Key }) => !Key.endsWith('/'))).toEqual([]);
    await eventually(() =>
      [gateway, ...workers].every(({ home }) => !existsSync(join(home, 'cache/blobs/jobs', job.job_id))),
    );
  });
});
