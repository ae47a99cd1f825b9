import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { CandidatesSchema } from '../../api/cases/candidate-routes.js';
import { CasePageSchema, CaseSchema } from '../../api/cases/schemas.js';
import { writeDemoVcf } from '../../genomics/reference/demo/index.js';
import { demoHome } from '../support/bundles.js';
import { eventually, startService } from '../support/service.js';
import { temporaryDirectory } from '../support/temporary.js';
import { expectStatus, simulatedSites, simulatedVcf, TRIO, vcf } from './support.js';

const ANNOTATED = { snv_annotation: true, sv_annotation: true };
const DEMO_LINKS = { proband: 'kid', mother: 'mum', father: 'dad' };

let service;
let api;
let demo;

const get = (path) => expectStatus(200, api.get(path));
const codes = ({ warnings }) => warnings.map(({ code }) => code);

async function open(fields = {}) {
  const made = await expectStatus(201, api.post('/cases', { name: 'A family', people: TRIO, ...fields }));
  expect(CaseSchema.parse(made)).toEqual(made);
  return { id: made.case_id, path: `/cases/${made.case_id}`, made };
}

async function upload(content, fields = {}) {
  const job = await api.runJob({ file: { content, name: fields.name ?? 'calls.vcf' }, ...fields.form });
  expect(job.error).toBeNull();
  return job;
}

async function caseWith(files, fields) {
  const opened = await open(fields);
  const jobs = await Promise.all(files.map((content) => upload(content, { form: { case_id: opened.id } })));
  return { ...opened, jobs };
}

beforeAll(async () => {
  service = await startService({ bundlesFrom: await demoHome() });
  ({ api } = service);
  const path = join(temporaryDirectory(), 'trio.vcf');
  await writeDemoVcf(path);
  const text = readFileSync(path, 'utf8');
  const part = (isWanted) =>
    text
      .split('\n')
      .filter((line) => line.startsWith('#') || isWanted(line))
      .join('\n');
  const [whole, small, structural] = await Promise.all(
    [text, part((line) => !line.includes('<DEL>')), part((line) => line.includes('<DEL>'))].map((content) =>
      upload(content, { form: ANNOTATED }),
    ),
  );
  demo = { whole, small, structural };
}, 300_000);

describe('a case', () => {
  test('is found by its name, a patient id or a sample name, and only by its own account', async () => {
    const { id, path } = await open({
      name: 'Ørsted 100%',
      people: [{ id: 'p', patient_id: 'MRN-48213' }],
      assignee: 'Kim',
    });
    await expectStatus(
      200,
      api.post(`${path}/jobs`, { job_id: demo.whole.job_id, samples: { father: 'p' } }),
    );
    const found = async (query) =>
      CasePageSchema.parse(await get(`/cases?${query}`)).cases.map(({ case_id }) => case_id);
    for (const q of ['ørsted', '0%', 'n-4821', 'FATHER'])
      expect(await found(`q=${encodeURIComponent(q)}`)).toEqual([id]);
    expect(await found('q=r_ted')).toEqual([]);
    expect(await found('assignee=Kim&status=open')).toEqual([id]);
    expect(await found('assignee=Kim&status=closed')).toEqual([]);
    await expectStatus(200, api.delete(`${path}/jobs/${demo.whole.job_id}`));
    expect(await found('q=father')).toEqual([]);

    const stranger = await service.client({ account: 'elsewhere' });
    expect((await stranger.get('/cases')).body.cases).toEqual([]);
    for (const part of ['', '/variants', '/candidates']) await expectStatus(404, stranger.get(path + part));
    const theirs = await expectStatus(201, stranger.post('/cases', { name: 'x', people: TRIO }));
    await expectStatus(404, stranger.post(`/cases/${theirs.case_id}/jobs`, { job_id: demo.whole.job_id }));
    await expectStatus(404, api.upload({ file: { content: vcf([], []) }, case_id: theirs.case_id }));
  });

  test('is listed page by page', async () => {
    const ids = [];
    for (let count = 0; count < 3; count++) ids.push((await open({ name: 'Paged' })).id);
    const first = await get('/cases?q=paged&limit=2');
    const second = await get(`/cases?q=paged&limit=2&cursor=${first.next_cursor}`);
    expect([...first.cases, ...second.cases].map(({ case_id }) => case_id).sort()).toEqual(ids.sort());
    expect(second.next_cursor).toBeNull();
  });

  test('takes one of several saves of the same revision, and all saves of separate fields', async () => {
    const { path } = await open({ secondary_findings: true });
    const saves = await Promise.all(
      [1, 2, 3].map((n) => api.patch(path, { revision: 1, name: `Name ${n}` })),
    );
    expect(saves.map(({ status }) => status).sort()).toEqual([200, 409, 409]);
    await Promise.all([
      api.patch(path, { secondary_findings: false }),
      api.patch(path, { indication: 'Seizures' }),
    ]);
    expect(await get(path)).toMatchObject({ revision: 4, secondary_findings: false, indication: 'Seizures' });
  });

  test('refuses what cannot be, and changes nothing', async () => {
    const { id, path } = await open();
    const { job_id } = demo.small;
    const before = await expectStatus(200, api.post(`${path}/jobs`, { job_id, samples: DEMO_LINKS }));
    const old = await upload(vcf(['kid'], ['1 5 . A G . . . GT 0/1']), { form: { assembly: 'GRCh37' } });
    const refusals = [
      [400, /no sample "nobody"/, api.post(`${path}/jobs`, { job_id, samples: { nobody: 'kid' } })],
      [
        400,
        /not one of the case's people/,
        api.post(`${path}/jobs`, { job_id, samples: { proband: 'aunt' } }),
      ],
      [400, /both linked/, api.post(`${path}/jobs`, { job_id, samples: { proband: 'kid', mother: 'kid' } })],
      [400, /no sample of the job has the name/, api.post(`${path}/jobs`, { job_id: demo.whole.job_id })],
      [422, /one assembly/, api.post(`${path}/jobs`, { job_id: old.job_id })],
      [422, /one assembly/, api.upload({ file: { content: vcf([], []) }, assembly: 'GRCh37', case_id: id })],
      [400, /"dad" has a sample/, api.patch(path, { people: [{ id: 'kid' }, { id: 'mum' }] })],
      [400, /own ancestor/, api.patch(path, { people: [{ id: 'kid', father: 'kid' }] })],
    ];
    for (const [status, cause, answer] of refusals)
      expect((await expectStatus(status, answer)).detail).toMatch(cause);
    expect(await get(path)).toEqual(before);
  });

  test('says so where a job gives it no variants', async () => {
    const { path } = await caseWith([vcf(['S1', 'S2'], ['1 5 . A G . . . GT 0/1 0/1'])]);
    expect(codes(await get(path))).toEqual(['samples_not_linked']);
    const page = await get(`${path}/variants`);
    expect([page.total, codes(page)]).toEqual([0, ['samples_not_linked']]);
  });

  test('is erased only by an admin, with the jobs that are its alone', async () => {
    const { path, jobs } = await caseWith([vcf(['kid'], ['1 5 . A G . . . GT 0/1'])]);
    await api.post(`${path}/jobs`, { job_id: demo.small.job_id, samples: DEMO_LINKS });
    const tables = () => readdirSync(join(service.home, 'blobs/case-tables'));
    const others = tables();
    await get(`${path}/variants`);
    const [own] = tables().filter((name) => !others.includes(name));
    expect(own).toBeDefined();
    await expectStatus(403, (await service.client({ holder: 'A', reviewer: true })).delete(path));
    await expectStatus(204, (await service.client({ holder: 'B', admin: true })).delete(path));
    await expectStatus(404, api.get(path));
    await expectStatus(404, api.get(`/jobs/${jobs[0].job_id}`));
    await get(`/jobs/${demo.small.job_id}`);
    await eventually(() => !tables().includes(own), "the case's table to go");
  });
});

test('ranks genes and diseases by phenotype alone', async () => {
  const rank = (phenotype_terms) => api.post('/api/phenotype/rank', { phenotype_terms, limit: 2 });
  const { genes, diseases } = (await rank(['HP:0000365'])).body;
  expect(genes.map(({ gene }) => gene)).toEqual(['DEMO2', expect.any(String)]);
  expect(genes[0].score).toBeGreaterThan(genes[1].score);
  expect(diseases).toHaveLength(2);
  expect((await rank(['Cardiomyopathy'])).body.genes[0].gene).toBe('DEMO4');
});

describe("a case's variants", () => {
  let split;

  beforeAll(async () => {
    split = await open();
    for (const { job_id } of [demo.structural, demo.small])
      await expectStatus(200, api.post(`${split.path}/jobs`, { job_id, samples: DEMO_LINKS }));
    const ped = 'F proband father mother 1 2\nF mother 0 0 2 1\nF father 0 0 1 1';
    await expectStatus(200, api.put(`/jobs/${demo.whole.job_id}/pedigree`, { ped }));
  });

  test.each([
    '',
    'impact=HIGH&sort=-qual',
    'inheritance=de_novo',
    'inheritance=compound_heterozygous&max_af=0.01',
  ])('in two files are those of one file, with %j', async (query) => {
    const comparable = ({ row_id, job_id, genotypes, joint_effects, ...row }) => ({
      ...row,
      calls: Object.values(genotypes),
    });
    const [ofCase, ofJob] = await Promise.all(
      [split.path, `/jobs/${demo.whole.job_id}`].map((path) =>
        get(`${path}/variants?limit=1000&genotypes=all&${query}`),
      ),
    );
    expect(ofCase.total).toBeGreaterThan(0);
    expect(ofCase.variants.map(comparable)).toEqual(ofJob.variants.map(comparable));
  });

  test('name their job and their row in it, and have calls by person', async () => {
    const [row] = (await get(`${split.path}/variants?sv_type=DEL`)).variants;
    expect(row.job_id).toBe(demo.structural.job_id);
    expect(Object.keys(row.genotypes)).toEqual(['kid', 'mum', 'dad']);
    expect((await get(`/jobs/${row.job_id}/variants/${row.row_id}`)).variant.pos).toBe(row.pos);
  });

  test('are ranked as those of one file are', async () => {
    const ranked = async (path) =>
      CandidatesSchema.parse(await get(`${path}/candidates`)).candidates.map(
        ({ gene, score, carrier_only }) => [gene, score, carrier_only],
      );
    expect(await ranked(split.path)).toEqual(await ranked(`/jobs/${demo.whole.job_id}`));
  });

  test('come back right after their stored table is damaged', async () => {
    const before = await get(`${split.path}/variants`);
    const folder = join(service.home, 'blobs/case-tables');
    for (const name of readdirSync(folder)) writeFileSync(join(folder, name, 'variants.parquet'), 'PAR1');
    expect(await get(`${split.path}/variants`)).toEqual(before);
  });

  test('are not doubled by a reanalysis, which joins the case', async () => {
    const { path } = await open();
    const { job_id } = await upload(vcf(['kid'], ['demo1 500 . N <DEL> . . END=900 GT 0/1']), {
      form: ANNOTATED,
    });
    await api.post(`${path}/jobs`, { job_id });
    const again = await api.waitFor(
      (await expectStatus(202, api.post(`/jobs/${job_id}/reanalyze`, {}))).job_id,
    );
    expect((await get(path)).jobs.map(({ current }) => current)).toEqual([false, true]);
    expect((await get(`${path}/variants`)).variants.map((row) => row.job_id)).toEqual([again.job_id]);
  });

  test('of a parent sequenced separately are unknown where the file has no record', async () => {
    const { path } = await caseWith([
      vcf(
        ['kid'],
        [
          'chr1 10 new A G . . . GT 0/1',
          'chr1 20 maternal CAA CA . . . GT 0/1',
          'chr1 30 stated A T . . . GT 0/1',
        ],
      ),
      vcf(['mum'], ['1 20 . CA C . . . GT:DP 0/1:31', '1 30 . A T . . . GT 0/0']),
      vcf(['dad', 'other'], ['1 30 . A T . . . GT 0/0 0/1', '1 40 foreign A C . . . GT 0/0 1/1']),
    ]);
    const { variants } = await get(`${path}/variants`);
    expect(
      variants.map(({ id, genotypes }) => [id, ...Object.values(genotypes).map(({ zygosity }) => zygosity)]),
    ).toEqual([
      ['new', 'heterozygous', 'no_call', 'no_call'],
      ['maternal', 'heterozygous', 'heterozygous', 'no_call'],
      ['stated', 'heterozygous', 'reference', 'reference'],
    ]);
    expect(variants[1].genotypes.mum.dp).toBe(31);
    const deNovo = await get(`${path}/variants?inheritance=de_novo`);
    expect([deNovo.variants.map(({ id }) => id), codes(deNovo)]).toEqual([
      ['stated'],
      ['relatives_called_apart'],
    ]);
  });

  test("keep each table's other columns, and give a file without samples to the one person", async () => {
    const { id, path } = await open({ people: [{ id: 'p' }] });
    for (const content of [
      'chrom,pos,ref,alt,note\n1,5,A,G,a|b\n',
      'chrom,pos,ref,alt,lab,note\n1,9,C,T,x,y\n',
    ])
      await upload(content, { name: 'table.csv', form: { case_id: id } });
    expect((await get(`${path}/variants?sample=p`)).variants.map(({ extra }) => extra)).toEqual([
      { note: 'a|b', lab: null },
      { note: 'y', lab: 'x' },
    ]);
  });
});

describe("the checks of a case's data", () => {
  const sites = simulatedSites(11);
  const trio = (columns) => simulatedVcf(sites, { kid: 'kid', mum: 'mum', dad: 'dad', ...columns });
  const failed = ({ checks }) =>
    checks
      .filter(({ verdict }) => verdict === 'inconsistent')
      .map(({ check, people }) => `${check} ${people}`);

  test('a true trio passes all of them', async () => {
    const found = await get((await caseWith([trio()])).path);
    expect(new Set(found.checks.map(({ check, verdict }) => `${check} ${verdict}`))).toEqual(
      new Set(
        ['parent_child', 'trio', 'distinct_people', 'sex', 'contamination'].map(
          (check) => `${check} consistent`,
        ),
      ),
    );
    expect(found.warnings).toEqual([]);
  });

  test.each([
    ['another father', [trio({ dad: 'stranger' })], ['parent_child dad,kid', 'trio dad,mum,kid']],
    ['swapped parents', [trio({ mum: 'dad', dad: 'mum' })], ['sex mum', 'sex dad']],
    ['one sample twice', [trio({ dad: 'kid' })], ['distinct_people kid,dad']],
    ["a tenth of a stranger's DNA", [trio({ kid: { kid: 0.9, stranger: 0.1 } })], ['contamination kid']],
    [
      "a second file that is a stranger's",
      [trio(), simulatedVcf(sites, { kid: 'stranger' }, { variantsOnly: true })],
      ['same_person kid,kid'],
    ],
  ])('find %s', async (_, files, expected) => {
    const found = await get((await caseWith(files)).path);
    expect(failed(found)).toEqual(expected);
    expect(found.warnings).toHaveLength(expected.length);
  });

  test('cannot confirm parents from files that have no reference calls', async () => {
    const files = ['kid', 'mum', 'dad'].map((name) =>
      simulatedVcf(sites, { [name]: name === 'dad' ? 'stranger' : name }, { variantsOnly: true }),
    );
    const { checks } = await get((await caseWith(files)).path);
    const ofFather = checks.filter(
      ({ check, people }) => ['parent_child', 'trio'].includes(check) && people.includes('dad'),
    );
    expect(ofFather.map(({ verdict }) => verdict)).not.toContain('consistent');
  });

  test('reach a job by itself: its warnings, its pedigree and its filters', async () => {
    const job = await upload(trio({ dad: 'stranger', kid: { kid: 0.85, stranger: 0.15 } }));
    const path = `/jobs/${job.job_id}`;
    expect(codes(job)).toContain('contamination');
    const ped = 'F kid dad mum M affected\nF mum 0 0 F unaffected\nF dad 0 0 M 0';
    expect(codes(await expectStatus(200, api.put(`${path}/pedigree`, { ped })))).toContain(
      'relationship_mismatch',
    );
    expect(codes(await get(path))).toContain('relationship_mismatch');
    const deNovo = await get(`${path}/variants?inheritance=de_novo&region=1:1-200000000`);
    expect(codes(deNovo)).toContain('relationship_mismatch');
    expect(new Set(deNovo.variants.map(({ inheritance }) => inheritance.origin))).toEqual(
      new Set(['unknown']),
    );
    expect(codes(await get(`${path}/variants?inheritance=dominant`))).toContain('affected_status_unknown');
    await expectStatus(200, api.delete(`${path}/pedigree`));
    expect(codes(await get(path))).not.toContain('relationship_mismatch');
  });
});
