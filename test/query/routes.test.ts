import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { parse } from 'csv-parse/sync';
import { beforeAll, describe, expect, test } from 'vitest';
import {
  FacetsSchema,
  SummarySchema,
  VariantDetailSchema,
  VariantPageSchema,
} from '../../api/variants/schemas.js';
import { ReportSchema } from '../../api/reports/schemas.js';
import { CandidatesSchema } from '../../api/cases/candidate-routes.js';
import { ChangesSchema, SeenBeforeSchema } from '../../api/workbench/schemas.js';
import { writeDemoVcf } from '../../genomics/reference/demo/index.js';
import { demoHome, toyHome } from '../support/bundles.js';
import { startService } from '../support/service.js';
import { temporaryDirectory } from '../support/temporary.js';
import { openTable, TOY_GENOME, vcfText } from './support.js';

let service;
let api;
let stranger;
let trio;

/** Also holds the answer to the schema that the OpenAPI document gives for it. */
async function get(path, schema) {
  const { status, body } = await api.get(path);
  expect(status, JSON.stringify(body)).toBe(200);
  if (schema) expect(schema.parse(body)).toEqual(body);
  return body;
}

const page = (query, job = trio) => get(`${job}/variants?${query}`, VariantPageSchema);
const genes = async (query) => (await page(query)).variants.map(({ gene }) => gene);

async function runJob(fields) {
  const job = await api.runJob(fields);
  expect(job.error).toBeNull();
  return `/jobs/${job.job_id}`;
}

beforeAll(async () => {
  service = await startService({ bundlesFrom: await demoHome() });
  ({ api } = service);
  stranger = await service.client({ account: 'elsewhere' });
  const path = join(temporaryDirectory(), 'trio.vcf');
  await writeDemoVcf(path);
  trio = await runJob({
    file: { path },
    snv_annotation: true,
    sv_annotation: true,
    enable_pathogenicity_scoring: true,
  });
}, 300_000);

describe('the variant list', () => {
  test('pages through every row once', async () => {
    const first = await page('limit=100&sort=-impact');
    const second = await page(`limit=100&sort=-impact&cursor=${first.next_cursor}`);
    expect(second.next_cursor).toBeNull();
    expect(new Set([...first.variants, ...second.variants].map(({ row_id }) => row_id)).size).toBe(
      first.total,
    );
    expect((await api.get(`${trio}/variants?cursor=${first.next_cursor}`)).body.errors[0].field).toBe(
      'cursor',
    );
  });

  test('filters small and structural variants', async () => {
    const { variants } = await page(
      'gene=demo1&consequence=stop_gained,frameshift_variant&max_af=0.01&sample=proband',
    );
    expect(variants).toMatchObject([
      { gene: 'DEMO1', clinvar: { significance: 'Pathogenic' }, gnomad: null, gnomad_status: 'absent' },
    ]);
    expect(Object.keys(variants[0].genotypes)).toEqual(['proband']);
    expect((await page('sv_type=DEL')).variants.map(({ sv }) => sv.type)).toEqual(['DEL', 'DEL']);
    expect(await page('impact=high&clinvar=Pathogenic,Likely+pathogenic')).toEqual(
      await page('impact=HIGH&clinvar=pathogenic,likely_pathogenic'),
    );
    expect((await page('region=demo1:1-1,000,000,demo2')).total).toBe(
      (await page('region=demo1&region=demo2')).total,
    );
    expect((await page('gene=DEMO1,TYPO')).warnings).toMatchObject([{ code: 'unknown_genes', count: 1 }]);
  });

  test.each([
    'genes=DEMO1',
    'limit=1001',
    'max_af=2',
    'max_af=',
    'consequence=missense',
    'region=1:9-5',
    'region=1:x',
    'sample=nobody',
    'cursor=x',
    'panel=none',
    'saved_filter=none',
    'sort=luck',
  ])('refuses %s and names the parameter', async (query) => {
    const { status, body } = await api.get(`${trio}/variants?${query}`);
    expect([status, body.errors[0].field.replace('[0]', '')]).toEqual([400, query.split('=')[0]]);
  });

  test("is hidden from another account, like all of a job's routes", async () => {
    const paths =
      'variants variants/0 variants/0/seen-before variants/facets variants/summary variants/export?format=vcf case candidates changes report sv-verdicts variants/0/sv-reviews';
    for (const path of paths.split(' '))
      expect((await stranger.get(`${trio}/${path}`)).status, path).toBe(404);
    expect((await stranger.post(`${trio}/reanalyze`)).status).toBe(404);
    expect((await stranger.request('PATCH', `${trio}/case`, {})).status).toBe(404);
  });

  test('has facets, a summary and details', async () => {
    const { total, variants } = await page('gene=DEMO5&consequence=missense_variant&clinvar=benign');
    const { facets } = await get(
      `${trio}/variants/facets?gene=DEMO5&consequence=missense_variant&clinvar=benign`,
      FacetsSchema,
    );
    expect(facets.clinvar).toEqual([{ value: 'benign', count: total }]);
    expect(await get(`${trio}/variants/summary?sample=mother`, SummarySchema)).toMatchObject({
      sample: 'mother',
    });
    const detail = await get(`${trio}/variants/${variants[0].row_id}`, VariantDetailSchema);
    expect(detail.variant).toEqual(variants[0]);
    expect(detail.transcripts[0]).toMatchObject({ shown: true, hgvsp: variants[0].hgvsp });
    expect(detail.gnomad.groups.length).toBeGreaterThan(1);
    expect(detail.record.format.father.GT).toMatch(/1/);
    expect((await api.get(`${trio}/variants/99999`)).status).toBe(404);
  });

  test('exports the same rows in every format, and a VCF of the records as they are', async () => {
    const query = 'impact=HIGH&sort=-qual';
    const places = (rows) => rows.map(({ chrom, pos }) => `${chrom}:${pos}`);
    const expected = places((await page(query)).variants);
    const exported = async (format) =>
      Buffer.from(await (await api.fetch(`${trio}/variants/export?${query}&format=${format}`)).arrayBuffer());
    expect(places(parse(await exported('csv'), { columns: true }))).toEqual(expected);
    expect(places(parse(await exported('tsv'), { columns: true, delimiter: '\t' }))).toEqual(expected);
    const parquet = join(temporaryDirectory(), 'export.parquet');
    writeFileSync(parquet, await exported('parquet'));
    expect(places(await openTable(parquet).rows())).toEqual(expected);

    const { job_id, files } = await get(trio);
    const whole = gunzipSync(await api.download(job_id, files.find(({ kind }) => kind === 'vcf').name))
      .toString()
      .split('\n');
    const wanted = whole.filter(
      (line) => line.startsWith('#') || expected.includes(line.split('\t', 2).join(':')),
    );
    expect((await exported('vcf')).toString()).toBe(`${wanted.join('\n')}\n`);
  });
});

test('saved filters and panels belong to their account', async () => {
  expect((await api.put('/api/panels/two genes', { genes: ['DEMO1', 'DEMO3'] })).status).toBe(200);
  const filter = {
    panel: ['two genes'],
    impact: 'HIGH',
    max_af: 0.01,
    pass_only: true,
    consequence: 'stop_gained,splice_donor_variant',
  };
  expect((await api.put('/api/filters/mine', { filter })).body).toMatchObject({ name: 'mine', filter });
  expect((await genes('saved_filter=mine')).sort()).toEqual(['DEMO1', 'DEMO3']);
  expect(await genes('saved_filter=mine&consequence=stop_gained')).toEqual(['DEMO1']);
  expect((await api.put('/api/filters/bad', { filter: { max_af: 'low' } })).body.errors[0].field).toBe(
    'filter.max_af',
  );
  expect((await stranger.get('/api/panels')).body.panels.map(({ name }) => name)).toEqual(['acmg_sf']);
  expect((await stranger.delete('/api/filters/mine')).status).toBe(404);
  expect((await api.delete('/api/panels/acmg_sf')).status).toBe(409);
  expect((await api.delete('/api/filters/mine')).status).toBe(204);
});

test("a pedigree and HPO terms lead to the demo family's findings", async () => {
  expect((await api.get(`${trio}/variants?inheritance=de_novo`)).body.detail).toMatch(/needs a pedigree/);
  const ped = 'F proband father mother 2 2\nF mother 0 0 2 1\nF father 0 0 1 1\n';
  expect((await api.put(`${trio}/pedigree`, { ped })).body.pedigree.proband).toBe('proband');
  const rare = 'max_af=0.001&impact=HIGH,MODERATE';
  expect(await genes(`${rare}&inheritance=de_novo&consequence=stop_gained`)).toEqual(['DEMO1']);
  expect(await genes(`${rare}&inheritance=homozygous_recessive`)).toEqual(['DEMO3']);
  expect(
    await genes(`${rare}&inheritance=compound_heterozygous&clinvar=pathogenic,likely_pathogenic`),
  ).toEqual(['DEMO2', 'DEMO2']);

  const { body } = await api.request('PATCH', `${trio}/case`, { phenotype_terms: ['Seizure', 'not a term'] });
  expect(body).toMatchObject({
    hpo_terms: [{ id: 'HP:0001250' }],
    pedigree: { proband: 'proband' },
    warnings: [{ code: 'unknown_phenotype_terms' }],
  });
  const { candidates } = await get(`${trio}/candidates`, CandidatesSchema);
  expect(candidates[0]).toMatchObject({
    rank: 1,
    classification: 'Pathogenic',
    phenotype: { gene: 'DEMO1', score: 1 },
  });
  expect(candidates[1].score).toBeLessThan(candidates[0].score);

  const inDemo2 = async (sample) =>
    (await get(`${trio}/candidates?gene=DEMO2&clinvar=pathogenic,likely_pathogenic&sample=${sample}`))
      .candidates;
  expect((await inDemo2('proband')).map(({ carrier_only }) => carrier_only)).toEqual([false, false]);
  expect((await inDemo2('mother')).map(({ carrier_only }) => carrier_only)).toEqual([true]);
});

test('a misspelt relative or gene is pointed out, and the report keeps to the family', async () => {
  const { body } = await api.put(`${trio}/pedigree`, { ped: 'F proband fahter mother 2 2' });
  expect(body.warnings.at(-1)).toMatchObject({
    code: 'people_not_in_job',
    message: expect.stringContaining('fahter'),
  });
  await api.request('PATCH', `${trio}/case`, { phenotype_terms: [], indication_genes: ['DEMO1', 'DEOM2'] });

  const reviewer = await service.client({ holder: 'reviewer-1', reviewer: true });
  const [{ row_id, sv }] = (await page('sv_type=DEL')).variants;
  await reviewer.post(`${trio}/variants/${row_id}/sv-reviews`, { class: sv.rank });
  const report = await get(`${trio}/report`, ReportSchema);
  expect(report.warnings).toMatchObject([
    { code: 'unknown_genes', message: expect.stringContaining('DEOM2') },
  ]);
  expect(report.findings[0].genotypes).toHaveProperty('mother');
  expect(JSON.stringify(report)).not.toContain('"father":{');
  expect(report.samples).toEqual(['proband', 'mother']);
});

describe('a reviewed case', () => {
  const assembly = 'GRCh37';
  const record = (allele, significance) =>
    `P ${allele} . . CLNSIG=${significance};CLNREVSTAT=criteria_provided,_single_submitter`;
  const install = (...clinvar) =>
    toyHome({
      ...TOY_GENOME,
      transcripts: TOY_GENOME.transcripts.replace('TOY2', 'TP53'),
      assembly,
      home: service.home,
      clinvar: vcfText(clinvar),
    });
  const file = (...records) => ({ content: vcfText(records, ['S']) });
  let job, reviewer;

  async function sign(pos, ref, alt, review) {
    const { body } = await api.post('/api/analyze/classify-variant', {
      variant_data: { chrom: 'P', pos, ref, alt },
      classification_type: 'acmg',
      assembly,
      job_id: job.split('/')[2],
    });
    await reviewer.post(`/api/classifications/${body.classification_id}/review`, review);
  }

  beforeAll(async () => {
    await install(record('28 1 G A', 'Uncertain_significance'), record('29 2 C T', 'Benign'));
    const calls = ['P 25 . G GCAG', 'P 28 . G A', 'P 29 . C T', 'P 63 . A T', 'Q 5 . A T'].map(
      (call) => `${call} . . . GT 0/1`,
    );
    job = await runJob({ file: file(...calls), assembly, snv_annotation: true });
    reviewer = await service.client({ holder: 'reviewer-1', reviewer: true });
    await sign(16, 'A', 'ACAG', { decision: 'approve' });
    await sign(63, 'A', 'T', {
      changes: [{ code: 'PVS1', strength: 'very_strong' }, { code: 'PS3' }],
      comment: 'A test.',
    });
  }, 200_000);

  test('is seen in other samples under any spelling, with its verdict', async () => {
    const other = await runJob({
      file: file('chrP 16 . ACAGCAGCAG ACAGCAGCAGCAG . . . GT 1/1', 'chrP 28 . G A . . . GT 0/0'),
      assembly,
    });
    expect((await page('gene=TOY1', other)).warnings).toMatchObject([{ code: 'filter_without_data' }]);
    expect(await get(`${job}/variants/0/seen-before`, SeenBeforeSchema)).toMatchObject({
      carriers: [{ job_id: other.split('/')[2], sample: 'S', genotype: { gt: '1/1' } }],
      verdicts: [{ status: 'approved', reviewer: 'reviewer-1' }],
    });
    expect(await get(`${job}/variants/1/seen-before`)).toMatchObject({
      carriers: [],
      verdicts: [],
      jobs_searched: 1,
    });
  });

  test('reports a secondary finding only with consent, or as primary where it was tested for', async () => {
    const report = async (changes) => {
      await reviewer.request('PATCH', `${job}/case`, changes);
      return get(`${job}/report`, ReportSchema);
    };
    const withheld = await report({});
    expect(withheld).toMatchObject({
      findings: [{ gene: 'TOY1', row_id: 0, genotypes: { S: { gt: '0/1' } } }],
      secondary_findings: null,
      uncovered_regions: null,
      limitations: expect.arrayContaining([expect.stringMatching(/^1 record .* could not be annotated/)]),
      reviewers: ['reviewer-1'],
      warnings: [{ code: 'findings_withheld', count: 1 }],
    });
    expect(JSON.stringify(withheld)).not.toContain('TP53');
    expect((await report({ secondary_findings: true })).secondary_findings.findings).toMatchObject([
      { gene: 'TP53' },
    ]);
    const indicated = await report({ secondary_findings: false, indication_genes: ['tp53'] });
    expect(indicated.findings.map(({ gene }) => gene)).toEqual(['TP53', 'TOY1']);
  });

  test('is reanalysed with a newer bundle, and only what changed is listed', async () => {
    await install(
      record('28 1 G A', 'Pathogenic'),
      record('29 2 C T', 'Benign'),
      record('63 3 A T', 'Likely_benign'),
    );
    const { status, body } = await api.post(`${job}/reanalyze`);
    expect(status).toBe(202);
    expect((await api.waitFor(body.job_id)).status).toBe('completed');
    const later = `/jobs/${body.job_id}`;
    expect(await get(`${later}/changes`, ChangesSchema)).toMatchObject({
      total: 2,
      changes: [
        {
          kinds: ['clinvar'],
          before: { clinvar: null },
          after: { pos: 63 },
          verdict: { classification: 'Pathogenic' },
          contradicts_verdict: true,
        },
        {
          before: { clinvar: { classification: 'uncertain' } },
          after: { clinvar: { classification: 'pathogenic' } },
          verdict: null,
        },
      ],
    });
    expect((await get(`${later}/changes?kind=consequence`)).total).toBe(0);
    expect((await get(`${later}/report`)).warnings).toMatchObject([
      { code: 'earlier_findings_not_reviewed' },
    ]);
    expect((await get(`${later}/case`)).indication_genes).toEqual(['tp53']);
    expect((await page('clinvar=pathogenic', job)).total).toBe(0);
    expect((await api.get(`${job}/changes`)).status).toBe(409);
  });
});
