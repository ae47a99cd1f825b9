import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ListObjectsV2Command } from '@aws-sdk/client-s3';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { writeSimulatedReads } from '../../bench/calling/simulate.js';
import { haplotypesWith, SimulatedExome } from '../../bench/calling/simulate-structural.js';
import { blobStoreSettings, runS3Server } from '../../bench/support/s3-server.js';
import { Random } from '../../common/random.js';
import { pagesOf } from '../reports/support.js';
import { transcript } from '../structural/toy.js';
import { toyHome } from '../support/bundles.js';
import { eventually, startService } from '../support/service.js';
import { temporaryDirectory } from '../support/temporary.js';
import { selfSignedCertificate, sendFile, serve } from '../transfer/servers.js';
import { CALLING_ROUTE, callingForm, completedJob, withSubstitutions } from './support.js';

const exome = new SimulatedExome(new Random(31), 40);
const { genome, exons } = exome;
const gene = (symbol, first) => {
  const own = exons.slice(first, first + 5).map(({ start, end }) => [start, end]);
  return transcript({ symbol, chrom: 'one', exons: own, cds: [own[0][0], own[4][1]] });
};
/** The second and third exons of GENEA. */
const DELETION = { type: 'DEL', start: exons[11].start - 400, end: exons[12].end + 400, copies: 1 };
/** The last exon of GENEB is not in the kit. */
const TARGETS = exons.flatMap(({ start, end }, at) => (at === 24 ? [] : `one\t${start - 6}\t${end + 5}\n`));

const directory = temporaryDirectory();
const at = (name) => join(directory, name);
const certificate = selfSignedCertificate();
const proband = { label: 'child', relationship: 'proband' };
let s3, service, api;

async function sequenced(name, simulation) {
  const paths = [1, 2].map((mate) => at(`${name}_${mate}.fq.gz`));
  await writeSimulatedReads(paths, simulation);
  return paths;
}

async function newCase() {
  const people = [{ id: 'child' }];
  const body = { name: 'A case', type: 'germline', people, indication_genes: ['GENEA', 'GENEB'] };
  return (await api.post('/cases', body)).body.case_id;
}

const alignmentForm = (name, fields) =>
  callingForm([{ ...proband, inputMode: 'file' }], { sample_1_alignment: { path: at(name) }, ...fields });

beforeAll(async () => {
  writeFileSync(at('genome.fa'), `>one\n${genome}\n`);
  writeFileSync(at('targets.bed'), TARGETS.join(''));
  const haplotypes = haplotypesWith(withSubstitutions(genome, 5000, 55_000), [DELETION]);
  const reads = await sequenced('genome', { haplotypes, depth: 12, seed: 1 });
  const align = `bwa index genome.fa; bwa mem genome.fa ${reads.join(' ')} | samtools sort -o genome.bam`;
  execFileSync('bash', ['-ec', `${align}; samtools view -C -T genome.fa -o genome.cram genome.bam`], {
    cwd: directory,
    stdio: 'pipe',
  });
  s3 = await runS3Server(temporaryDirectory());
  service = await startService({
    bundlesFrom: await toyHome({
      fasta: `>one\n${genome}\n`,
      transcripts: `##gff-version 3\n${gene('GENEA', 10)}${gene('GENEB', 20)}`,
    }),
    env: {
      ...blobStoreSettings(s3),
      NODE_EXTRA_CA_CERTS: certificate.certFile,
      VARLOOM_ALLOWED_HOSTS: '127.0.0.1',
      VARLOOM_CALLING_SHARD_BASES: '800000',
      VARLOOM_CACHE_BYTES: '1',
    },
  });
  api = service.api;
});

afterAll(async () => {
  await service?.stop();
  await s3?.stop();
});

test("a BAM's deletion joins the VCF, is ranked, and is a candidate of its case", async () => {
  const caseId = await newCase();
  const options = { case_id: caseId, snv_annotation: true, sv_calling: true, sv_annotation: true };
  const { job, calls, report } = await completedJob(api, alignmentForm('genome.bam', options));
  expect(calls.map(({ alt, filter, samples }) => [alt.length > 1, filter, samples.child.GT])).toEqual([
    [false, 'PASS', '1/1'],
    [true, 'PASS', '0/1'],
    [false, 'PASS', '1/1'],
  ]);
  expect(report.programs.filter(({ program }) => program === 'bwa')).toEqual([]);
  const { variants } = (await api.get(`/cases/${caseId}/variants?gene=GENEA`)).body;
  expect(variants).toMatchObject([
    {
      job_id: job.job_id,
      sv: { type: 'DEL', rank: expect.any(Number) },
      genotypes: { child: { gt: '0/1' } },
    },
  ]);
  expect(Math.abs(variants[0].pos - DELETION.start)).toBeLessThan(10);
  const { candidates } = (await api.get(`/cases/${caseId}/candidates`)).body;
  expect(candidates[0].variant.alt).toBe('<DEL>');
  const { limitations } = (await api.get(`/cases/${caseId}/report`)).body;
  expect(limitations.join()).not.toMatch(/were not called from the reads/);

  const copies = join(service.home, 'cache/blobs/jobs', job.job_id);
  await eventually(() => !existsSync(copies), 'the cache to shrink to its limit');
});

test('a CRAM comes by URL, and its report says what was not called and not covered', async () => {
  const { origin } = await serve(
    (request, response) => sendFile(request, response, readFileSync(at('genome.cram'))),
    certificate,
  );
  const caseId = await newCase();
  const form = callingForm([{ ...proband, alignmentUrl: `${origin}/genome.cram` }], {
    case_id: caseId,
    snv_annotation: true,
    data_type: 'wes',
    interval_file: { path: at('targets.bed') },
  });
  const { job } = await completedJob(api, form);
  const missing = { exon: 5, gaps: [{ start: exons[24].start - 2, end: exons[24].end }] };
  const { samples } = (await api.get(`/jobs/${job.job_id}/coverage?genes=geneb,NOSUCH`)).body;
  expect(samples).toMatchObject([{ sample: 'child', genes: [{ gene: 'GENEB' }], unknown_genes: ['NOSUCH'] }]);
  expect(samples[0].genes[0].exons.at(-1)).toMatchObject(missing);

  const draft = (await api.get(`/cases/${caseId}/report`)).body;
  expect(draft.limitations).toContainEqual(expect.stringMatching(/whole exons, were not called/));
  expect(draft.gene_coverage[0].genes.map(({ gene }) => gene)).toEqual(['GENEA', 'GENEB']);
  expect(draft.gene_coverage[0].genes[1].exons_with_gaps.at(-1)).toMatchObject(missing);
  const reviewer = await service.client({ holder: 'Reviewer', reviewer: true });
  const { report_id } = (await reviewer.post(`/cases/${caseId}/reports`, {})).body;
  const pdf = await (await api.fetch(`/reports/${report_id}?format=pdf`)).arrayBuffer();
  expect((await pagesOf(pdf)).join(' ')).toMatch(/GENEB \d+(\.\d)?% .*exon 5 \(all of it\)/);
});

test('a cut BAM fails before anything is built, and is kept', async () => {
  const cut = readFileSync(at('genome.bam')).subarray(0, 100_000);
  writeFileSync(at('cut.bam'), cut);
  const job = await api.runJob(alignmentForm('cut.bam'), CALLING_ROUTE);
  expect(job).toMatchObject({
    status: 'failed',
    step: 'check_reads',
    error: { code: 'invalid_reads', detail: expect.stringMatching(/cut\.bam.* cut short/) },
  });
  expect((await api.download(job.job_id, 'cut.bam')).equals(cut)).toBe(true);
});

test("a sheet's exomes are the panel of normals that finds two lost exons, with an index from the store", async () => {
  const rows = ['patient,sample,fastq_1,fastq_2'];
  for (const seed of [10, 20, 30])
    rows.push([seed, `normal${seed}`, ...(await sequenced(seed, exome.sample(seed, 150)))].join());
  writeFileSync(at('sheet.csv'), rows.join('\n'));
  const { stdout } = await service.command(
    ['submit', at('sheet.csv'), '--pipeline', 'germline', '--intervals', at('targets.bed'), '--no-annotate'],
    { env: { VARLOOM_URL: service.url, VARLOOM_API_KEY: api.key } },
  );
  const normalJobs = stdout.trim().split('\n');
  expect(normalJobs).toHaveLength(3);
  for (const id of normalJobs) expect((await api.waitFor(id)).status).toBe('completed');

  const listing = new ListObjectsV2Command({ Bucket: 'varloom', Prefix: 'lab/aligner-indexes/' });
  expect((await s3.client.send(listing)).Contents.filter(({ Key }) => Key.endsWith('.bwt'))).toHaveLength(1);
  rmSync(join(service.home, 'cache/genomes'), { recursive: true });

  const files = await sequenced(
    'patient',
    exome.sample(1, 150, (exon) => (exon === 11 || exon === 12 ? 1 : 2)),
  );
  const fields = { data_type: 'wes', interval_file: { path: at('targets.bed') }, sv_calling: true };
  const { job, calls, warnings } = await completedJob(api, callingForm([{ ...proband, files }], fields));
  expect(calls.filter(({ alt, filter }) => alt.startsWith('<') && filter === 'PASS')).toMatchObject([
    { alt: '<DEL>', pos: exons[11].start - 6, samples: { child: { GT: '0/1', CN: '1' } } },
  ]);
  expect(job.details.calling.structural_variants.normal_jobs).toEqual(expect.arrayContaining(normalJobs));
  expect(warnings).not.toContain('sv_calling_incomplete');

  const stranger = await service.client({ account: 'another' });
  const alone = await completedJob(stranger, callingForm([{ ...proband, files }], fields));
  expect(alone.warnings).toContain('sv_calling_incomplete');
  const named = callingForm([{ ...proband, files }], { ...fields, normal_jobs: normalJobs[0] });
  expect((await stranger.upload(named, CALLING_ROUTE)).body.errors[0].field).toBe('normal_jobs');
});
