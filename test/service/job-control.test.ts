import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { beforeAll, describe, expect, it } from 'vitest';
import { VarloomClient, verifyWebhook } from '../../client/index.js';
import { openStores } from '../../runtime/stores.js';
import { demoHome } from '../support/bundles.js';
import { eventually, startService } from '../support/service.js';
import { temporaryDirectory } from '../support/temporary.js';
import { selfSignedCertificate, sendFile, serve } from '../transfer/servers.js';
import { demoVcf, filesIn, heldDownload, temporalCli } from './support.js';

let service, api, vcf, tls;

const submitUrl = async (cloud_url, more = {}, client = api) =>
  (await client.post('/jobs/upload/from-cloud-url', { cloud_url, snv_annotation: true, ...more })).body
    .job_id;

async function heldJob() {
  const held = await heldDownload(vcf.content, tls);
  const id = await submitUrl(held.url);
  await eventually(() => held.requests.length > 0, 'the download to begin');
  return { ...held, id };
}

const signal = (id, name) => temporalCli(service, 'workflow', 'signal', '--workflow-id', id, '--name', name);

/** The history with its payloads decoded. */
async function historyOf(id) {
  const history = await temporalCli(service, 'workflow', 'show', '--workflow-id', id, '--output', 'json');
  return history.replace(/"data": "([^"]+)"/g, (_match, data) => atob(data));
}

beforeAll(async () => {
  vcf = await demoVcf();
  tls = selfSignedCertificate();
  const env = {
    NODE_EXTRA_CA_CERTS: tls.certFile,
    VARLOOM_ALLOWED_HOSTS: '127.0.0.1',
    VARLOOM_RUNNING_JOBS_PER_ACCOUNT: '1',
  };
  service = await startService({ bundlesFrom: await demoHome(), env });
  api = service.api;
});

describe('signals', () => {
  it('pause and resume a job from the Temporal CLI, which finds it by account and status', async () => {
    const { id, release, requests } = await heldJob();
    await signal(id, 'pause');
    release();
    const paused = await api.waitFor(id, ['paused']);
    expect(paused.steps.map(({ status }) => status)).toEqual([
      'completed',
      'pending',
      'pending',
      'pending',
      'pending',
    ]);
    expect(requests.at(-1).headers.range).toBe('bytes=100-');
    const query = "VarloomAccount = 'lab' AND VarloomStatus = 'paused'";
    await eventually(async () =>
      (await temporalCli(service, 'workflow', 'list', '--query', query)).includes(id),
    );
    expect(
      await temporalCli(service, 'workflow', 'query', '--workflow-id', id, '--type', 'status'),
    ).toContain('"status":"paused"');

    await signal(id, 'resume');
    const job = await api.waitFor(id);
    expect(job.status).toBe('completed');
    expect(JSON.stringify(job) + service.stderr + (await historyOf(id))).not.toContain('very-secret');
  });

  it('cancel a running step, leave no scratch, and allow a retry', async () => {
    const { id, release } = await heldJob();
    expect((await api.post(`/jobs/${id}/retry`)).status).toBe(409);
    expect((await api.post(`/jobs/${id}/cancel`)).status).toBe(202);
    expect(await api.waitFor(id)).toMatchObject({ status: 'cancelled', error: null });
    expect((await api.post(`/jobs/${id}/pause`)).body.code).toBe('conflict');
    await eventually(
      () => filesIn(join(service.home, 'cache')).length + filesIn(join(service.home, 'scratch')).length === 0,
    );

    release();
    expect((await api.post(`/jobs/${id}/retry`)).status).toBe(202);
    expect(await api.waitFor(id)).toMatchObject({ status: 'completed', attempt: 2 });
  });
});

describe('a broken file', () => {
  it('fails at once with its line, keeps its original, and stays out of the history', async () => {
    const content = `${vcf.content}demo1\tJANE_DOE\t.\tA\tC\t.\t.\t.\tGT\t0/1\t0/0\t0/0\n`;
    const job = await api.runJob({ file: { content }, snv_annotation: true });
    expect(job.error).toMatchObject({ code: 'invalid_file', line: content.split('\n').length - 1 });
    expect(job.error.detail).toContain('JANE_DOE');
    expect((await api.download(job.job_id, job.files[0].name)).toString()).toBe(content);
    const history = await historyOf(job.job_id);
    expect(history).not.toMatch(/"attempt": 2|JANE_DOE/);
    expect(history).toContain('invalid_file');
    expect(service.stderr).not.toContain('JANE_DOE');
  });

  it('fails a download that is not there, without retrying', async () => {
    const server = await serve((_request, response) => response.writeHead(404).end(), tls);
    const job = await api.waitFor(await submitUrl(`${server.origin}/gone.vcf`));
    expect([job.step, job.error.code, server.requests.length]).toEqual(['stage', 'download_failed', 1]);
  });
});

describe('the reconciler', () => {
  it('starts a job that was stored but never started, and one whose workflow is lost', async () => {
    const server = await serve((request, response) => sendFile(request, response, vcf.content), tls);
    const stores = await openStores(service.databaseUrl());
    const model = await stores.jobs.find((await api.get('/jobs')).body.jobs[0].job_id);
    const inputs = [{ field: 'file', name: 'a.vcf', url: `${server.origin}/a.vcf` }];
    for (const id of ['never-started', 'workflow-lost']) await stores.jobs.create({ ...model, id, inputs });
    const halfWay = { ...model.state, status: 'running', step: 'validate' };
    await stores.jobStatus.save({ jobId: 'workflow-lost', attempt: 1 }, halfWay, 1);
    await stores.database.end();
    expect((await api.waitFor('workflow-lost')).status).toBe('completed');
    expect((await api.waitFor('never-started')).status).toBe('completed');
  });

  it('fails a job that an operator terminated', async () => {
    const { id } = await heldJob();
    await temporalCli(service, 'workflow', 'terminate', '--workflow-id', id);
    expect((await api.waitFor(id)).error).toMatchObject({
      code: 'workflow_ended',
      detail: expect.stringContaining('terminated'),
    });
  });
});

describe('accounts take turns', () => {
  it("keeps an account's further jobs waiting while another account's runs, and deletes a running job whole", async () => {
    const { id } = await heldJob();
    const server = await serve((request, response) => sendFile(request, response, vcf.content), tls);
    const waiting = await submitUrl(`${server.origin}/a.vcf`);
    const other = await service.client({ account: 'other' });
    expect((await other.waitFor(await submitUrl(`${server.origin}/b.vcf`, {}, other))).status).toBe(
      'completed',
    );
    expect((await api.get(`/jobs/${waiting}`)).body.status).toBe('queued');

    expect((await api.delete(`/jobs/${id}`)).status).toBe(204);
    expect((await api.waitFor(waiting)).status).toBe('completed');
    expect((await api.get(`/jobs/${id}`)).status).toBe(404);
    await eventually(() =>
      ['blobs', 'cache/blobs'].every((folder) => !existsSync(join(service.home, folder, 'jobs', id))),
    );
    await eventually(
      () =>
        historyOf(id).then(
          () => false,
          () => true,
        ),
      'the history to go',
    );
  });
});

describe('scripts', () => {
  it('get a signed webhook, again after a failed delivery', async () => {
    const bodies = [];
    const receiver = await serve(async (request, response, count) => {
      bodies.push(await text(request));
      response.writeHead(count === 1 ? 500 : 204).end();
    });
    const client = new VarloomClient({ url: service.url, apiKey: api.key });
    const { job_id } = await client.upload(vcf.path, { webhook_url: `${receiver.origin}/hook` });
    await eventually(() => bodies.length === 2, 'two deliveries');
    const secret = (await api.get('/api/account')).body.webhook_secret;
    expect(JSON.parse(bodies[1])).toMatchObject({ job_id, status: 'completed' });
    expect(verifyWebhook(secret, receiver.requests[1].headers, bodies[1])).toBe(true);
    expect(verifyWebhook(secret, receiver.requests[1].headers, `${bodies[1]} `)).toBe(false);
  });

  it('submit, list and download from the command line', async () => {
    const env = { VARLOOM_URL: service.url, VARLOOM_API_KEY: api.key };
    const submitted = await service.command(['submit', vcf.path, '--wait', '--name', 'From a script'], {
      env,
    });
    const job = JSON.parse(submitted.stdout);
    expect([submitted.code, job.status]).toEqual([0, 'completed']);
    expect((await service.command(['jobs'], { env })).stdout).toMatch(
      new RegExp(`${job.job_id} +completed .* From a script`),
    );

    const folder = temporaryDirectory();
    await service.command(['download', job.job_id, '-o', folder], { env });
    expect(readFileSync(join(folder, 'annotated.vcf.gz'))).toEqual(
      await api.download(job.job_id, 'annotated.vcf.gz'),
    );
    expect(await service.command(['download', 'none'], { env })).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('not_found'),
    });
  });
});
