import pg from 'pg';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import {
  BatchSchema,
  ClassificationPageSchema,
  ClassificationSchema,
} from '../../api/classification/schemas.js';
import { temporalCli } from '../service/support.js';
import { eventually, startService } from '../support/service.js';
import * as toy from './support.js';

const { answer, CLASSIFY, codesOf, completion, failure, MISSENSE, proposal, request, VUS } = toy;
const BATCH = '/api/analyze/classify-variants';
const ASYNC = { prefer: 'respond-async' };
const WRONG_REF = { ...MISSENSE, ref: 'AAAA' };
const DEADLINE_SECONDS = 15;
const OVERRIDE = {
  decision: 'override',
  changes: [
    { code: 'PS2', state: 'met', reason: 'Confirmed de novo.' },
    { code: 'PS3', strength: 'moderate', reason: 'An assay.' },
  ],
};

let model, service, api, reviewer, stranger, database;
beforeAll(async () => {
  model = await toy.modelServer();
  const env = { ...model.env, VARLOOM_MODEL_DEADLINE_SECONDS: String(DEADLINE_SECONDS) };
  service = await startService({ home: await toy.toyAssemblies(), env });
  ({ api } = service);
  reviewer = await service.client({ holder: 'First Reviewer', reviewer: true });
  stranger = await service.client({
    account: 'other',
    tier: 'free',
    holder: 'Second Reviewer',
    reviewer: true,
  });
  database = new pg.Pool({ connectionString: service.databaseUrl() }).on('error', () => {});
});
afterAll(() => database?.end());

const pathOf = ({ classification_id }) => `/api/classifications/${classification_id}`;
const rowCount = async (table) =>
  Number((await database.query(`SELECT count(*) FROM ${table}`)).rows[0].count);
const workflow = (command, id, ...more) =>
  temporalCli(service, 'workflow', command, '--workflow-id', id, ...more);

async function classified(body = request(), ...steps) {
  model.script(...(steps.length > 0 ? steps : [answer()]));
  const reply = await api.post(CLASSIFY, body);
  expect(reply.status, JSON.stringify(reply.body)).toBe(200);
  expect(ClassificationSchema.parse(reply.body)).toEqual(reply.body);
  return reply.body;
}

function settled(path) {
  const probe = async () => {
    const reply = await api.get(path);
    return reply.status !== 202 && reply;
  };
  return eventually(probe, path);
}

describe('classifying', () => {
  it('answers, stores and lists, for that account alone', async () => {
    const variant = { ...MISSENSE, ref: MISSENSE.ref.toLowerCase() };
    const result = await classified(request(variant, { model: 'toy-large' }));
    expect(result).toMatchObject({
      classification: VUS,
      variant_info: { ...variant, gene: 'TOY' },
      model: 'toy-large',
      review: { status: 'pending', history: [] },
    });
    expect((await api.get(pathOf(result))).body).toEqual(result);
    const somatic = await classified(
      request(MISSENSE, { classification_type: 'amp', phenotype_terms: ['melanoma'] }),
    );

    const first = ClassificationPageSchema.parse((await api.get('/api/classifications?limit=1')).body);
    const second = (await api.get(`/api/classifications?limit=1&cursor=${first.next_cursor}`)).body;
    expect(first).toMatchObject({ total: 2, classifications: [{ classification: 'Tier I' }] });
    expect(second).toMatchObject({ next_cursor: null, classifications: [{ classification: VUS }] });

    expect((await stranger.get('/api/classifications')).body.total).toBe(0);
    expect((await stranger.get(pathOf(somatic))).status).toBe(404);
    expect((await stranger.delete(pathOf(somatic))).status).toBe(404);
    expect((await stranger.post(`${pathOf(somatic)}/review`, { decision: 'approve' })).status).toBe(404);
    expect((await stranger.post(CLASSIFY, request())).status).toBe(200);
  });

  it('keeps nothing of a request that it refuses', async () => {
    const before = await rowCount('classifications');
    expect((await api.post(CLASSIFY, request(WRONG_REF))).body).toMatchObject({
      status: 422,
      candidates: [],
    });
    const protein = await api.post(CLASSIFY, request({ hgvs: 'TOY:p.Trp43Arg' }));
    expect([protein.status, protein.body.candidates.length]).toEqual([422, 2]);
    const unknownModel = await api.post(CLASSIFY, request(MISSENSE, { model: 'other' }));
    expect(unknownModel.body).toMatchObject({
      status: 400,
      detail: expect.stringContaining('toy, toy-large'),
    });
    expect((await api.post(CLASSIFY, request(MISSENSE, { job_id: 'none' }))).status).toBe(404);
    expect(await rowCount('classifications')).toBe(before);
    expect((await api.get('/api/models')).body).toEqual({ models: ['toy', 'toy-large'], default: 'toy' });
  });

  it('gives an id at once when asked to, and later the result, or for a day the problem', async () => {
    const [good, bad] = await Promise.all(
      [MISSENSE, WRONG_REF].map((variant) => api.post(CLASSIFY, request(variant), ASYNC)),
    );
    expect([good.status, good.headers.get('location')]).toEqual([202, pathOf(good.body)]);
    expect((await settled(pathOf(good.body))).body.classification).toBe(VUS);
    expect((await settled(pathOf(bad.body))).body.code).toBe('ref_mismatch');
    expect(JSON.stringify((await api.get('/api/classifications')).body)).not.toContain(
      bad.body.classification_id,
    );

    await database.query(`UPDATE classifications SET checked_at = now() - interval '25 hours'`);
    await eventually(
      async () => (await api.get(pathOf(bad.body))).status === 404,
      'the problem to be purged',
    );
    expect((await api.get(pathOf(good.body))).status).toBe(200);
  });

  it('makes one classification for a key, though the first answer was lost', async () => {
    const key = { 'idempotency-key': 'once' };
    const first = await api.post(CLASSIFY, request(), key);
    await database.query(`UPDATE idempotency_keys SET reply = NULL WHERE key = 'once'`);
    expect((await api.post(CLASSIFY, request(), key)).body).toEqual(first.body);
  });

  it('finishes an accepted request whose workflow was terminated', async () => {
    const calls = model.script('hang', answer());
    const { body } = await api.post(CLASSIFY, request(), ASYNC);
    await eventually(() => calls.length > 0);
    expect((await reviewer.post(`${pathOf(body)}/review`, { decision: 'approve' })).status).toBe(409);
    await workflow('terminate', body.classification_id);
    await database.query(`UPDATE classifications SET checked_at = '2000-01-01' WHERE status = 'running'`);
    expect((await settled(pathOf(body))).body.model).toBe('toy');
  });
});

describe('the model', () => {
  it('is retried by Temporal when its server says, and leaves no text in the history or the log', async () => {
    const description = 'Patient Zebedee: it arose de novo.';
    const calls = model.script(
      completion({ content: 'Zebedee \0 \ud800' }),
      failure(429, { headers: { 'retry-after': '2' } }),
      failure(503, { headers: { 'retry-after-ms': '10' } }),
      answer({ proposals: [proposal('PM6', 'arose de novo')], summary: 'Zebedee \0 \ud800' }),
    );
    const { body } = await api.post(CLASSIFY, request(MISSENSE, { description }));
    expect(body.criteria_applied).toEqual(['PM2', 'PM6']);
    expect(body.model_report.attempts.map(({ outcome }) => outcome)).toEqual([
      'malformed',
      'rate_limited',
      'server_error',
      'answered',
    ]);
    expect(calls[2].at - calls[1].at).toBeGreaterThanOrEqual(2000);
    expect((await reviewer.post(`${pathOf(body)}/review`, { decision: 'approve' })).body.model).toBe('toy');

    const history = await workflow('show', body.classification_id, '--output', 'json');
    const payloads = [...history.matchAll(/"data": *"([^"]*)"/g)].map(([, data]) => atob(data)).join();
    expect(payloads).toContain(body.classification_id);
    expect(history + payloads).not.toMatch(/Zebedee|novo|TOY|"chrom"/);
    expect(service.stderr).toContain('model asked');
    expect(service.stderr).not.toMatch(/Zebedee|toy-key/);
  });

  it.each([
    ['refuses', completion({ refusal: 'No.' }), 'refused'],
    ['asks for a wait beyond the deadline', failure(429, { headers: { 'retry-after': '600' } }), 'limiting'],
    ['is always cut off', completion({ content: '{' }, 'length'), 'cut off'],
    ['hangs', 'hang', 'in time'],
  ])("gives way to the rules' answer where it %s", async (_what, step, cause) => {
    expect(await classified(request(), step)).toMatchObject({
      classification: VUS,
      model: null,
      warnings: [{ code: 'model_unavailable', message: expect.stringContaining(cause) }],
    });
  });
});

describe('review', () => {
  it('takes a named reviewer and a reason, and the class follows', async () => {
    const path = pathOf(await classified());
    const review = (body, client = reviewer) => client.post(`${path}/review`, body);
    expect((await review(OVERRIDE, api)).body).toMatchObject({ status: 403, code: 'reviewer_required' });
    for (const bad of [
      {},
      { decision: 'override' },
      { ...OVERRIDE, decision: 'approve' },
      { decision: 'approve', status: 'overridden' },
      { changes: [{ code: 'PS2' }] },
      { changes: [{ code: 'HOTSPOT', reason: 'Somatic.' }] },
    ])
      expect((await review(bad)).status, JSON.stringify(bad)).toBe(400);

    const preview = await api.post(`${path}/preview`, { changes: [{ code: 'PS2' }, { code: 'PS3' }] });
    expect(preview.body.classification).toBe('Likely Pathogenic');
    expect((await api.get(path)).body).toMatchObject({ classification: VUS, review: { revision: 0 } });

    expect((await review({ ...OVERRIDE, reviewer: 'Someone Else' })).body).toMatchObject({
      classification: 'Likely Pathogenic',
      review: { status: 'overridden', reviewer: 'First Reviewer' },
    });
    expect((await review({ status: 'approved', revision: 0 })).status).toBe(409);
    await review({
      action: 'overridden',
      reason: 'Retracted.',
      criteria: [{ code: 'PS3', state: 'not_met' }],
    });
    const { body } = await review({ status: 'approved', revision: 2 });
    expect(ClassificationSchema.parse(body)).toEqual(body);
    expect(body.criteria_applied).toEqual(['PS2', 'PM2']);
    expect(body.review.history).toMatchObject([
      { status: 'overridden', classification_before: VUS, classification: 'Likely Pathogenic' },
      { status: 'overridden', classification: VUS, changes: [{ reason: 'Retracted.' }] },
      { status: 'approved', classification: VUS },
    ]);
    for (const statement of [`UPDATE reviews SET comment = ''`, 'DELETE FROM reviews'])
      await expect(database.query(statement)).rejects.toThrow('append-only');
    const audited = `audit_log WHERE action ~ 'approved|overridden' AND subject = '${body.classification_id}'`;
    expect(await rowCount(audited)).toBe(3);
  });

  it('comes by signal, after bad ones too, and over HTTP once the workflow is gone', async () => {
    const result = await classified();
    const id = result.classification_id;
    const signal = (input, ...more) => workflow('signal', id, '--name', 'review', '--input', input, ...more);
    const reviewWhere = (test) =>
      eventually(async () => [(await api.get(pathOf(result))).body.review].find(test), 'the signal');
    await signal('"approve"');
    await signal('{ broken', '--input-meta', 'encoding=unknown');
    await signal(JSON.stringify({ decision: 'approve', reviewer: 'Second Reviewer' }));
    const refused = await reviewWhere((review) => review.refused_signal?.detail.includes('reviewer keys'));
    expect(refused.status).toBe('pending');
    await signal(JSON.stringify({ ...OVERRIDE, reviewer: 'First Reviewer' }));
    expect(await reviewWhere((review) => review.revision === 1)).toMatchObject({
      refused_signal: null,
      history: [{ via: 'signal', reviewer: 'First Reviewer', classification: 'Likely Pathogenic' }],
    });

    await workflow('terminate', id);
    await workflow('delete', id);
    expect(
      (await reviewer.post(`${pathOf(result)}/review`, { decision: 'approve' })).body.review.revision,
    ).toBe(2);
  });

  it('is shown to a later request on either assembly, until it is deleted', async () => {
    const on38 = request(toy.IN_CLINVAR);
    const on37 = request({ ...toy.IN_CLINVAR, pos: toy.IN_CLINVAR.pos + toy.SHIFT }, { assembly: 'GRCh37' });
    const shown = async (body) => (await classified(body)).earlier_verdicts.map(({ assembly }) => assembly);
    const results = [await classified(on38), await classified(on37)];
    for (const result of results) await reviewer.post(`${pathOf(result)}/review`, { decision: 'approve' });
    expect(await shown(request({ hgvs: 'TOY:c.106T>C' }))).toEqual(['GRCh37', 'GRCh38']);
    expect(await shown(on37)).toEqual(['GRCh37', 'GRCh38']);
    expect((await stranger.post(CLASSIFY, on38)).body.earlier_verdicts).toEqual([]);

    expect((await api.delete(pathOf(results[0]))).status).toBe(403);
    expect((await reviewer.delete(pathOf(results[0]))).status).toBe(204);
    expect((await api.get(pathOf(results[0]))).status).toBe(404);
    expect(await shown(on38)).toEqual(['GRCh37']);
  });

  it('goes with its job, and so do the text, the stored reply and the workflow', async () => {
    const content =
      '##fileformat=VCFv4.2\n#CHROM\tPOS\tID\tREF\tALT\tQUAL\tFILTER\tINFO\nP\t1\t.\tG\tA\t.\t.\t.\n';
    const { job_id } = await api.runJob({ file: { content } });
    expect((await api.post(CLASSIFY, request(MISSENSE, { job_id, assembly: 'GRCh37' }))).status).toBe(400);
    const { body } = await api.post(CLASSIFY, request(MISSENSE, { job_id }), {
      'idempotency-key': 'for-job',
    });
    await api.post(BATCH, { classification_type: 'acmg', variants: [MISSENSE], job_id });
    await reviewer.post(`${pathOf(body)}/review`, { decision: 'approve' });
    expect((await api.get(`/api/classifications?job_id=${job_id}&review_status=pending`)).body.total).toBe(1);
    const tables = ['classifications', 'classification_batches', 'verdicts'].map(
      (name) => `${name} WHERE job_id IS NOT NULL`,
    );
    const left = () => Promise.all([...tables, `idempotency_keys WHERE key = 'for-job'`].map(rowCount));
    expect(await left()).toEqual([2, 1, 1, 1]);

    expect((await api.delete(`/jobs/${job_id}`)).status).toBe(403);
    expect((await reviewer.delete(`/jobs/${job_id}`)).status).toBe(204);
    expect(await left()).toEqual([0, 0, 0, 0]);
    await eventually(async () => (await rowCount('workflow_sweeps')) === 0, 'the sweep');
    // Temporal takes its own time over the deletion that follows.
    const described = await workflow('describe', body.classification_id, '--output', 'json').catch(
      ({ stderr }) => stderr,
    );
    expect(described).toMatch(/STATUS_TERMINATED|not found/);
  });
});

describe('batches', () => {
  it('answer in order by the rules alone, and their members can be reviewed', async () => {
    const calls = model.script(answer());
    const own = { variant_data: toy.IN_CLINVAR, use_clinvar_assertion: true, description: 'De novo.' };
    const variants = [toy.IN_CLINVAR, WRONG_REF, own, { variant_data: toy.IN_CLINVAR }];
    const { body } = await api.post(BATCH, {
      classification_type: 'acmg',
      use_clinvar_assertion: false,
      variants,
    });
    const { results } = BatchSchema.parse(body);
    expect(results.map((one) => one.classification ?? one.error.code)).toEqual([
      VUS,
      'ref_mismatch',
      'Pathogenic',
      VUS,
    ]);
    expect([codesOf(results[2].warnings), calls]).toEqual([['model_not_used'], []]);
    const reviewed = await reviewer.post(`${pathOf(results[0])}/review`, OVERRIDE);
    expect(reviewed.body).toMatchObject({ classification: 'Likely Pathogenic', batch_id: body.batch_id });

    const path = `/api/classification-batches/${body.batch_id}`;
    expect((await api.get(path)).body.results[3].earlier_verdicts[0].status).toBe('overridden');
    expect((await stranger.get(path)).status).toBe(404);
    expect((await api.delete(path)).status).toBe(403);
    expect((await reviewer.delete(path)).status).toBe(204);
    expect(await rowCount(`verdicts WHERE classification_id = '${results[0].classification_id}'`)).toBe(0);
  });

  it('refuse too many variants, or no type', async () => {
    const variants = Array(10_001).fill({ rsid: 'rs1' });
    expect((await api.post(BATCH, { classification_type: 'acmg', variants })).body.detail).toContain('10000');
    expect((await api.post(BATCH, { variants: [MISSENSE] })).body.errors[0].field).toBe(
      'classification_type',
    );
  });

  it('store each variant once, though their workflow is terminated', async () => {
    const variants = Array(2600).fill(MISSENSE);
    const { body, headers } = await api.post(BATCH, { classification_type: 'acmg', variants }, ASYNC);
    // On a fast machine it may have finished already.
    await workflow('terminate', body.batch_id).catch(() => {});
    await database.query(`UPDATE classification_batches SET checked_at = '2000-01-01'`);
    const { results } = (await settled(headers.get('location'))).body;
    expect(results.map(({ index }) => index)).toEqual([...variants.keys()]);
  });
});
