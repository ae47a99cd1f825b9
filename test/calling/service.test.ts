import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { beforeAll, describe, expect, test } from 'vitest';
import { randomBases } from '../../bench/calling/simulate.js';
import { findProgram } from '../../common/programs.js';
import { Random } from '../../common/random.js';
import { toyHome } from '../support/bundles.js';
import { Api, eventually, startProcess, startService } from '../support/service.js';
import { temporaryDirectory } from '../support/temporary.js';
import { selfSignedCertificate, sendFile, serve } from '../transfer/servers.js';
import {
  CALLING_ROUTE,
  callingForm,
  completedJob,
  processesIn,
  simulatedFiles,
  withSubstitutions,
} from './support.js';

const genome = randomBases(new Random(5), 24_000);
const wrappers = temporaryDirectory();
const certificate = selfSignedCertificate();
let service, api, reads;

/** The real program behind a wrapper that counts its runs, and first runs `<name>.fault` where a test has written one. */
function wrap(name) {
  const path = join(wrappers, name);
  const script = `#!/bin/sh\nif [ $# -gt 1 ]; then echo "$1" >> ${path}.runs; [ -f ${path}.fault ] && . ${path}.fault; fi\nexec ${findProgram(name)} "$@"\n`;
  writeFileSync(path, script, { mode: 0o755 });
}

const runsOf = (name) =>
  readFileSync(join(wrappers, `${name}.runs`), 'utf8')
    .trim()
    .split('\n').length;

async function withFault(name, script, work) {
  const path = join(wrappers, `${name}.fault`);
  writeFileSync(path, script);
  return work().finally(() => rmSync(path));
}

beforeAll(async () => {
  ['bwa', 'freebayes'].forEach(wrap);
  reads = await simulatedFiles([genome, withSubstitutions(genome, 5000, 22_000)], 8);
  service = await startService({
    bundlesFrom: await toyHome({ fasta: `>one\n${genome}\n` }),
    env: {
      PATH: wrappers + delimiter + process.env.PATH,
      NODE_EXTRA_CA_CERTS: certificate.certFile,
      VARLOOM_ALLOWED_HOSTS: '127.0.0.1',
      VARLOOM_CALLING_SHARD_BASES: '100000',
      VARLOOM_JOB_PARALLELISM: '1',
    },
  });
  api = service.api;
});

const fastq = (...names) => ({
  name: 'reads.fastq',
  content: names.map((name) => `@${name}\n${genome.slice(0, 50)}\n+\n${'F'.repeat(50)}\n`).join(''),
});
const files = [fastq('a/1'), fastq('a/2')];
const proband = { label: 'child', relationship: 'proband', files };
const mother = { label: 'mum', relationship: 'mother', files };
const tumour = { label: 't', sampleRole: 'tumor', files };
const normal = { label: 'n', sampleRole: 'normal', files };
const byUrl = {
  label: 'child',
  relationship: 'proband',
  r1Url: 'https://127.0.0.1/1.fq',
  r2Url: 'https://127.0.0.1/2.fq',
};
const PAIR = { pipeline_type: 'somatic_paired' };
const TUMOUR_ONLY = { pipeline_type: 'somatic_tumor_only' };

describe('a request', () => {
  test.each([
    ['assembly', [proband], { assembly: undefined }],
    ['sample_name', [proband], { sample_name: undefined }],
    ['sequencer_type', [proband], { sequencer_type: 'sanger' }],
    ['read_layout', [proband], { sequencer_type: 'ont' }],
    ['sample_count', [proband], { sample_count: 2 }],
    ['sample_count', [proband], { sample_count: 17 }],
    ['sample_count', [tumour], PAIR],
    ['samples_metadata', [proband], { samples_metadata: '[{' }],
    ['samples_metadata', [proband], { samples_metadata: '{}' }],
    ['samples_metadata[0].index', [{ ...proband, index: 2 }], {}],
    ['samples_metadata[0].label', [{ ...proband, label: 'a\tb' }], {}],
    ['samples_metadata[1].label', [proband, { ...mother, label: 'child' }], {}],
    ['samples_metadata[0].relationship', [{ label: 'child', files }], {}],
    ['samples_metadata[1].relationship', [mother, { ...mother, label: 'other' }], {}],
    ['samples_metadata[0].sex', [{ ...mother, sex: 'male' }], {}],
    ['samples_metadata[0].sampleRole', [{ ...proband, sampleRole: 'tumor' }], {}],
    ['samples_metadata[1].sampleRole', [tumour, { ...tumour, label: 'u' }], PAIR],
    ['samples_metadata[0].sampleRole', [normal], TUMOUR_ONLY],
    ['samples_metadata[0].r2Url', [{ ...byUrl, r2Url: undefined }], {}],
    ['samples_metadata[0].r2Url', [byUrl], { read_layout: 'single' }],
    ['samples_metadata[0].r1Url', [{ ...byUrl, r1Url: 'file:///reads.fq' }], {}],
    ['samples_metadata[0].r1Url', [{ ...proband, r1Url: byUrl.r1Url }], {}],
    ['sample_1_r2', [{ ...proband, files: files.slice(0, 1) }], {}],
    ['sample_1_r2', [proband], { read_layout: 'single' }],
    ['sample_1_r1', [byUrl], { sample_1_r1: files[0] }],
    ['sample_2_r1', [proband], { sample_2_r1: files[0] }],
  ])('%# is refused for its %s', async (field, samples, fields) => {
    const { status, body } = await api.upload(callingForm(samples, fields), CALLING_ROUTE);
    expect([status, body.errors.map((error) => error.field)]).toEqual([400, [field]]);
  });

  test('needs a paid tier, and reference data', async () => {
    const free = await service.client({ account: 'student', tier: 'free' });
    expect((await free.upload(callingForm([proband]), CALLING_ROUTE)).body.code).toBe('tier_required');
    expect((await api.upload(callingForm([proband], { assembly: 'GRCh37' }), CALLING_ROUTE)).body.code).toBe(
      'reference_not_installed',
    );
  });

  test('is refused before its body is read where the programs are missing', async () => {
    const gateway = await startProcess(['api', '--port', '0'], {
      VARLOOM_HOME: service.home,
      DATABASE_URL: service.databaseUrl(),
      TEMPORAL_ADDRESS: service.temporalAddress,
      PATH: temporaryDirectory(),
      VARLOOM_TOOLS_DIR: temporaryDirectory(),
    });
    const { status, body } = await new Api(gateway.announced('API'), api.key).post(CALLING_ROUTE.path, {
      not: 'a form',
    });
    await gateway.stop();
    expect([status, body.code]).toEqual([503, 'program_missing']);
    expect(body.detail).toContain('varloom doctor --install');
  });
});

describe('bad input fails before alignment', () => {
  test.each([
    [
      'mates out of step',
      [fastq('a/1', 'b/1', 'c/1'), fastq('a/2', 'c/2')],
      {},
      'invalid_reads',
      /sample_1_r2.*record 2/,
    ],
    [
      'a BED on another contig',
      files,
      { interval_file: { content: 'chrZ\t0\t53\n' } },
      'invalid_intervals',
      /line 1.*chrZ/,
    ],
    ['an empty BED', files, { interval_file: { content: '' } }, 'invalid_intervals', /no regions/],
  ])('%s', async (_name, given, fields, code, detail) => {
    const job = await api.runJob(callingForm([{ ...proband, files: given }], fields), CALLING_ROUTE);
    expect(job).toMatchObject({
      status: 'failed',
      step: 'check_reads',
      error: { code, detail: expect.stringMatching(detail) },
    });
  });
});

describe('a job', () => {
  test('takes files and URLs, and gives calls, alignments and a report', async () => {
    const { origin } = await serve(
      (request, response) => sendFile(request, response, readFileSync(reads[Number(request.url[1])])),
      certificate,
    );
    const child = {
      label: 'the child; $(x)',
      relationship: 'proband',
      sex: 'male',
      index: 2,
      r1Url: `${origin}/0.fq.gz`,
      r2Url: `${origin}/1.fq.gz`,
    };
    const plain = reads.map((path) => ({ name: 'lane.fastq.gz', content: gunzipSync(readFileSync(path)) }));
    const form = callingForm([child, { ...mother, index: 1, files: plain }], {
      interval_file: { content: 'one\t4000\t6000\none\t23990\t24000\n' },
    });
    const { job, vcf, calls, report } = await completedJob(api, form);

    expect(job.samples).toMatchObject([
      { name: 'mum', relationship: 'mother', sex: 'female' },
      { name: child.label, relationship: 'proband', sex: 'male' },
    ]);
    expect(calls).toMatchObject([
      { pos: 5000, filter: 'PASS', samples: { mum: { GT: '0/1' }, [child.label]: { GT: '0/1' } } },
    ]);
    expect(
      job.files.filter(({ name }) => name.includes('.bam')).map(({ name, kind }) => `${name} ${kind}`),
    ).toEqual([
      'mum.bam alignment',
      'mum.bam.bai index',
      'the_child_x_.bam alignment',
      'the_child_x_.bam.bai index',
    ]);
    expect(report.samples[0]).toMatchObject({
      yield: { reads: 2560 },
      mapping: { mapped_rate: 1 },
      depth: { target_bases: 2010 },
    });
    expect(report.samples[0].uncovered.regions.at(-1)).toMatchObject({
      chrom: 'one',
      start: 23_991,
      end: 24_000,
    });
    const versions = Object.fromEntries(report.programs.map(({ program, version }) => [program, version]));
    for (const program of ['fastp', 'bwa', 'samtools', 'freebayes', 'bcftools'])
      expect(versions[program]).toMatch(/^\d+\.\d+/);
    expect(vcf).toContain('##varloom_program=freebayes');
    expect(vcf + JSON.stringify(job)).not.toContain(service.home);
  });

  test('on single Ultima reads says that their accuracy is unmeasured', async () => {
    const form = callingForm([{ ...proband, files: reads.slice(0, 1) }], {
      sequencer_type: 'ultima',
      read_layout: 'single',
    });
    const { report, warnings } = await completedJob(api, form);
    expect(report.samples[0].mapping).toMatchObject({ mapped_reads: 1280, properly_paired_rate: null });
    expect(warnings).toContain('accuracy_not_measured');
  });

  test('says so where a tumour was given the reads of its normal', async () => {
    const pair = [tumour, normal].map((sample) => ({ ...sample, files: reads }));
    const { calls, warnings } = await completedJob(api, callingForm(pair, PAIR));
    expect(calls.filter(({ filter }) => filter === 'PASS')).toEqual([]);
    expect(warnings).toContain('same_reads');
  });

  test('that is retried resumes at the shard that failed', async () => {
    const failInSecondShard =
      'if ! grep -q "^one.0" regions.bed; then echo "the index is unreadable" >&2; exit 1; fi';
    const failed = await withFault('freebayes', failInSecondShard, () =>
      api.runJob(callingForm([{ ...proband, files: reads }]), CALLING_ROUTE),
    );
    expect(failed).toMatchObject({ status: 'failed', step: 'call', error: { code: 'program_failed' } });
    expect(failed.error.detail).toContain('the index is unreadable');

    const before = ['bwa', 'freebayes'].map(runsOf);
    await api.post(`/jobs/${failed.job_id}/retry`);
    await api.waitFor(failed.job_id, ['completed']);
    expect(['bwa', 'freebayes'].map(runsOf)).toEqual([before[0], before[1] + 1]);
    expect((await api.get(`/jobs/${failed.job_id}/variants`)).body.variants.map(({ pos }) => pos)).toEqual([
      5000, 22_000,
    ]);
  });

  test('that is cancelled leaves no process and no scratch file', async () => {
    const scratch = join(service.home, 'scratch');
    const job = await withFault('bwa', '[ "$1" = mem ] && sleep 600', async () => {
      const { body } = await api.upload(callingForm([{ ...proband, files: reads }]), CALLING_ROUTE);
      expect(body.status).toBe('upload_pending');
      await eventually(() => processesIn(scratch).includes('sleep'), 'the aligner to start');
      await api.post(`/jobs/${body.job_id}/cancel`);
      return api.waitFor(body.job_id);
    });
    expect(job.status).toBe('cancelled');
    expect(processesIn(scratch)).toEqual([]);
    expect(readdirSync(scratch)).toEqual([]);
    expect(existsSync(join(service.home, 'blobs/jobs', job.job_id, 'work'))).toBe(false);
  });
});
