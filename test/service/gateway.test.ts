import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { request as httpRequest } from 'node:http';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import pg from 'pg';
import { beforeAll, describe, expect, it } from 'vitest';
import { demoHome } from '../support/bundles.js';
import { Api, eventually, startService } from '../support/service.js';
import { demoVcf, filesIn } from './support.js';

let service, api, other, vcf, job;

const storedJobs = () => readdirSync(join(service.home, 'blobs/jobs'));
const fieldsOf = ({ body }) => body.errors.map(({ field }) => field);

/** Sends the start of a form and leaves the request open. */
function openUpload(key, headers = {}) {
  const request = httpRequest(`${service.url}/jobs/upload`, {
    method: 'POST',
    headers: {
      authorization: `Bearer ${key}`,
      'content-type': 'multipart/form-data; boundary=x',
      ...headers,
    },
  });
  request.on('error', () => {});
  request.write(`--x\r\nContent-Disposition: form-data; name="file"; filename="a.vcf"\r\n\r\n${vcf.content}`);
  return request;
}

beforeAll(async () => {
  vcf = await demoVcf();
  service = await startService({
    bundlesFrom: await demoHome(),
    env: { VARLOOM_MAX_UPLOAD_BYTES: '1000000' },
  });
  api = service.api;
  other = await service.client({ account: 'other', tier: 'free' });
  job = await api.runJob({
    file: vcf,
    notes: 'Jane has seizures',
    snv_annotation: true,
    split_by_sample: true,
  });
});

describe('keys', () => {
  it('answers 401 before the body has arrived', async () => {
    const request = openUpload('wrong');
    const [response] = await once(request, 'response');
    expect(response.statusCode).toBe(401);
    expect(response.headers['content-type']).toContain('application/problem+json');
    request.destroy();
  });

  it('stores only a hash, and ends a key at rotation and revocation', async () => {
    const first = await service.client({ holder: 'Holder', reviewer: true });
    const database = new pg.Client(service.databaseUrl());
    await database.connect();
    const { rows } = await database
      .query('SELECT api_keys::text AS row FROM api_keys')
      .finally(() => database.end());
    expect(JSON.stringify(rows)).not.toContain(first.key.slice(-20));

    const second = new Api(service.url, (await service.command(['keys', 'rotate', first.key])).stdout.trim());
    expect((await first.get('/jobs')).status).toBe(401);
    const { body } = await second.get('/api/account');
    expect(body).toMatchObject({ account: 'lab', holder: 'Holder', reviewer: true });
    await service.command(['keys', 'revoke', body.key_id]);
    expect((await second.get('/jobs')).body.code).toBe('unauthorized');
  });

  it("hides one account's jobs from another", async () => {
    const base = `/jobs/${job.job_id}`;
    const answers = await Promise.all([
      ...['', '/events', '/variants', '/files/family.vcf'].map((path) => other.get(base + path)),
      ...['cancel', 'pause', 'resume', 'retry'].map((action) => other.post(`${base}/${action}`)),
      other.delete(base),
    ]);
    expect(new Set(answers.map(({ body }) => body.code))).toEqual(new Set(['not_found']));
    expect((await other.get('/jobs')).body.jobs.map(({ job_id }) => job_id)).not.toContain(job.job_id);
  });
});

describe('an upload', () => {
  it('completes with counts that reconcile and a synthetic label', () => {
    const { records, annotated, passed_through, rejected } = job.counts;
    expect(job).toMatchObject({ status: 'completed', progress: 1, error: null, sample_name: 'family.vcf' });
    expect(job.steps.map(({ name }) => name)).toEqual(['stage', 'validate', 'split', 'annotate', 'store']);
    expect(records).toBe(vcf.content.toString().match(/^demo/gm).length);
    expect(annotated + passed_through + rejected).toBe(records);
    expect(job.warnings.map(({ code }) => code)).toContain('synthetic_reference');
    expect(filesIn(join(service.home, 'blobs/jobs', job.job_id, 'work'))).toEqual([]);
  });

  it('gives each sample a VCF of the variants that it carries', async () => {
    const vcfs = job.files.filter(({ kind }) => kind === 'vcf');
    expect(vcfs.map(({ sample }) => sample)).toEqual([null, 'proband', 'mother', 'father']);
    const calls = gunzipSync(await api.download(job.job_id, vcfs[2].name))
      .toString()
      .match(/^demo.*/gm)
      .map((line) => line.split('\t').slice(9));
    expect(calls.length).toBeLessThan(job.counts.records);
    expect(calls.every((columns) => columns.length === 1 && /^[^:]*1/.test(columns[0]))).toBe(true);
  });

  it('serves every file whole and by range', async () => {
    for (const { name, sha256 } of job.files) {
      expect(
        createHash('sha256')
          .update(await api.download(job.job_id, name))
          .digest('hex'),
      ).toBe(sha256);
    }
    const path = `/jobs/${job.job_id}/files/family.vcf`;
    expect(await api.get(path, { range: 'bytes=2-11' })).toMatchObject({ status: 206, body: 'fileformat' });
    expect((await api.get(path, { range: 'bytes=99999999-' })).status).toBe(416);
  });

  it('stores a gzipped file unannotated on the free tier, with no reference', async () => {
    const stored = await other.runJob({
      assembly: 'GRCh37',
      file: { name: 'é "x".vcf', content: gzipSync(vcf.content) },
    });
    expect(stored).toMatchObject({ status: 'completed', reference: null, counts: { annotated: 0 } });
    expect((await other.get(`/jobs/${stored.job_id}/variants?limit=1`)).body.variants[0].gene).toBeNull();
  });

  it('leaves nothing behind when it is refused', async () => {
    const before = storedJobs();
    const refusals = [
      [other, { file: vcf, snv_annotation: true }, 403, 'tier_required'],
      [api, { file: vcf, assembly: 'hg19' }, 400, 'assembly'],
      [api, { file: vcf, snv_annotation: 'maybe' }, 400, 'snv_annotation'],
      [api, { file: vcf, snv_anotation: true }, 400, 'snv_anotation'],
      [api, { file: vcf, enable_pathogenicity_scoring: true }, 400, 'enable_pathogenicity_scoring'],
      [api, { file: vcf, second: vcf }, 400, 'second'],
      [api, { file: 'family.vcf' }, 400, 'file'],
      [api, { notes: 'no file' }, 400, 'file'],
      [api, { file: vcf, assembly: 'GRCh37', snv_annotation: true }, 409, 'reference_not_installed'],
      [api, { file: { content: '%PDF-1.7 report' } }, 415, 'unsupported_format'],
      [api, { file: { content: 'a,b\n'.repeat(300_000) } }, 413, 'too_large'],
    ];
    for (const [client, fields, status, reason] of refusals) {
      const answer = await client.upload(fields);
      expect([answer.status, status === 400 ? fieldsOf(answer)[0] : answer.body.code]).toEqual([
        status,
        reason,
      ]);
    }
    expect(storedJobs()).toEqual(before);
  });

  it('leaves nothing behind when it is cut off', async () => {
    const before = storedJobs().length;
    const request = openUpload(api.key);
    await eventually(() => storedJobs().length > before, 'the upload to begin');
    request.destroy();
    expect(await eventually(() => storedJobs().length === before, 'the upload to be removed')).toBe(true);
  });

  it('is done once for an Idempotency-Key, also when the repeats race', async () => {
    const before = storedJobs().length;
    const send = (fields) => api.upload({ file: vcf, ...fields }, { headers: { 'idempotency-key': 'once' } });
    const answers = await Promise.all([send(), send(), send()]);
    expect(answers.map(({ status }) => status)).toEqual([202, 202, 202]);
    expect(new Set(answers.map(({ headers }) => headers.get('location')))).toEqual(
      new Set([`/jobs/${answers[0].body.job_id}`]),
    );
    expect((await send({ notes: 'another patient' })).body.code).toBe('conflict');
    expect(storedJobs().length).toBe(before + 1);
  });
});

describe('JSON bodies', () => {
  const path = '/jobs/upload/from-cloud-url';

  it.each([
    [{}, 'cloud_url'],
    [{ cloud_url: 'ftp://files.test/a.vcf' }, 'cloud_url'],
    [{ cloud_url: 's3://bucket/a.vcf', snv_annotation: 'true' }, 'snv_annotation'],
    [{ cloud_url: 's3://bucket/a.vcf', notes: 'a\0b' }, 'notes'],
    [JSON.parse('['.repeat(100) + ']'.repeat(100)), 'body'],
  ])('name the field at fault in %j', async (body, field) => {
    expect(fieldsOf(await api.post(path, body))).toEqual([field]);
  });

  it('are refused when malformed', async () => {
    const response = await api.fetch(path, { method: 'POST', body: '{"cloud_url":' });
    expect([response.status, (await response.json()).code]).toEqual([400, 'invalid_request']);
  });
});

describe('limits', () => {
  it('hold an account to its quota and its rate', async () => {
    const small = await service.client({ account: 'small' });
    await service.command([
      'accounts',
      'set',
      'small',
      '--storage-quota-bytes',
      '1000',
      '--requests-per-minute',
      '3',
    ]);
    expect((await small.upload({ file: vcf })).body.code).toBe('quota_exceeded');
    const answers = await Promise.all([1, 2, 3, 4].map(() => small.get('/jobs')));
    expect(answers.map(({ status }) => status).sort()).toEqual([200, 200, 429, 429]);
    expect(Number(answers.find(({ status }) => status === 429).headers.get('retry-after'))).toBeGreaterThan(
      0,
    );
    expect((await api.get('/jobs')).status).toBe(200);
  });
});

describe('the service', () => {
  it('pages through jobs, newest first', async () => {
    const all = (await api.get('/jobs')).body;
    const first = (await api.get('/jobs?limit=1')).body;
    const rest = (await api.get(`/jobs?cursor=${first.next_cursor}`)).body;
    expect([...first.jobs, ...rest.jobs].map(({ job_id }) => job_id)).toEqual(
      all.jobs.map(({ job_id }) => job_id),
    );
    expect(all.jobs.at(-1).job_id).toBe(job.job_id);
  });

  it('answers health and OpenAPI without a key', async () => {
    for (const path of ['/healthz', '/readyz']) expect((await fetch(service.url + path)).status).toBe(200);
    const document = await (await fetch(`${service.url}/openapi.json`)).json();
    const form = document.paths['/jobs/upload'].post.requestBody.content['multipart/form-data'].schema;
    expect(Object.keys(form.properties)).toEqual(
      expect.arrayContaining(['file', 'split_by_sample', 'sv_annotation']),
    );
    expect(Object.keys(job).sort()).toEqual(Object.keys(document.components.schemas.Job.properties).sort());
    for (const [, name] of JSON.stringify(document).matchAll(/"\$ref":"([^"]+)"/g)) {
      expect(document.components.schemas).toHaveProperty([name.replace('#/components/schemas/', '')]);
    }
  });

  it('audits downloads, and logs ids but no key or patient text', async () => {
    const { entries } = (await api.get('/api/audit')).body;
    expect(entries).toContainEqual(expect.objectContaining({ action: 'job.download', subject: job.job_id }));
    const logged = service.stderr
      .split('\n')
      .filter((line) => line.startsWith('{'))
      .map((line) => JSON.parse(line));
    expect(logged).toContainEqual(
      expect.objectContaining({ job_id: job.job_id, request_id: expect.any(String) }),
    );
    for (const secret of [api.key, 'Jane', 'family.vcf']) expect(service.stderr).not.toContain(secret);
  });
});
