import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { Validator } from '@cfworker/json-schema';
import { Client, Connection } from '@temporalio/client';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { AlertPageSchema } from '../../api/cases/alert-routes.js';
import { ImportSchema, KnownVerdictsSchema } from '../../api/verdicts/routes.js';
import { expectStatus } from '../cases/support.js';
import { clinvar } from '../classification/toy.js';
import { GENOME, HPO, missense, pagesOf, stop, vcf } from '../reports/support.js';
import { toyHome } from '../support/bundles.js';
import { eventually, startService } from '../support/service.js';
import { describeWithData, sharedData } from '../support/shared-data.js';

const [SIGNED, QUIET, NEWLY_KNOWN, IMPORTED] = [
  stop('BRCA1'),
  missense('BRCA1'),
  missense('DOMINANT'),
  missense('PTEN'),
];
const ok = (request, status = 200) => expectStatus(status, request);
const install = (records, home) => toyHome({ ...GENOME, hpo: HPO, clinvar: clinvar(...records), home });

let service, api, reviewer, receiver;
const events = [];

beforeAll(async () => {
  receiver = createServer(async (request, response) => response.end(void events.push(await json(request))));
  await once(receiver.listen(0, '127.0.0.1'), 'listening');
  const env = {
    VARLOOM_REANALYSIS_DAYS: '30',
    VARLOOM_ALLOWED_HOSTS: `127.0.0.1:${receiver.address().port}`,
  };
  service = await startService({ bundlesFrom: await install([[SIGNED, 'Pathogenic', 3]]), env });
  ({ api } = service);
  reviewer = await service.client({ holder: 'Reviewer', reviewer: true, admin: true });
});
afterAll(() => receiver.close());

async function caseWith(variants, fields = {}, terms = ['Lump']) {
  const people = [{ id: 'p', affected: true, phenotype_terms: terms }];
  const { case_id } = await ok(api.post('/cases', { name: 'A case', people, ...fields }), 201);
  await api.runJob({
    file: vcf(['p'], ...variants.map((variant) => [variant, '0/1'])),
    case_id,
    snv_annotation: true,
  });
  return case_id;
}

const classify = (variant_data, case_id) =>
  ok(api.post('/api/analyze/classify-variant', { variant_data, classification_type: 'acmg', case_id }));

async function sign(variant, caseId, changes) {
  const { classification_id } = await classify(variant, caseId);
  const review = { decision: changes ? 'override' : 'approve', changes, comment: 'Of Mrs Private.' };
  return ok(reviewer.post(`/api/classifications/${classification_id}/review`, review));
}

it('imports verdicts after a preview, and shows them wherever the variant is met', async () => {
  const { pos, ref, alt } = IMPORTED;
  const file = {
    name: 'ours.csv',
    content: `chrom,pos,ref,alt,class,date\nP,${pos},${ref},${alt},Pathogenic,2019-03-31\nP,5,A,T,Benign,\n`,
  };
  const send = async (more) =>
    ImportSchema.parse(await ok(api.upload({ file, ...more }, { path: '/api/verdicts/import' })));
  expect(await send({ preview: true })).toMatchObject({
    readable: 1,
    imported: 0,
    refused: [{ line: 3, code: 'ref_mismatch' }],
  });
  expect((await classify(IMPORTED)).earlier_verdicts).toEqual([]);
  expect([(await send()).imported, (await send()).imported]).toEqual([1, 0]);
  expect((await classify(IMPORTED)).earlier_verdicts).toMatchObject([
    { imported: true, classification: 'Pathogenic', reviewed_at: '2019-03-31T00:00:00.000Z' },
  ]);

  const id = await caseWith([IMPORTED]);
  const shown = async () =>
    [
      (await ok(api.get(`/cases/${id}/variants`))).variants[0],
      (await ok(api.get(`/cases/${id}/candidates`))).candidates[0].variant,
    ].map((row) => row.lab_verdict);
  expect(await shown()).toMatchObject(
    Array(2).fill({ classification: 'Pathogenic', imported: true, conflicting: false }),
  );
  await sign(IMPORTED, id);
  expect(await shown()).toMatchObject(
    Array(2).fill({ classification: 'Uncertain Significance (VUS)', imported: false, conflicting: true }),
  );
  const { verdicts } = KnownVerdictsSchema.parse(await ok(api.get('/api/verdicts?conflicting=true&q=pten')));
  expect(verdicts.map(({ imported }) => imported)).toEqual([false, true]);

  const stranger = await service.client({ account: 'elsewhere', holder: 'X', reviewer: true });
  expect((await ok(stranger.get('/api/verdicts'))).verdicts).toEqual([]);
  for (const [client, status] of [
    [stranger, 404],
    [api, 403],
    [reviewer, 204],
  ])
    await ok(client.delete(`/api/verdicts/${verdicts[1].id}`), status);
  expect((await ok(api.get('/api/verdicts?conflicting=true'))).verdicts).toEqual([]);
});

it("offers an earlier verdict's evidence, but never its patient's", async () => {
  const variant = missense('APOB');
  await sign(
    variant,
    undefined,
    ['PS2', 'PS3', 'PP1'].map((code) => ({ code, reason: `Why ${code}.` })),
  );
  const [{ reusable_changes }] = (await classify(variant)).earlier_verdicts;
  expect(reusable_changes).toEqual([{ code: 'PS3', state: 'met', strength: 'strong', reason: 'Why PS3.' }]);
});

it("prints a PanelApp panel's version, as it was when the case ordered it", async () => {
  const send = (version) => {
    const genes = Object.entries({ BRCA1: '3', PTEN: '2' }).map(([entity_name, confidence_level]) => ({
      entity_name,
      confidence_level,
    }));
    const file = { content: JSON.stringify({ id: 7, name: 'Lumps', version, genes }) };
    return ok(api.upload({ file, name: 'lumps' }, { path: '/api/panels/import' }));
  };
  expect(await send('1.2')).toMatchObject({
    genes: ['BRCA1'],
    warnings: [{ code: 'genes_left_out', count: 1 }],
  });
  const id = await caseWith([QUIET], { panels: ['lumps'] });
  await send('2.0');
  const { report_id } = await ok(reviewer.post(`/cases/${id}/reports`, {}), 201);
  const pages = await pagesOf(
    Buffer.from(await (await api.fetch(`/reports/${report_id}?format=pdf`)).arrayBuffer()),
  );
  expect(pages.join(' ')).toContain('lumps (PanelApp 7, version 1.2, rated green)');
  expect((await ok(api.patch(`/cases/${id}`, { indication_genes: ['PTEN'] }))).panels).toEqual([]);
  await ok(api.patch(`/cases/${id}`, { panels: ['unknown'] }), 400);
});

it('reanalyses on its schedule, and raises only what needs a person, once', async () => {
  await ok(
    reviewer.patch('/api/account/settings', {
      alert_webhook_url: `http://127.0.0.1:${receiver.address().port}/`,
    }),
  );
  const solved = await caseWith([SIGNED, NEWLY_KNOWN]);
  await sign(SIGNED, solved);
  await ok(reviewer.post(`/cases/${solved}/reports`, {}), 201);
  const unsolved = await caseWith([NEWLY_KNOWN, QUIET], {}, ['Tremor']);
  await install(
    [
      [SIGNED, 'Benign', 3],
      [NEWLY_KNOWN, 'Pathogenic', 3],
    ],
    service.home,
  );

  const connection = await Connection.connect({ address: service.temporalAddress });
  const temporal = new Client({ connection });
  const { scheduleId } = await eventually(
    async () => (await temporal.schedule.list()[Symbol.asyncIterator]().next()).value,
    'the schedule',
  );
  const schedule = temporal.schedule.getHandle(scheduleId);
  await schedule.trigger();
  const { action } = await eventually(
    async () => (await schedule.describe()).info.recentActions[0],
    'the scheduled run',
  );
  await temporal.workflow.result(action.workflow.workflowId);

  const open = async () => AlertPageSchema.parse(await ok(api.get('/api/alerts'))).alerts;
  const alerts = await open();
  expect(alerts.map(({ case_id, kind }) => `${case_id} ${kind}`).sort()).toEqual(
    [`${solved} evidence_changed`, `${unsolved} new_candidate`].sort(),
  );
  expect(events.map(({ alert_id }) => alert_id)).toEqual(alerts.map(({ alert_id }) => alert_id));
  const jobCounts = () =>
    Promise.all([solved, unsolved].map(async (id) => (await ok(api.get(`/cases/${id}`))).jobs.length));
  expect(await jobCounts()).toEqual([1, 2]);

  await ok(api.post(`/api/alerts/${alerts[0].alert_id}/dismiss`), 403);
  await ok(reviewer.post(`/api/alerts/${alerts[0].alert_id}/dismiss`), 204);
  await ok(api.post('/api/reanalysis'), 202);
  const [{ id }] = (await service.query("SELECT id FROM accounts WHERE name = 'lab'")).rows;
  await temporal.workflow.result(`${id}-reanalysis`);
  await connection.close();
  expect([await open(), events.length, await jobCounts()]).toEqual([[alerts[1]], 2, [1, 2]]);
});

describeWithData('the ClinVar submission', () => {
  it("passes NCBI's schema, and says nothing of any patient", async () => {
    const other = await service.client({ account: 'submitter', holder: 'Reviewer', reviewer: true });
    await ok(other.get('/api/verdicts/export?format=clinvar'), 409);
    // ClinVar knows only human chromosomes.
    await service.query(`UPDATE verdicts SET contig = '17'`);
    const submission = await ok(api.get('/api/verdicts/export?format=clinvar'));
    const schema = JSON.parse(readFileSync(sharedData('schemas/clinvar_submission_api_schema.json')));
    const validator = new Validator(schema, '2020-12');
    expect(validator.validate(submission).errors).toEqual([]);
    expect(validator.validate({ ...submission, germlineSubmission: [{}] }).valid).toBe(false);
    expect(
      submission.germlineSubmission.map(
        ({ germlineClassification }) => germlineClassification.germlineClassificationDescription,
      ),
    ).toEqual(['Pathogenic', 'Likely pathogenic', 'Uncertain significance']);
    expect(JSON.stringify(submission)).not.toMatch(/Private|Why|Reviewer/);
  });
});
