import { readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import pg from 'pg';
import { beforeAll, expect, test } from 'vitest';
import { SearchResultSchema } from '../../api/allele-index/schemas.js';
import { vcfText } from '../query/support.js';
import { deletion, GENOME, missense, stop, vcf } from '../reports/support.js';
import { toyHome } from '../support/bundles.js';
import { eventually, startService } from '../support/service.js';

const [ARTEFACT, CAUSAL, OTHER] = [missense('APOB'), stop('DOMINANT'), stop('PTEN')];
const nameOf = ({ chrom, pos, ref, alt }) => `${chrom}-${pos}-${ref}-${alt}`;

let service, api, trio, family, single, second;

async function upload(file, fields = { snv_annotation: true, sv_annotation: true }, client = api) {
  const job = await client.runJob({ file, ...fields });
  expect(job.error).toBeNull();
  return job.job_id;
}

async function newCase(people, jobs) {
  const { body } = await api.post('/cases', { name: 'A case', type: 'germline', people });
  for (const [job_id, samples] of Object.entries(jobs))
    expect((await api.post(`/cases/${body.case_id}/jobs`, { job_id, samples })).status).toBeLessThan(300);
  return body.case_id;
}

async function search(query, client = api) {
  const { status, body } = await client.get(`/api/variants/search?${query}`);
  expect(status, JSON.stringify(body)).toBe(200);
  expect(SearchResultSchema.parse(body)).toEqual(body);
  return body;
}

const carriers = async (query) => (await search(query)).observations.map(({ sample }) => sample);

async function inHouse(owner, { pos }) {
  const { body } = await api.get(`${owner}/variants?region=P:${pos}`);
  return body.variants.find((row) => row.pos === pos).in_house;
}

async function sql(text) {
  const client = new pg.Client(service.databaseUrl());
  await client.connect();
  return (await client.query(text).finally(() => client.end())).rows;
}

beforeAll(async () => {
  service = await startService({ bundlesFrom: await toyHome(GENOME) });
  api = await service.client({ holder: 'admin-1', admin: true });
  const shifted = { ...deletion('BRCA1'), pos: deletion('BRCA1').pos + 30 };
  [trio, single, second] = await Promise.all([
    upload(
      vcf(
        ['child', 'mum', 'dad'],
        [ARTEFACT, '0/1 0/0 0/1'],
        [CAUSAL, '0/1 0/1 ./.'],
        [deletion('BRCA1'), '0/1 0/0 0/0'],
      ),
    ),
    upload(vcf(['exome'], [ARTEFACT, '1/1'], [OTHER, '0/1'], [shifted, '0/1'])),
    upload(vcf(['panel'], [ARTEFACT, '0/1'], [CAUSAL, '0/0'])),
  ]);
  family = await newCase([{ id: 'child' }, { id: 'mum' }, { id: 'dad', patient_id: 'P-2' }], {
    [trio]: undefined,
  });
}, 300_000);

test('finds carriers by any name of a variant, by gene and by region, and only in their own account', async () => {
  const { observations } = await search(`variant=${nameOf(CAUSAL)}`);
  const variant = { ...CAUSAL, gene: 'DOMINANT', consequence: ['stop_gained'] };
  expect(observations).toMatchObject(
    ['mum', 'child'].map((sample) => ({
      job_id: trio,
      case_id: family,
      sample,
      zygosity: 'heterozygous',
      variant,
    })),
  );
  expect(await carriers(`variant=${encodeURIComponent(observations[0].variant.hgvsc)}`)).toEqual([
    'mum',
    'child',
  ]);
  expect(await carriers('gene=dominant&impact=high&structural=false')).toEqual(['mum', 'child', 'exome']);
  const inside = await search(`region=chrP:${deletion('BRCA1').pos + 300}`);
  expect(inside.observations.map(({ variant }) => variant.sv.type)).toEqual(['DEL', 'DEL']);
  expect((await carriers('gene=BRCA1&structural=true')).sort()).toEqual(['child', 'exome']);

  const first = await search(`variant=${nameOf(ARTEFACT)}&limit=3`);
  const rest = await search(`variant=${nameOf(ARTEFACT)}&limit=3&cursor=${first.next_cursor}`);
  expect([first.observations.length, rest.observations.length, rest.next_cursor]).toEqual([3, 1, null]);
  const stranger = await service.client({ account: 'other' });
  expect(await search(`variant=${nameOf(ARTEFACT)}`, stranger)).toMatchObject({
    observations: [],
    jobs_searched: 0,
  });
});

test('says what it could not search', async () => {
  const refusal = async (query) => (await api.get(`/api/variants/search?${query}`)).body.code;
  expect(await refusal('')).toBe('invalid_request');
  expect(await refusal('gene=PTEN&region=P')).toBe('invalid_request');
  expect(await refusal(`variant=${nameOf({ ...CAUSAL, ref: 'G' })}`)).toBe('ref_mismatch');
  expect((await search('gene=NOSUCH')).warnings).toMatchObject([{ code: 'unknown_genes' }]);
  expect((await search('region=P&assembly=GRCh37')).warnings).toMatchObject([
    { code: 'other_assembly_not_searched', count: 3 },
  ]);
});

test("counts other people on rows and candidates, and the filter keeps a family's own variant", async () => {
  for (const owner of [`/jobs/${trio}`, `/cases/${family}`]) {
    expect(await inHouse(owner, ARTEFACT)).toEqual({ carriers: 2, homozygotes: 1, samples: 2 });
    expect(await inHouse(owner, CAUSAL)).toEqual({ carriers: 0, homozygotes: 0, samples: 2 });
    expect(await inHouse(owner, deletion('BRCA1'))).toEqual({ carriers: 1, homozygotes: 0, samples: 1 });
    const kept = async (most) =>
      (await api.get(`${owner}/variants?max_in_house_carriers=${most}`)).body.variants.map(({ pos }) => pos);
    expect(await kept(0)).toEqual([CAUSAL.pos]);
    expect(await kept(1)).toEqual([CAUSAL.pos, deletion('BRCA1').pos]);
    const { candidates } = (await api.get(`${owner}/candidates?max_in_house_carriers=1`)).body;
    expect(candidates.map(({ variant }) => variant.in_house.carriers).sort()).toEqual([0, 1]);
    const exported = await api.get(`${owner}/variants/export?format=tsv&columns=pos&max_in_house_carriers=0`);
    expect(exported.body).toBe(`pos\n${CAUSAL.pos}\n`);
  }
});

test('a reanalysis, a second file and a patient id each count once', async () => {
  const again = (await api.post(`/jobs/${single}/reanalyze`, {})).body.job_id;
  await api.waitFor(again);
  expect((await search(`variant=${nameOf(OTHER)}`)).observations).toMatchObject([{ job_id: again }]);
  expect(await inHouse(`/jobs/${trio}`, ARTEFACT)).toEqual({ carriers: 2, homozygotes: 1, samples: 2 });
  expect(await inHouse(`/jobs/${single}`, OTHER)).toEqual({ carriers: 0, homozygotes: 0, samples: 4 });

  const patient = await newCase([{ id: 'p' }], { [again]: { exome: 'p' }, [second]: { panel: 'p' } });
  expect(await inHouse(`/jobs/${trio}`, ARTEFACT)).toEqual({ carriers: 1, homozygotes: 1, samples: 1 });
  expect(await inHouse(`/jobs/${second}`, ARTEFACT)).toEqual({ carriers: 2, homozygotes: 0, samples: 3 });

  const { revision } = (await api.get(`/cases/${patient}`)).body;
  await api.patch(`/cases/${patient}`, { revision, people: [{ id: 'p', patient_id: 'P-2' }] });
  expect(await inHouse(`/cases/${family}`, ARTEFACT)).toEqual({ carriers: 0, homozygotes: 0, samples: 0 });
  expect((await api.delete(`/cases/${patient}`)).status).toBe(204);
  expect((await carriers(`variant=${nameOf(ARTEFACT)}`)).sort()).toEqual(['child', 'dad', 'exome']);
});

test('an unannotated file is found under any spelling, also by gene', async () => {
  const start = stop('ABCD1', 2).pos;
  const files = [`P ${start + 8} . G GCAG`, `P ${start + 29} . G GCAG`].map((site) => ({
    content: vcfText([`${site} . . . GT 0/1`], ['S']),
  }));
  const [plain, annotated] = await Promise.all([upload(files[0], {}), upload(files[1])]);
  expect(await carriers(`variant=P-${start + 2}-G-GCAG`)).toEqual(['S', 'S']);
  expect((await search('gene=ABCD1')).observations.map(({ job_id }) => job_id)).toEqual(
    expect.arrayContaining([plain, annotated]),
  );
  expect(await inHouse(`/jobs/${plain}`, { pos: start + 8 })).toMatchObject({ carriers: 1 });
  expect((await api.get(`/jobs/${plain}/variants?max_in_house_carriers=0`)).body.total).toBe(0);
});

test('segments are merged, lose a deleted job, and are made again when damaged or missing', async () => {
  const lone = missense('RECESSIVE');
  const jobs = await Promise.all([...'abcd'].map((name) => upload(vcf([name], [lone, '0/1']), {})));
  const folder = join(service.home, 'blobs/allele-index');
  const settled = async (jobCount) => {
    const segments = await sql('SELECT jobs, stale FROM allele_segments');
    return segments.length === 1 && segments[0].jobs === jobCount && readdirSync(folder).length === 1;
  };
  await eventually(() => settled(8), 'one merged segment');
  await api.delete(`/jobs/${jobs[0]}`);
  const expectTheRest = async () =>
    expect((await carriers(`variant=${nameOf(lone)}`)).sort()).toEqual([...'bcd']);
  await expectTheRest();
  await eventually(() => settled(7), 'the deleted calls to be gone');

  writeFileSync(join(folder, readdirSync(folder)[0], 'segment.parquet'), 'damaged');
  await eventually(async () => (await search(`variant=${nameOf(lone)}`)).warnings.length === 0);
  await expectTheRest();
  rmSync(folder, { recursive: true });
  await eventually(async () => (await search(`variant=${nameOf(lone)}`)).warnings.length === 0);
  await expectTheRest();
}, 200_000);
