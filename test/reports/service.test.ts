import { createHash } from 'node:crypto';
import { readFileSync, rmSync } from 'node:fs';
import { beforeAll, describe, expect, it } from 'vitest';
import { DraftSchema, IssuedReportSchema, ReportSchema } from '../../api/reports/schemas.js';
import { VarloomClient } from '../../client/index.js';
import { REPORT_FORMATS } from '../../common/report-file.js';
import { bundleDirectory } from '../../genomics/reference/library.js';
import { expectStatus } from '../cases/support.js';
import { toyHome } from '../support/bundles.js';
import { startService } from '../support/service.js';
import { describeWithData } from '../support/shared-data.js';
import { temporaryDirectory } from '../support/temporary.js';
import {
  COMMENT,
  deletion,
  GENOME,
  HPO,
  missense,
  pagesOf,
  PATHOGENIC,
  phenopacketFaults,
  stop,
  TRIO,
  validateFhir,
  vcf,
} from './support.js';

let service, clerk, first, second, admin, client, family;

const ok = (request, status = 200) => expectStatus(status, request);

async function upload(file, fields) {
  const job = await clerk.runJob({ file, snv_annotation: true, sv_annotation: true, ...fields });
  expect(job.error).toBeNull();
  return job.job_id;
}

/** Opens a case. Each of `jobs` is an id, or the body of a link. */
async function openCase(details, ...jobs) {
  const { case_id } = await ok(
    clerk.post('/cases', { name: 'A family', type: 'germline', people: TRIO, ...details }),
    201,
  );
  for (const job of jobs)
    expect(
      (await clerk.post(`/cases/${case_id}/jobs`, job.job_id ? job : { job_id: job })).status,
    ).toBeLessThan(300);
  return case_id;
}

const review = (id, body, reviewer = first) => ok(reviewer.post(`/api/classifications/${id}/review`, body));

async function sign(owner, variant_data, body = PATHOGENIC) {
  const request = {
    variant_data,
    classification_type: 'acmg',
    ...(typeof owner === 'string' ? { case_id: owner } : owner),
  };
  const { classification_id } = await ok(clerk.post('/api/analyze/classify-variant', request));
  await review(classification_id, body);
  return classification_id;
}

async function draft(caseId) {
  const body = await ok(clerk.get(`/cases/${caseId}/report`));
  expect(DraftSchema.parse(body)).toEqual(body);
  return body;
}

const issue = (caseId, body, reviewer = first) => reviewer.post(`/cases/${caseId}/reports`, body);
const bytesOf = async (id, format) =>
  Buffer.from(await (await client.reports.file(id, format)).arrayBuffer());
const printed = async (id) => (await pagesOf(await bytesOf(id, 'pdf'))).join(' ');
const genesOf = (entries) => entries.map(({ gene, section, code }) => `${gene} ${section ?? code}`);

beforeAll(async () => {
  service = await startService({ bundlesFrom: await toyHome({ ...GENOME, hpo: HPO }) });
  clerk = service.api;
  [first, second, admin] = await Promise.all([
    service.client({ holder: 'First Reviewer', reviewer: true }),
    service.client({ holder: 'Second Reviewer', reviewer: true }),
    service.client({ admin: true }),
  ]);
  client = new VarloomClient({ url: service.url, apiKey: first.key });
  family = await upload(
    vcf(
      ['child', 'mother', 'father', 'stranger'],
      [stop('DOMINANT'), '0/1 0/0 0/0 0/1'],
      [stop('DOMINANT', 30), '0/0 0/1 0/0 0/0'],
      [stop('DOMINANT', 40), './. 0/1 0/0 0/0'],
      [stop('RECESSIVE'), '0/1 0/1 0/0 0/0'],
      [stop('RECESSIVE', 30), '0/1 0/1 0/0 0/0'],
      [stop('RECESSIVE', 40), '0/1 0/0 0/1 0/0'],
      ...[stop('BRCA1'), stop('APOB'), missense('APOB'), stop('ABCD1')].map((variant) => [
        variant,
        '0/1 0/1 0/0 0/0',
      ]),
    ),
  );
}, 300_000);

describe('a draft', () => {
  it("prints only what the patient carries, with only the case's people, and says why it leaves out the rest", async () => {
    const id = await openCase({ indication_genes: ['DOMINANT'] }, family);
    for (const codon of [10, 30, 40, 50]) await sign(id, stop('DOMINANT', codon));
    const { findings, left_out, result } = await draft(id);
    expect(findings).toMatchObject([
      { section: 'primary', zygosity: 'heterozygous', inheritance: { kind: 'de_novo' } },
    ]);
    expect(Object.keys(findings[0].genotypes)).toEqual(['child', 'mother', 'father']);
    expect(result.outcome).toBe('positive');
    expect(left_out).toMatchObject([
      { gene: 'DOMINANT', code: 'not_carried', reason: expect.stringMatching(/does not carry.*mother/) },
      { code: 'not_carried', reason: expect.stringContaining('unknown') },
      { code: 'not_in_data' },
    ]);
  });

  it('is warned of before a variant that the patient lacks is signed, and the rules read the family', async () => {
    const case_id = await openCase(
      { people: [{ ...TRIO[0], phenotype_terms: ['Tremor'] }, ...TRIO.slice(1)] },
      family,
    );
    const classify = (variant_data) =>
      ok(clerk.post('/api/analyze/classify-variant', { variant_data, classification_type: 'acmg', case_id }));
    const codesOf = ({ warnings }) => warnings.map(({ code }) => code);
    const [carried, lacked] = [await classify(stop('DOMINANT')), await classify(stop('DOMINANT', 50))];
    expect(codesOf(lacked)).toContain('variant_not_in_case');
    expect(codesOf(carried)).not.toContain('variant_not_in_case');
    expect(carried.request.phenotype_terms).toEqual(['Tremor']);
    expect(
      carried.criteria.filter(({ code, state }) => ['PS2', 'PM6'].includes(code) && state === 'met'),
    ).toMatchObject([{ source: 'rule' }]);
  });

  it('has a finding for each disease that a variant was signed for', async () => {
    const id = await openCase({ indication_genes: ['DOMINANT'] }, family);
    await sign({ case_id: id, condition: 'OMIM:2' }, stop('DOMINANT'));
    const other = await sign(id, stop('DOMINANT'), { decision: 'approve', condition: 'OMIM:4' });
    expect((await first.post(`/api/classifications/${other}/review`, { condition: 'OMIM:1' })).status).toBe(
      400,
    );
    expect((await draft(id)).findings.map(({ condition }) => condition.id).sort()).toEqual([
      'OMIM:2',
      'OMIM:4',
    ]);
  });

  it('gives no genotypes for a job that does not say who the patient is', async () => {
    const job_id = await upload(vcf(['one', 'other'], [stop('DOMINANT'), '0/1 0/0']));
    await sign({ job_id }, stop('DOMINANT'));
    const report = await ok(clerk.get(`/jobs/${job_id}/report`));
    expect(ReportSchema.parse(report)).toEqual(report);
    expect(report).toMatchObject({ samples: [], incomplete: [{ code: 'patient_unknown' }] });
    expect(report.findings[0].genotypes).toEqual({});
  });

  it('calls a recessive disease only where both copies may be affected', async () => {
    const id = await openCase(
      { people: [{ ...TRIO[0], phenotype_terms: ['Tremor'] }, ...TRIO.slice(1)] },
      family,
    );
    for (const codon of [10, 30]) await sign(id, stop('RECESSIVE', codon));
    expect((await draft(id)).result).toMatchObject({
      outcome: 'inconclusive',
      conclusion: expect.stringContaining('not a diagnosis'),
    });
    await sign(id, stop('RECESSIVE', 40));
    expect((await draft(id)).result).toMatchObject({
      outcome: 'positive',
      conclusion: expect.stringContaining('in trans'),
    });
  });

  it('keeps both names and the comment, marks what is superseded, and lists what is withdrawn', async () => {
    const id = await openCase({ indication_genes: ['DOMINANT'] }, family);
    const earlier = await sign(id, stop('DOMINANT'), { decision: 'approve' });
    const later = await sign(id, stop('DOMINANT'), { ...PATHOGENIC, comment: 'Seen in the reads.' });
    await review(later, { decision: 'approve', comment: '' }, second);
    expect(await draft(id)).toMatchObject({
      findings: [
        {
          classification_id: later,
          comment: 'Seen in the reads.',
          reviewers: [
            { reviewer: 'First Reviewer', comment: 'Seen in the reads.' },
            { reviewer: 'Second Reviewer', comment: null },
          ],
        },
      ],
      left_out: [{ finding_id: earlier, code: 'superseded' }],
    });
    const { classifications } = await ok(clerk.get(`/api/classifications?case_id=${id}`));
    expect(classifications.map(({ review }) => review.superseded_by)).toEqual([null, later]);

    for (const one of [earlier, later]) await review(one, { decision: 'withdraw', comment: 'An artefact.' });
    expect((await first.post(`/api/classifications/${later}/review`, { decision: 'withdraw' })).status).toBe(
      409,
    );
    const withdrawn = { code: 'withdrawn', reason: expect.stringContaining('An artefact.') };
    expect(await draft(id)).toMatchObject({
      findings: [],
      left_out: [withdrawn, withdrawn],
      result: { outcome: 'negative' },
    });
  });

  it('reads a structural variant from another file, and takes one that could not be ranked', async () => {
    const unknown = { ...deletion('PTEN'), alt: '<UNK>' };
    const structural = await upload(vcf(['child'], [deletion('RECESSIVE'), '0/1'], [unknown, '0/1']));
    const case_id = await openCase({ indication_genes: ['RECESSIVE'] }, family, structural);
    await ok(
      first.post(`/jobs/${structural}/variants/0/sv-reviews`, {
        class: 5,
        reason: 'The gene is lost.',
        case_id,
      }),
    );
    expect((await first.post(`/jobs/${structural}/variants/1/sv-reviews`, { class: 3 })).status).toBe(400);
    await ok(first.post(`/jobs/${structural}/variants/1/sv-reviews`, { class: 3, reason: 'Unclear.' }));
    expect((await draft(case_id)).findings).toMatchObject([
      { gene: 'RECESSIVE', classification: 'Pathogenic', inheritance: { kind: 'unknown' } },
      { alt: '<UNK>', sv: null, engine: null },
    ]);
    const { report_id } = await ok(issue(case_id), 201);
    validateFhir(JSON.parse(await bytesOf(report_id, 'fhir')));
    expect(await printed(report_id)).toContain('The gene is lost.');
  });

  it("takes a tumour's own deletion as somatic, and not as a secondary finding", async () => {
    const job_id = await upload(vcf(['T', 'N'], [deletion('PTEN'), '0/1 0/0']));
    const samples = { T: { person: 'patient', role: 'tumor' }, N: { person: 'patient', role: 'normal' } };
    const id = await openCase(
      { type: 'somatic', tumour_type: 'Melanoma', people: [{ id: 'patient' }] },
      { job_id, samples },
    );
    await ok(first.post(`/jobs/${job_id}/variants/0/sv-reviews`, { class: 5, reason: 'The gene is lost.' }));
    expect((await draft(id)).findings).toMatchObject([
      { gene: 'PTEN', section: 'primary', origin: 'somatic' },
    ]);
  });
});

describe('a finding in a gene of the secondary list', () => {
  it('makes the draft incomplete until there is an indication or a choice, and is not told to one who declined', async () => {
    const id = await openCase({}, family);
    await sign(id, stop('BRCA1'));
    expect(await draft(id)).toMatchObject({
      result: { outcome: 'incomplete' },
      incomplete: [{ code: 'indication_needed' }],
    });
    expect((await issue(id)).status).toBe(409);

    await ok(clerk.patch(`/cases/${id}`, { secondary_findings: false }));
    expect(await draft(id)).toMatchObject({
      findings: [],
      left_out: [{ gene: 'BRCA1', code: 'no_consent' }],
    });
    const { report_id } = await ok(issue(id), 201);
    expect(await printed(report_id)).toContain('Negative');
    for (const told of [
      await printed(report_id),
      await bytesOf(report_id, 'fhir'),
      await bytesOf(report_id, 'phenopacket'),
    ])
      expect(String(told)).not.toContain('BRCA1');
  });

  it('is reported by gene and disease', async () => {
    const id = await openCase({ indication_genes: ['DOMINANT'], secondary_findings: true }, family);
    for (const variant of [stop('BRCA1'), stop('APOB'), missense('APOB'), stop('ABCD1')])
      await sign(id, variant);
    const { findings, left_out } = await draft(id);
    expect(genesOf(findings)).toEqual(['APOB secondary', 'BRCA1 secondary']);
    expect(findings[0]).toMatchObject({
      consequence: ['missense_variant'],
      listed_for: 'familial hypercholesterolaemia',
    });
    expect(genesOf(left_out)).toEqual(['ABCD1 not_reportable', 'APOB not_reportable']);
  });

  it('goes by the phenotype that it was classified with, or by the section that a reviewer names', async () => {
    const id = await openCase({}, family);
    await sign({ case_id: id, phenotype_terms: ['Lump'] }, stop('BRCA1'));
    await sign(id, stop('ABCD1'), { ...PATHOGENIC, section: 'carrier' });
    const { findings, incomplete } = await draft(id);
    expect([genesOf(findings), incomplete]).toEqual([['BRCA1 primary', 'ABCD1 carrier'], []]);
  });

  it('cannot be taken out by a key that may not sign', async () => {
    const id = await openCase({ indication_genes: ['BRCA1'] }, family);
    const signed = await sign(id, stop('BRCA1'));
    for (const refused of [
      clerk.patch(`/cases/${id}`, { indication_genes: [] }),
      clerk.delete(`/cases/${id}/jobs/${family}`),
      clerk.delete(`/api/classifications/${signed}`),
      clerk.patch(`/cases/${id}/report`, { conclusion: 'Nothing.' }),
      issue(id, {}, clerk),
    ])
      expect((await refused).body.code).toBe('reviewer_required');
    await ok(clerk.patch(`/cases/${id}`, { indication_genes: ['BRCA1', 'PTEN'], assignee: 'Someone' }));
    expect(genesOf((await draft(id)).findings)).toEqual(['BRCA1 primary']);
  });
});

describe('an issued report', () => {
  let id, job_id, signed, issued, files;

  beforeAll(async () => {
    await ok(
      admin.patch('/api/account/settings', { laboratory_name: 'Example Laboratory', two_signers: true }),
    );
    job_id = await upload(vcf(['child'], [stop('BRCA1'), '0/1']));
    id = await openCase(
      { people: [{ id: 'child', patient_id: 'P-18', phenotype_terms: ['HP:9000001'] }] },
      job_id,
    );
    signed = await sign(id, stop('BRCA1'), { ...PATHOGENIC, comment: COMMENT });
    return () => admin.patch('/api/account/settings', { two_signers: false });
  });

  it("waits for a second signer where the account asks for one, whose request is not taken for the first one's", async () => {
    expect((await clerk.patch('/api/account/settings', { two_signers: false })).body.code).toBe(
      'admin_required',
    );
    const approve = (reviewer, key) =>
      reviewer.post(
        `/api/classifications/${signed}/review`,
        { decision: 'approve' },
        { 'idempotency-key': key },
      );
    await ok(approve(first, 'once'));
    expect((await issue(id)).body.incomplete).toMatchObject([{ code: 'second_signer_needed' }]);
    expect((await approve(second, 'once')).status).toBe(409);
    expect((await ok(approve(second, 'twice'))).review.signers).toEqual([
      'First Reviewer',
      'Second Reviewer',
    ]);
  });

  it('is made once when two people issue it at once, from the draft that was read', async () => {
    const { fingerprint } = await draft(id);
    const edited = await client.reports.edit(id, {
      interpretations: { [signed]: `Her own words. ${'x'.repeat(300)}` },
    });
    expect((await issue(id, { fingerprint })).status).toBe(409);
    const answers = await Promise.all(
      [first, second].map((reviewer) => issue(id, { fingerprint: edited.fingerprint }, reviewer)),
    );
    expect(answers.map(({ status }) => status).sort()).toEqual([201, 409]);
    [issued] = (await client.reports.list(id)).reports;
    expect(issued).toMatchObject({ version: 1, superseded_by: null });
    const report = await client.reports.get(issued.report_id);
    expect(IssuedReportSchema.parse(report)).toEqual(report);
    expect(report.findings).toEqual(edited.findings);
    expect((await ok(clerk.get(`/cases/${id}`))).status).toBe('reported');
    files = await Promise.all(REPORT_FORMATS.map((format) => bytesOf(issued.report_id, format)));
    expect(files.map((bytes) => createHash('sha256').update(bytes).digest('hex'))).toEqual(
      REPORT_FORMATS.map((format) => issued.sha256[format]),
    );
  });

  it('has the laboratory, the patient and the page number on every page, and text as it was written', async () => {
    const pages = await pagesOf(await bytesOf(issued.report_id, 'pdf'));
    expect(pages.length).toBeGreaterThan(1);
    for (const [at, page] of pages.entries())
      for (const part of ['Example Laboratory', 'P-18', issued.number, `page ${at + 1} of ${pages.length}`])
        expect(page).toContain(part);
    const text = await printed(issued.report_id);
    expect(text).toMatch(/Positive.*Her own words\..*Methods.*Limitations.*Second Reviewer/);
    expect(text.replaceAll(' ', '')).toContain(COMMENT.replaceAll(' ', ''));
    expect(text.replaceAll(' ', '')).toContain('x'.repeat(300));
    expect(text).not.toContain('must review');
  });

  it('is valid FHIR, whose references all resolve', async () => {
    const bundle = JSON.parse(await bytesOf(issued.report_id, 'fhir'));
    validateFhir(bundle);
    const [report, ...others] = bundle.entry.map(({ resource }) => resource);
    expect(report).toMatchObject({ resourceType: 'DiagnosticReport', status: 'final' });
    const references = [...JSON.stringify(bundle).matchAll(/"reference":"([^"]+)"/g)].map(([, url]) => url);
    expect(new Set(references)).toEqual(new Set(others.map(({ id }) => `urn:uuid:${id}`)));
    expect(JSON.stringify(others)).toMatch(/69548-6.*LA6706-1.*LA6668-3/);
    expect(() =>
      validateFhir({ ...bundle, entry: [{ resource: { ...report, status: undefined } }] }),
    ).toThrow();
  });

  describeWithData('as a Phenopacket', () => {
    it("is valid by GA4GH's schema", async () => {
      const packet = JSON.parse(await bytesOf(issued.report_id, 'phenopacket'));
      expect(phenopacketFaults(packet)).toEqual([]);
      expect(phenopacketFaults({ ...packet, subject: {} })).not.toEqual([]);
      expect(packet).toMatchObject({
        subject: { id: 'P-18' },
        phenotypicFeatures: [{ type: { id: 'HP:9000001' } }],
        interpretations: [{ progressStatus: 'SOLVED' }],
      });
    });
  });

  it('holds on to what it rests on, and is kept from other accounts', async () => {
    for (const path of [`/jobs/${job_id}`, `/api/classifications/${signed}`])
      expect((await first.delete(path)).status).toBe(409);
    await expect(service.query("UPDATE reports SET reason = 'x'")).rejects.toThrow('append-only');
    const stranger = await service.client({ account: 'elsewhere' });
    expect((await stranger.get(`/reports/${issued.report_id}`)).status).toBe(404);
  });

  it('has a draft that does not change when its bundle is replaced by one without phenotypes', async () => {
    const { reference } = await ok(clerk.get(`/jobs/${job_id}`));
    await toyHome({ ...GENOME, home: service.home });
    rmSync(bundleDirectory(service.home, reference.id), { recursive: true });
    await service.stop();
    service = await startService({ home: service.home });
    for (const api of [clerk, first, second, admin]) api.url = service.url;
    client = new VarloomClient({ url: service.url, apiKey: first.key });
    expect(await draft(id)).toMatchObject({
      hpo_terms: [],
      findings: [{ gene: 'BRCA1', section: 'primary' }],
      changes: [],
    });
  });

  it('stays as it was, while an amendment says what changed and why', async () => {
    const changes = ['PS1', 'PS3', 'PS4', 'PVS1'].map((code) => ({
      code,
      state: 'not_met',
      reason: 'The study was retracted.',
    }));
    await review(signed, { changes });
    expect((await draft(id)).incomplete.map(({ code }) => code)).toEqual([
      'second_signer_needed',
      'text_outdated',
    ]);
    await review(signed, { decision: 'approve' }, second);
    await client.reports.edit(id, { interpretations: { [signed]: null } });
    expect((await issue(id)).body.errors).toMatchObject([{ field: 'reason' }]);

    const env = { VARLOOM_URL: service.url, VARLOOM_API_KEY: first.key };
    const amended = (
      await service.command(['reports', 'issue', id, '--reason', 'New evidence.'], { env })
    ).stdout.trim();
    const saved = await service.command(['reports', 'download', amended, '-o', temporaryDirectory()], {
      env,
    });
    expect((await pagesOf(readFileSync(saved.stdout.trim()))).join(' ')).toMatch(
      /replaces version 1.*New evidence\..*from Pathogenic to Uncertain.*Set aside The study was retracted/,
    );
    expect((await issue(id, { reason: 'New evidence.' })).status).toBe(409);
    expect((await client.reports.list(id)).reports).toMatchObject([
      { version: 1, superseded_by: amended },
      { version: 2, number: issued.number, superseded_by: null },
    ]);
    expect(await Promise.all(REPORT_FORMATS.map((format) => bytesOf(issued.report_id, format)))).toEqual(
      files,
    );
    const { entries } = await ok(clerk.get('/api/audit'));
    expect(entries).toContainEqual(
      expect.objectContaining({ action: 'report.amended', holder: 'First Reviewer', subject: amended }),
    );
  });

  it('is an error, and never an answer, once it is damaged', async () => {
    await service.query(`SET session_replication_role = replica;
      UPDATE report_files SET content = set_bit(content, 4000, 1 - get_bit(content, 4000))
      WHERE report_id = '${issued.report_id}' AND format = 'pdf'`);
    expect((await clerk.get(`/reports/${issued.report_id}?format=pdf`)).body).toMatchObject({
      status: 500,
      code: 'data_damaged',
    });
    expect(await service.command(['verify'])).toMatchObject({
      code: 1,
      stdout: expect.stringContaining(issued.report_id),
    });
  });

  it('is erased with its case, by an admin', async () => {
    expect((await first.delete(`/cases/${id}`)).status).toBe(403);
    await ok(admin.delete(`/cases/${id}`), 204);
    for (const path of [`/reports/${issued.report_id}`, `/api/classifications/${signed}`, `/jobs/${job_id}`])
      expect((await clerk.get(path)).status).toBe(404);
  });
});
