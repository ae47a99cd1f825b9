import { beforeAll, expect, it } from 'vitest';
import { LiteratureSchema } from '../../api/literature/schemas.js';
import { expectStatus, vcf } from '../cases/support.js';
import * as toy from '../classification-service/support.js';
import { clinvar, GENOME, gnomad, HPO, rules } from '../classification/toy.js';
import { toyHome } from '../support/bundles.js';
import { eventually, startService } from '../support/service.js';
import { claim, europePmc, pdfOf, replying } from './support.js';

const { answer, codesOf, MISSENSE, IN_CLINVAR, proposal } = toy;
const FAMILY = 'In family K, the TOY variant W43R was carried by the proband and by four affected relatives.';
const SEGREGATION = claim('segregation', 'by four affected relatives', { count: 4, family: 'K' });
const TOKENS_PER_DAY = 50_000;

let service, api, reviewer, model, literature;
const ok = (request, status = 200) => expectStatus(status, request);

beforeAll(async () => {
  model = await toy.modelServer();
  literature = await europePmc([
    {
      pmid: '11',
      title: 'An open paper',
      body: `<p>${FAMILY.replace('TOY', '<italic>TOY</italic>')}</p><ref-list><p>W43R again.</p></ref-list>`,
    },
    { pmid: '12', title: 'A closed paper', abstractText: 'Nothing of the variant.' },
  ]);
  const bundlesFrom = await toyHome({
    ...{ ...GENOME, ...HPO, gene_rules: rules({ inheritance: 'AD' }) },
    gnomad: gnomad([IN_CLINVAR, 0.00001]),
    clinvar: clinvar([IN_CLINVAR, 'Pathogenic', 3]),
  });
  const env = {
    VARLOOM_EUROPE_PMC_URL: literature.url,
    VARLOOM_LITERATURE_SEARCH: 'true',
    VARLOOM_MODEL_TOKENS_PER_DAY: String(TOKENS_PER_DAY),
  };
  service = await startService({ bundlesFrom, env: { ...model.env, ...env } });
  ({ api } = service);
  reviewer = await service.client({ holder: 'Reviewer', reviewer: true });
});

async function classified(client = api, more = {}) {
  model.script(answer());
  const { classification_id } = await ok(client.post(toy.CLASSIFY, toy.request(MISSENSE, more)));
  return `/api/classifications/${classification_id}`;
}

async function read(path, request, client = api) {
  await ok(request, 202);
  const probe = async () => {
    const body = await ok(client.get(`${path}/papers`));
    return body.status === 'done' && LiteratureSchema.parse(body);
  };
  return eventually(probe, 'the papers to be read');
}

const attach = (path, content, client = api) =>
  read(
    path,
    client.upload({ file: { content, name: 'paper.pdf' } }, { path: `${path}/papers/upload` }),
    client,
  );

it('reads a PDF, and changes a class only by a review of accepted observations', async () => {
  const path = await classified();
  const pdf = await pdfOf(['A first page that says nothing of any variant at all.', FAMILY]);
  const calls = model.script(
    replying({ observations: [SEGREGATION, claim('assay_damaging', 'It abolished all activity.')] }),
  );
  const { papers, criteria, criteria_if_accepted } = await attach(path, pdf);
  expect(papers).toMatchObject([
    {
      passages: [{ page: 2, names: ['W43R'] }],
      observations: [{ page: 2, count: 4 }],
      dropped: [{ kind: 'assay_damaging' }],
    },
  ]);
  expect([criteria, criteria_if_accepted]).toMatchObject([[], [{ code: 'PP1', strength: 'strong' }]]);
  expect((await ok(api.get(path))).criteria_applied).not.toContain('PP1');

  const observation = `${path}/papers/${papers[0].paper_id}/observations/${papers[0].observations[0].observation_id}`;
  await ok(api.put(observation, { decision: 'accepted' }), 403);
  expect((await ok(reviewer.put(observation, { decision: 'struck' }))).criteria_if_accepted).toEqual([]);
  const changes = (await ok(reviewer.put(observation, { decision: 'accepted' }))).criteria;
  const signed = await ok(reviewer.post(`${path}/review`, { decision: 'override', changes }));
  expect(signed.criteria.find(({ code }) => code === 'PP1')).toMatchObject({
    strength: 'strong',
    reason: expect.stringContaining('paper.pdf, page 2'),
  });

  expect(calls).toHaveLength(1);
  const again = await classified();
  const later = model.script(toy.failure(500));
  expect((await attach(again, pdf)).papers[0].observations).toMatchObject([{ count: 4, decision: null }]);
  expect(later).toEqual([]);
  await ok((await service.client({ account: 'elsewhere' })).get(`${path}/papers`), 404);
});

it('finds papers, and never takes an outage for their absence', async () => {
  const path = await classified();
  model.script(replying({ observations: [SEGREGATION] }));
  literature.isDown = true;
  const down = await read(path, api.post(`${path}/papers`, { search: true, pubmed_ids: ['PMID: 12'] }));
  expect([down.search.hits, codesOf(down.warnings)]).toEqual([
    null,
    ['literature_unavailable', 'papers_unread'],
  ]);
  literature.isDown = false;
  const { search, papers, warnings } = await read(
    path,
    api.post(`${path}/papers`, { search: true, pubmed_ids: [12] }),
  );
  expect([search.hits, warnings]).toEqual([2, []]);
  expect(literature.queries[0]).toMatch(/^"TOY" AND \("c\.127T>C" OR .*"W43R"/);
  expect(
    papers.map(({ title, passages, warnings: own }) => [
      title,
      passages.map(({ text }) => text),
      codesOf(own),
    ]),
  ).toEqual([
    ['A closed paper', [], ['abstract_only', 'variant_not_named']],
    ['An open paper', [FAMILY], []],
  ]);
});

it('refuses a broken or huge file, and lists the passages when the tokens are spent', async () => {
  const poor = await service.client({ account: 'poor' });
  const path = await classified(poor);
  expect((await attach(path, '%PDF-1.7 and no more', poor)).papers).toMatchObject([
    { status: 'failed', warnings: [{ code: 'invalid_file' }] },
  ]);
  await ok(
    poor.upload({ file: { content: Buffer.alloc(26 << 20) } }, { path: `${path}/papers/upload` }),
    413,
  );
  await service.query(
    `INSERT INTO model_usage SELECT id, (now() AT TIME ZONE 'UTC')::date, ${TOKENS_PER_DAY} FROM accounts WHERE name = 'poor'`,
  );
  const calls = model.script(answer());
  const [, paper] = (await attach(path, FAMILY, poor)).papers;
  expect([paper.passages.length, paper.warnings[0].message, calls]).toEqual([
    1,
    expect.stringContaining('spent its tokens'),
    [],
  ]);
  await ok(poor.delete(path), 204);
  expect((await service.query(`SELECT FROM papers WHERE id = '${paper.paper_id}'`)).rowCount).toBe(0);
});

it('keeps a clinical note from the model unless the operator allows it', async () => {
  const calls = model.script(answer());
  const { terms } = await ok(api.post('/api/phenotype/notes', { text: 'Azure ears, and no red knee.' }));
  expect([terms.map(({ name, excluded }) => [name, excluded]), calls]).toEqual([
    [
      ['Blue oedema of the ear', false],
      ['Red knee', true],
    ],
    [],
  ]);
});

it("shows the model a family without names, drops what its calls refute, and marks the model's draft", async () => {
  const people = [
    {
      id: 'Ingrid',
      patient_id: 'MRN-7',
      affected: true,
      mother: 'Maren',
      father: 'Olav',
      phenotype_terms: ['Azure ear'],
    },
    { id: 'Maren' },
    { id: 'Olav' },
  ];
  const { case_id } = await ok(api.post('/cases', { name: 'Solberg', people }), 201);
  const { chrom, pos, ref, alt } = MISSENSE;
  const content = vcf(['Ingrid', 'Maren', 'Olav'], [`${chrom} ${pos} . ${ref} ${alt} . . . GT 0/1 0/0 0/1`]);
  await api.runJob({ file: { content }, case_id, snv_annotation: true });
  const description = 'The variant is de novo, parentage confirmed.';
  const calls = model.script(answer({ proposals: [proposal('PS2', description)] }));
  const result = await ok(api.post(toy.CLASSIFY, toy.request(MISSENSE, { case_id, description })));
  expect(result.model_report.dropped).toMatchObject([
    { code: 'PS2', reason: expect.stringContaining('father') },
  ]);
  const sent = calls[0].body.messages[1].content;
  expect(JSON.parse(sent)).toMatchObject({
    case: { phenotype_terms: ['Azure ear'] },
    family: { people: [{}, {}, {}] },
  });
  expect(sent).not.toMatch(/Ingrid|Maren|Olav|MRN|Solberg/);

  await ok(reviewer.post(`/api/classifications/${result.classification_id}/review`, { decision: 'approve' }));
  const [path, finding_id] = [`/cases/${case_id}/report`, result.classification_id];
  model.script(replying({ interpretation: 'It is pathogenic.' }));
  await ok(reviewer.post(`${path}/drafts`, { finding_id }), 503);
  model.script(replying({ interpretation: 'The variant is rare.' }));
  const draft = await ok(reviewer.post(`${path}/drafts`, { finding_id }));
  expect(draft).toMatchObject({
    findings: [{ interpretation_is_draft: true }],
    incomplete: [{ code: 'draft_not_accepted' }],
  });
  await ok(reviewer.post(`${path}s`, {}), 409);
  const saved = await ok(
    reviewer.patch(path, { interpretations: { [finding_id]: draft.findings[0].interpretation } }),
  );
  expect(saved).toMatchObject({
    findings: [{ interpretation_is_draft: false, interpretation_by: 'Reviewer' }],
    incomplete: [],
  });
});
