import { parse } from 'csv-parse/sync';
import { beforeAll, expect, test } from 'vitest';
import { ReportSchema } from '../../api/reports/schemas.js';
import { ChangesSchema, SeenBeforeSchema } from '../../api/workbench/schemas.js';
import { SvReviewsSchema, SvVerdictListSchema } from '../../api/reviews/structural-schemas.js';
import { VarloomClient } from '../../client/index.js';
import { openDatabase } from '../../storage/database.js';
import { curationList, fasta, transcript } from '../structural/toy.js';
import { toyHome } from '../support/bundles.js';
import { startService } from '../support/service.js';
import { vcfText } from './support.js';

const GENES = { FIRST: 1000, TP53: 3000, BYSTANDER: 5000, SYNDROME: 7000 };
const ROW = { first: 0, small: 1, tp53: 2, withBystander: 3, withSyndrome: 4 };

const deletion = (pos, end) => `P ${pos} . N <DEL> . PASS END=${end} GT 0/1`;
const CALLS = [
  deletion(900, 1900),
  'P 2001 . A C . PASS . GT 0/1',
  deletion(2900, 3900),
  deletion(2901, 5900),
  deletion(2902, 7900),
];

let service, api, client, jobId;

const install = (home, ...established) =>
  toyHome({
    home,
    fasta: fasta({ P: 9000 }),
    transcripts: `##gff-version 3\n${Object.entries(GENES)
      .map(([symbol, at]) => transcript({ symbol, chrom: 'P', exons: [[at, at + 599]], cds: [at, at + 599] }))
      .join('')}`,
    dosage: curationList(
      'gene',
      ...established.map((gene) => [gene, `P:${GENES[gene]}-${GENES[gene] + 599}`, 3, 0]),
    ),
  });

async function runJob(calls) {
  const job = await api.runJob({ file: { content: vcfText(calls, ['S']) }, sv_annotation: true });
  expect(job.error).toBeNull();
  return job.job_id;
}

async function get(path, schema) {
  const { body } = await api.get(path);
  expect(schema.parse(body)).toEqual(body);
  return body;
}

async function query(text) {
  const database = openDatabase(service.databaseUrl());
  return database.query(text).finally(() => database.end());
}

const reviewsOf = (row) => `/jobs/${jobId}/variants/${row}/sv-reviews`;

async function report(changes = {}) {
  await api.request('PATCH', `/jobs/${jobId}/case`, changes);
  return get(`/jobs/${jobId}/report`, ReportSchema);
}

beforeAll(async () => {
  service = await startService({ bundlesFrom: await install(undefined, 'TP53', 'SYNDROME') });
  api = await service.client({ holder: 'reviewer-1', reviewer: true });
  client = new VarloomClient({ url: service.url, apiKey: api.key });
  jobId = await runJob(CALLS);
}, 300_000);

test('a review needs a reviewer, a structural row, a class, and a reason to differ', async () => {
  const stranger = await service.client({ account: 'elsewhere', holder: 'reviewer-2', reviewer: true });
  const refusal = async (row, review, caller = api) => {
    const { body } = await caller.post(reviewsOf(row), review);
    return body.errors[0]?.field ?? body.code;
  };
  expect(await refusal(ROW.first, { class: 3 }, service.api)).toBe('reviewer_required');
  expect(await refusal(ROW.first, { class: 3 }, stranger)).toBe('not_found');
  expect(await refusal(99, { class: 3 })).toBe('not_found');
  expect(await refusal(ROW.small, { class: 3 })).toBe('conflict');
  expect(await refusal(ROW.first, { class: 6 })).toBe('class');
  expect(await refusal(ROW.first, { reason: 'No class.' })).toBe('class');
  expect(await refusal(ROW.first, { class: 5, reason: ' ' })).toBe('reason');
  expect(await refusal(ROW.first, { class: null, reason: 'Never signed.' })).toBe('conflict');
  expect(await client.variants.svReviews(jobId, ROW.first)).toEqual({
    revision: 0,
    verdict: null,
    history: [],
  });
});

test('the last review stands, the others stay, and of two that race one is refused', async () => {
  const racing = await Promise.all(
    [1, 2].map(() => api.post(reviewsOf(ROW.first), { class: 3, revision: 0 })),
  );
  expect(racing.map(({ status }) => status).sort()).toEqual([200, 409]);
  const withdrawn = await client.variants.reviewSv(jobId, ROW.first, { class: null, reason: 'Wrong row.' });
  expect(withdrawn.verdict).toBeNull();
  expect((await report()).findings).toEqual([]);

  await client.variants.reviewSv(jobId, ROW.first, { class: 4, reason: 'De novo.', revision: 2 });
  const { verdict, history } = await get(reviewsOf(ROW.first), SvReviewsSchema);
  expect(history.map(({ status }) => status)).toEqual(['approved', 'withdrawn', 'overridden']);
  expect(verdict).toMatchObject({
    class: 4,
    classification: 'Likely Pathogenic',
    engine: { rank: 3, score: 0, rank_method: 'acmg_clingen' },
    reviewer: 'reviewer-1',
    format_version: 1,
  });
  expect(await get(`/jobs/${jobId}/sv-verdicts`, SvVerdictListSchema)).toMatchObject({
    verdicts: [{ ...verdict, variant: { gene: 'FIRST' } }],
  });
  expect(await report()).toMatchObject({
    findings: [{ ...verdict, classification_type: 'sv', genes: ['FIRST'], genotypes: { S: { gt: '0/1' } } }],
    reviewers: ['reviewer-1'],
  });

  const { rows } = await query("SELECT action FROM audit_log WHERE subject LIKE '%/variants/0' ORDER BY id");
  expect(rows.map(({ action }) => action)).toEqual(['sv.approved', 'sv.withdrawn', 'sv.overridden']);
  for (const change of ['UPDATE reviews SET comment = NULL', 'DELETE FROM reviews'])
    await expect(query(change)).rejects.toThrow('append-only');
});

test('the loss of a secondary-findings gene waits for consent, unless it is part of a diagnosis', async () => {
  const rowsOf = (findings) => findings.map(({ row_id }) => row_id).sort();
  for (const row of [ROW.tp53, ROW.withBystander]) await client.variants.reviewSv(jobId, row, { class: 5 });
  const withheld = await report();
  expect(withheld.warnings).toMatchObject([{ code: 'findings_withheld', count: 2 }]);
  expect(JSON.stringify(withheld)).not.toContain('TP53');

  const optedIn = await report({ secondary_findings: true });
  expect(rowsOf(optedIn.secondary_findings.findings)).toEqual([ROW.tp53, ROW.withBystander]);

  await client.variants.reviewSv(jobId, ROW.withSyndrome, { class: 5 });
  const indicated = await report({ secondary_findings: false, indication_genes: ['BYSTANDER'] });
  expect(rowsOf(indicated.findings)).toEqual([ROW.first, ROW.withBystander, ROW.withSyndrome]);
  expect(indicated.warnings).toMatchObject([
    { code: 'findings_withheld', count: 1 },
    { code: 'secondary_genes_in_finding', message: expect.stringContaining('TP53') },
  ]);
});

test('a finding that nobody carries is pointed out, and an export tells unknown from absent', async () => {
  const other = await runJob([deletion(4900, 5900).replace('0/1', '0/0')]);
  await client.variants.reviewSv(other, 0, { class: 3 });
  expect((await client.jobs.report(other)).warnings).toMatchObject([{ code: 'finding_not_carried' }]);
  const exported = await (await client.variants.export(other, { format: 'csv' })).text();
  expect(parse(exported, { columns: true })).toMatchObject([{ sv_gnomad_status: 'not_installed' }]);
  await client.jobs.delete(other);
});

test('a long indel is a candidate by its sequence too, and is not signed twice unnoticed', async () => {
  const variant_data = { chrom: 'P', pos: 5101, ref: `${'ACGT'.repeat(13)}A`, alt: 'A' };
  const file = { content: vcfText([`P 5101 . ${variant_data.ref} A . . . GT 0/1`], ['S']) };
  const { job_id } = await api.runJob({ file, snv_annotation: true, sv_annotation: true });
  expect((await api.get(`/jobs/${job_id}/candidates`)).body.candidates).toMatchObject([
    { points: expect.any(Number), variant: { sv: { rank: 3 } } },
  ]);
  const { classification_id } = await client.classifications.classify({
    variant_data,
    classification_type: 'acmg',
    job_id,
  });
  await client.classifications.review(classification_id, { decision: 'approve' });
  await client.variants.reviewSv(job_id, 0, { class: 3 });
  expect((await client.jobs.report(job_id)).warnings).toMatchObject([{ code: 'finding_listed_twice' }]);
  await client.jobs.delete(job_id);
});

test('a verdict is seen from a similar call of another job', async () => {
  const other = await runJob([deletion(950, 1850), deletion(951, 1300)]);
  const seen = (row) => get(`/jobs/${other}/variants/${row}/seen-before`, SeenBeforeSchema);
  expect(await seen(0)).toMatchObject({
    carriers: [{ job_id: jobId, row_id: ROW.first }],
    sv_verdicts: [{ job_id: jobId, class: 4 }],
  });
  expect(await seen(1)).toMatchObject({ carriers: [], sv_verdicts: [] });
});

test('a reanalysis shows a new rank beside the verdict, and counts what is still to sign', async () => {
  await install(service.home, 'TP53', 'SYNDROME', 'FIRST');
  const { job_id: later } = await api.waitFor((await api.post(`/jobs/${jobId}/reanalyze`)).body.job_id);
  expect((await get(`/jobs/${later}/changes`, ChangesSchema)).changes).toMatchObject([
    { kinds: ['sv_rank'], after: { sv: { rank: 5 } }, sv_verdict: { class: 4, engine: { rank: 3 } } },
  ]);
  await client.variants.reviewSv(later, ROW.first, { class: 5 });
  expect(await client.jobs.report(later)).toMatchObject({
    findings: [{ class: 5 }],
    warnings: [{ code: 'earlier_findings_not_reviewed', count: 3 }],
  });
});

test('the reviews are deleted with their job', async () => {
  await client.jobs.delete(jobId);
  expect(
    (await query('SELECT job_id FROM reviews LEFT JOIN verdicts ON verdicts.id = verdict_id')).rows,
  ).toEqual([{ job_id: expect.not.stringContaining(jobId) }]);
});
