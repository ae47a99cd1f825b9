import { writeFileSync } from 'node:fs';
import { beforeAll, expect, it } from 'vitest';
import { CandidatesSchema } from '../../api/cases/candidate-routes.js';
import { IssuedReportSchema } from '../../api/reports/schemas.js';
import { TherapiesSchema } from '../../api/tumour/schemas.js';
import { callingForm, completedJob } from '../calling/support.js';
import { pagesOf, validateFhir } from '../reports/support.js';
import { sharedHome } from '../support/bundles.js';
import { startService } from '../support/service.js';
import { describeWithData, sharedData } from '../support/shared-data.js';

const SLOW = 600_000;
const COLUMNS = '#CHROM POS ID REF ALT QUAL FILTER INFO FORMAT';
const SOMATIC = 'GT:AD 0/0:60,0 0/1:70,30';

/** Mutect2's layout, with the normal first. */
function pair(...records) {
  const lines = [`${COLUMNS} N7 T7`, ...records].map((line) => line.replaceAll(' ', '\t'));
  return {
    content: ['##fileformat=VCFv4.2', '##normal_sample=N7', '##tumor_sample=T7', ...lines, ''].join('\n'),
  };
}

const LUNG = pair(
  'chr2 29224100 a N N]chr2:42298100] . PASS SVTYPE=BND;MATEID=b GT 0/0 0/1',
  'chr2 42298100 b N N]chr2:29224100] . PASS SVTYPE=BND;MATEID=a GT 0/0 0/1',
  `chr3 179234297 . A G . weak_evidence . ${SOMATIC}`,
  `chr7 55174771 . AGGAATTAAGAGAAGC A . PASS . ${SOMATIC}`,
  `chr7 55181378 . C T . PASS . ${SOMATIC}`,
  `chr7 140924663 . G C . PASS . ${SOMATIC}`,
  'chr7 116650000 . N <DUP> . PASS SVTYPE=DUP;END=116820000 GT:CN 0/0:2 0/1:3',
  'chr17 39660000 . N <DUP> . PASS SVTYPE=DUP;END=39760000 GT:CN 0/0:2 0/1:14',
  'chr17 43057078 . G A . germline . GT:AD 0/1:30,30 0/1:20,80',
);

describeWithData('somatic cases', () => {
  let api, reviewer;
  beforeAll(async () => {
    const service = await startService({ bundlesFrom: await sharedHome('GRCh38', 'GRCh37') });
    ({ api } = service);
    reviewer = await service.client({ holder: 'A reviewer', reviewer: true });
    api.service = service;
  }, SLOW);

  async function ok(request) {
    const { status, body } = await request;
    expect(status, JSON.stringify(body)).toBeLessThan(300);
    return body;
  }

  async function upload(file, fields = {}) {
    const job = await api.runJob({ file, snv_annotation: true, sv_annotation: true, ...fields });
    expect(job.error).toBeNull();
    return job;
  }

  async function openCase(tumour_type, details = {}, client = api) {
    const body = { name: 'A tumour', type: 'somatic', tumour_type, people: [{ id: 'P1' }], ...details };
    return (await ok(client.post('/cases', body))).case_id;
  }

  async function sign(owner, variant_data, classification_type = 'amp', more = {}) {
    const result = await ok(
      api.post('/api/analyze/classify-variant', { ...owner, variant_data, classification_type, ...more }),
    );
    await ok(
      reviewer.post(`/api/classifications/${result.classification_id}/review`, { decision: 'approve' }),
    );
    return result;
  }

  const candidatesOf = async (path, query = '') =>
    CandidatesSchema.parse(await ok(api.get(`${path}/candidates${query}`)));
  const effectOf = ({ therapies }, drug) => therapies.find(({ name }) => name === drug)?.effect;

  async function issue(caseId) {
    const { report_id } = await ok(reviewer.post(`/cases/${caseId}/reports`, {}));
    const pdf = Buffer.from(await (await api.fetch(`/reports/${report_id}?format=pdf`)).arrayBuffer());
    if (process.env.PDF_DIR) writeFileSync(`${process.env.PDF_DIR}/${report_id}.pdf`, pdf);
    validateFhir(await (await api.fetch(`/reports/${report_id}?format=fhir`)).json());
    const report = IssuedReportSchema.parse(await ok(api.get(`/reports/${report_id}`)));
    return { report, text: (await pagesOf(pdf)).join(' ') };
  }

  it(
    "ranks a tumour's own variants, and judges their therapies together",
    async () => {
      const case_id = await openCase('lung adenocarcinoma', { tested_coding_mb: 2 });
      const job = await upload(LUNG, { case_id });
      expect(job.samples.map(({ role }) => role)).toEqual(['normal', 'tumor']);
      expect((await ok(api.get(`/jobs/${job.job_id}/variants/summary`))).sample).toBe('T7');
      expect((await ok(api.get(`/jobs/${job.job_id}/variants?gene=ERBB2`))).variants[0].gene).toBe('ERBB2');

      const ranked = await candidatesOf(`/cases/${case_id}`);
      const tiers = ranked.candidates.map(({ gene, tier }) => `${gene} ${tier}`);
      expect(tiers.slice(0, 3).sort()).toEqual(['ALK Tier I', 'EGFR Tier I', 'EGFR Tier I']);
      expect(tiers.slice(3)).toEqual(['ERBB2 Tier II', 'MET Tier III', 'BRAF Tier III']);
      expect(ranked.candidates[4].notes[0].message).toMatch(/3 copies it is a gain.*would be Tier II/);
      expect(ranked.germline).toBeNull();
      expect(JSON.stringify(ranked)).not.toContain('BRCA1');
      expect(ranked.warnings.map(({ code }) => code)).toEqual(
        expect.arrayContaining(['filtered_calls_left_out', 'germline_withheld']),
      );
      expect(
        (await candidatesOf(`/cases/${case_id}`, '?pass_only=false')).candidates.map(({ gene }) => gene),
      ).toContain('PIK3CA');
      expect(
        (await candidatesOf(`/jobs/${job.job_id}`)).candidates.map(({ gene, tier }) => `${gene} ${tier}`),
      ).toEqual(tiers);

      const judged = TherapiesSchema.parse(await ok(api.get(`/cases/${case_id}/therapies`)));
      expect(['Osimertinib', 'Alectinib', 'Erlotinib'].map((drug) => effectOf(judged, drug))).toEqual([
        'sensitive',
        'sensitive',
        'resistant',
      ]);
      expect(judged.mutational_burden).toMatchObject({ mutations: 3, mutations_per_mb: 1.5 });

      await sign({ case_id }, { hgvs: 'EGFR:c.2235_2249del' });
      const partial = await ok(api.get(`/cases/${case_id}/report`));
      expect(effectOf(partial, 'Erlotinib')).toBe('conflicting');
      expect(partial.warnings.map(({ code }) => code)).toContain('tier_one_unsigned');

      for (const { variant_data, name } of ranked.candidates.slice(0, 4))
        if (!name.includes('del')) await sign({ case_id }, variant_data);
      const weighed = (await ok(api.get(`/cases/${case_id}/therapies`))).variants;
      expect(weighed.filter(({ tier }) => tier !== 'Tier III').map(({ signed }) => signed)).toEqual(
        Array(4).fill(true),
      );
      const { report, text } = await issue(case_id);
      expect(report.warnings.map(({ code }) => code)).not.toContain('tier_one_unsigned');
      expect(report.findings.map(({ origin }) => origin)).toEqual(Array(4).fill('somatic'));
      expect(text).toMatch(
        /EML4::ALK fusion.*14 copies.*Therapies.*Erlotinib Resistant A.*1\.5 mutations per megabase/,
      );
      // The names of the sources' files hold BRCA1 after a dot or an underscore.
      expect(text).not.toMatch(/LEVEL.A|entered by hand|\sBRCA1/);
    },
    SLOW,
  );

  it(
    'tiers two calls in cis as the joined allele, in a case and in a job',
    async () => {
      const calls = ['chr7 140753336 . A T', 'chr7 140753337 . C T'];
      const phased = pair(...calls.map((call) => `${call} . PASS . GT:AD:PS 0|0:60,0:1 0|1:70,30:1`));
      const case_id = await openCase('melanoma');
      const { job_id } = await upload(phased, { case_id });
      expect((await candidatesOf(`/cases/${case_id}`)).candidates).toMatchObject([
        { name: expect.stringContaining('Val600Lys'), tier: 'Tier I' },
      ]);
      const result = await sign({ job_id }, { chrom: 'chr7', pos: 140753336, ref: 'A', alt: 'T' });
      expect(result.variant_info).toMatchObject({
        ref: 'A',
        alt: 'T',
        hgvsc: expect.stringContaining('c.1798_1799delinsAA'),
      });
      for (const path of [`/cases/${case_id}`, `/jobs/${job_id}`])
        expect((await ok(api.get(`${path}/report`))).findings).toMatchObject([
          { name: expect.stringContaining('Val600Lys'), origin: 'somatic' },
        ]);

      const unphased = await upload(pair(...calls.map((call) => `${call} . PASS . ${SOMATIC}`)));
      const { candidates } = await candidatesOf(`/jobs/${unphased.job_id}`);
      expect(candidates.map(({ notes }) => notes[0].code)).toEqual(['codon_shared', 'codon_shared']);
    },
    SLOW,
  );

  it(
    "prints that a marker is model-labelled until it is approved, and uses the laboratory's table",
    async () => {
      const case_id = await openCase('GBM');
      await sign({ case_id }, { hgvs: 'NM_198253.3:c.-146C>T' });
      expect((await issue(case_id)).text).toMatch(
        /GBM \(matched to Glioblastoma.*model-labelled.*Not assessed|GBM \(matched to Glioblastoma.*Not assessed.*model-labelled/,
      );

      const { version } = (await ok(api.get('/api/biomarkers'))).diagnostic_markers;
      expect((await api.put('/api/biomarkers/approval', { version })).status).toBe(403);
      expect((await reviewer.put('/api/biomarkers/approval', { version: 'older' })).status).toBe(409);
      await ok(reviewer.put('/api/biomarkers/approval', { version }));
      expect((await ok(api.get(`/cases/${case_id}/report`))).findings[0].somatic.notes).toEqual([]);

      const table =
        'gene,alteration,tumour_type,significance,therapy,level,citation\nPTEN,Deletion,glioblastoma,sensitive,Toyinib,B,Our board';
      await ok(reviewer.put('/api/biomarkers', { table }));
      expect((await sign({ case_id }, { gene: 'PTEN', alteration: 'deletion' })).classification).toBe(
        'Tier I',
      );
      expect(effectOf(await ok(api.get(`/cases/${case_id}/therapies`)), 'Toyinib')).toBe('sensitive');
      const other = await api.service.client({ account: 'other' });
      expect((await ok(other.get('/api/biomarkers'))).biomarkers).toEqual([]);
      expect((await other.get(`/cases/${case_id}/therapies`)).status).toBe(404);
    },
    SLOW,
  );

  it(
    "takes COLO829's structural calls to an issued report",
    async () => {
      const case_id = await openCase('cutaneous melanoma');
      const { job_id } = await upload(
        { path: sharedData('truth/sv/vcf/manta_colo829_somatic.vcf.gz') },
        { assembly: 'GRCh37' },
      );
      const samples = {
        COLO829T: { person: 'P1', role: 'tumor' },
        COLO829R: { person: 'P1', role: 'normal' },
      };
      await ok(api.post(`/cases/${case_id}/jobs`, { job_id, samples }));
      const [first] = (await candidatesOf(`/cases/${case_id}`)).candidates;
      expect(first).toMatchObject({
        gene: 'PTEN',
        tier: 'Tier II',
        variant_data: { alteration: 'deletion' },
      });
      await sign({ case_id }, first.variant_data, 'amp', { assembly: 'GRCh37' });
      const { report, text } = await issue(case_id);
      expect(report.findings).toMatchObject([
        { name: 'PTEN deletion', section: 'primary', origin: 'somatic' },
      ]);
      expect(text).toContain('Tumour genetic test report');
    },
    SLOW,
  );

  it(
    "takes HCC1395's reads to an issued report",
    async () => {
      await api.service.command([
        'data',
        'install',
        '--assembly',
        'GRCh38',
        '--from',
        sharedData('GRCh38-chr17.manifest.json'),
      ]);
      const file = (name) => ({ path: sharedData('reads/illumina-wes-hcc1395', name) });
      const lanes = (name) =>
        ['R1', 'R2'].map((mate) => ['L003', 'L004'].map((lane) => file(`${name}_${lane}_${mate}.fastq.gz`)));
      const case_id = await openCase('breast cancer', { secondary_findings: true });
      const samples = [
        { label: 'blood', sampleRole: 'normal', files: lanes('normal_HCC1395BL') },
        { label: 'tumour', sampleRole: 'tumor', files: lanes('tumour_HCC1395') },
      ];
      const fields = {
        pipeline_type: 'somatic_paired',
        data_type: 'wes',
        snv_annotation: true,
        interval_file: file('targets.bed'),
        case_id,
      };
      await completedJob(api, callingForm(samples, fields));

      const { candidates, germline } = await candidatesOf(`/cases/${case_id}`);
      expect(candidates).toMatchObject([
        {
          gene: 'TP53',
          tier: 'Tier II',
          oncogenicity: { classification: expect.stringContaining('Oncogenic') },
        },
      ]);
      expect(germline).toMatchObject([{ gene: 'BRCA1', classification: 'Pathogenic' }]);
      await sign({ case_id }, candidates[0].variant_data);
      const { chrom, pos, ref, alt } = germline[0].variant;
      await sign({ case_id }, { chrom, pos, ref, alt }, 'acmg');
      const { report, text } = await issue(case_id);
      expect(report.findings.map(({ gene, section, origin }) => [gene, section, origin])).toEqual([
        ['TP53', 'primary', 'somatic'],
        ['BRCA1', 'secondary', 'germline'],
      ]);
      expect(text).toMatch(/Not assessed\. Only 0\.00\d+ Mb of coding sequence was tested/);
    },
    SLOW,
  );
});
