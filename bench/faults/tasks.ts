import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { AcceptedJob } from '../../api/jobs/schemas.js';
import type { VarloomClient } from '../../client/client.js';
import { type CallOptions, VarloomError } from '../../client/connection.js';
import { demoGenome } from '../../genomics/reference/demo/genome.js';
import { writeDemoReads } from '../../genomics/reference/demo/index.js';
import { demoVariants } from '../../genomics/reference/demo/variants.js';
import type { Coordinates } from '../../genomics/variant/variant-data.js';
import { recordsDigest } from '../support/jobs.js';

export interface Task {
  name: string;
  kind: 'upload' | 'import' | 'calling' | 'classification' | 'case';
  /** The rows that one run adds, by table. */
  stores: Record<string, number>;
  /** Submits it until it is accepted, follows it to its end, and gives what came out. */
  run(client: VarloomClient, idempotencyKey: string, signal: AbortSignal): Promise<string>;
}

const READ_DEPTH = 12;

/** Repeats a call while the service is away, as a careful client does. */
async function insisting<Result>(call: () => Promise<Result>, signal: AbortSignal): Promise<Result> {
  for (;;) {
    try {
      return await call();
    } catch (error) {
      if (error instanceof VarloomError && error.problem.status !== 503) throw error;
      await sleep(1000, undefined, { signal });
    }
  }
}

function jobTask(
  name: string,
  kind: Task['kind'],
  submit: (client: VarloomClient, options: { idempotencyKey: string }) => Promise<AcceptedJob>,
): Task {
  return {
    name,
    kind,
    stores: { jobs: 1 },
    async run(client, idempotencyKey, signal) {
      const { job_id } = await insisting(() => submit(client, { idempotencyKey }), signal);
      const job = await insisting(() => client.jobs.wait(job_id, { signal }), signal);
      if (job.status !== 'completed') return `${job_id} ${job.status}: ${job.error?.detail}`;
      const table = (): Promise<{ total: number }> =>
        client.connection.json('GET', `/jobs/${job_id}/variants?limit=1`);
      const [records, { total }] = await insisting(
        () => Promise.all([recordsDigest(client, job), table()]),
        signal,
      );
      return JSON.stringify([records, total, job.counts, job.files.map((file) => file.name).sort()]);
    },
  };
}

function classificationTask({ chrom, pos, ref, alt }: Coordinates): Task {
  const request = { variant_data: { chrom, pos, ref, alt }, classification_type: 'acmg' };
  return {
    name: `classify ${chrom}:${pos}`,
    kind: 'classification',
    stores: { classifications: 1 },
    async run({ connection }, idempotencyKey, signal) {
      const classify = (): Promise<{ classification: string; criteria_applied: string[] }> =>
        connection.json('POST', '/api/analyze/classify-variant', request, { idempotencyKey, signal });
      const { classification, criteria_applied } = await insisting(classify, signal);
      return JSON.stringify([classification, criteria_applied]);
    },
  };
}

/** From an upload to a signed finding, an issued report and its amendment. */
function caseTask(vcf: string, { chrom, pos, ref, alt }: Coordinates): Task {
  const people = [
    { id: 'proband', affected: true, mother: 'mother', father: 'father' },
    { id: 'mother' },
    { id: 'father' },
  ];
  return {
    name: 'sign out a case',
    kind: 'case',
    stores: {
      cases: 1,
      jobs: 1,
      case_jobs: 1,
      classifications: 1,
      reviews: 1,
      reports: 2,
      report_numbers: 1,
    },
    async run(client, key, signal) {
      const { cases, classifications, reports } = client;
      const step = <Result>(name: string, call: (options: CallOptions) => Promise<Result>): Promise<Result> =>
        insisting(() => call({ idempotencyKey: `${key} ${name}`, signal }), signal);
      const { case_id } = await step('open', (options) =>
        cases.create({ name: key, type: 'germline', people }, options),
      );
      const { job_id } = await step('upload', (options) =>
        client.upload(vcf, { snv_annotation: true, case_id }, options),
      );
      await step('wait', () => client.jobs.wait(job_id, { signal }));
      const request = {
        variant_data: { chrom, pos, ref, alt },
        classification_type: 'acmg',
        case_id,
      } as const;
      const { classification_id } = await step('classify', (options) =>
        classifications.classify(request, options),
      );
      await step('review', (options) =>
        classifications.review(classification_id, { decision: 'approve' }, options),
      );
      await step('issue', (options) => reports.issue(case_id, {}, options));
      const { report_id } = await step('amend', (options) =>
        reports.issue(case_id, { reason: 'A check.' }, options),
      );
      const { version, findings } = await step('read', (options) => reports.get(report_id, options));
      if (findings.length === 0) throw new Error(`The report ${report_id} lacks the signed finding.`);
      const pdf = await step('print', async (options) =>
        (await reports.file(report_id, 'pdf', options)).text(),
      );
      const { status } = await step('status', (options) => cases.get(case_id, options));
      const signed = findings.map(({ gene, classification, reviewers }) => [
        gene,
        classification,
        reviewers.length,
      ]);
      return JSON.stringify([version, signed, status, pdf.trimEnd().endsWith('%%EOF')]);
    },
  };
}

/** The distinct pieces of work, all on the demo genome. */
export async function createTasks(directory: string, vcf: string): Promise<Task[]> {
  const [{ r1, r2 }] = await writeDemoReads(join(directory, 'reads'), READ_DEPTH);
  const reads = {
    pipeline_type: 'germline',
    sequencer_type: 'illumina',
    data_type: 'wgs',
    sample_name: 'reads',
    assembly: 'GRCh38',
    snv_annotation: true,
  } as const;
  const samples = [{ label: 'proband', relationship: 'proband' as const, r1, r2 }];
  const findings = demoVariants(demoGenome()).filter(({ gene }) => gene !== undefined);
  return [
    jobTask('annotate', 'upload', (client, options) =>
      client.upload(vcf, { snv_annotation: true, sv_annotation: true }, options),
    ),
    jobTask('split by sample', 'upload', (client, options) =>
      client.upload(vcf, { snv_annotation: true, split_by_sample: true }, options),
    ),
    jobTask('import', 'import', (client, options) =>
      client.jobs.fromCloudUrl({ cloud_url: 's3://public/family.vcf', snv_annotation: true }, options),
    ),
    jobTask('call', 'calling', (client, options) => client.uploadReads({ ...reads, samples }, options)),
    ...findings.slice(0, 2).map(classificationTask),
    caseTask(
      vcf,
      findings.find(({ gene, clinvar }) => gene === 'DEMO1' && clinvar?.[0] === 'Pathogenic')!,
    ),
  ];
}
