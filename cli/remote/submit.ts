import { statSync } from 'node:fs';
import { parse } from 'node:path';
import { type Command, Option } from 'commander';
import type { AcceptedJob } from '../../api/jobs/schemas.js';
import type { UploadOptions, VarloomClient } from '../../client/client.js';
import { isUrl, type ReadsSubmission, sourcesOf } from '../../client/reads.js';
import { ASSEMBLIES, type Assembly } from '../../common/assembly.js';
import { Problem } from '../../common/problem.js';
import { ProgressBar } from './progress-bar.js';
import { type ServerOptions, withClient, withServerOptions } from './server.js';
import { jobsOfSheet } from './sheet-jobs.js';

interface SubmitOptions extends ServerOptions {
  name?: string;
  case?: string;
  assembly: Assembly;
  annotate: boolean;
  sv?: boolean;
  scores?: boolean;
  splitBySample?: boolean;
  webhook?: string;
  wait?: boolean;
  pipeline?: ReadsSubmission['pipeline_type'];
  sequencer: ReadsSubmission['sequencer_type'];
  intervals?: string;
  normals?: string;
}

function existingFile(path: string): string {
  if (isUrl(path) || statSync(path, { throwIfNoEntry: false })?.isFile()) return path;
  throw new Problem('not_found', `There is no file at ${path}.`);
}

type Send = (upload: UploadOptions) => Promise<AcceptedJob>;

/** One for each job. Every file is looked for before any is sent. */
function submissions(client: VarloomClient, file: string, options: SubmitOptions): Send[] {
  const common = {
    assembly: options.assembly,
    case_id: options.case,
    snv_annotation: options.annotate,
    enable_pathogenicity_scoring: options.scores,
    split_by_sample: options.splitBySample,
    webhook_url: options.webhook,
    sv_annotation: options.sv,
  };
  const { pipeline, name } = options;
  if (pipeline === undefined) {
    if (options.intervals)
      throw new Problem('invalid_request', '--intervals is for a sample sheet, which also needs --pipeline.');
    const fields = { ...common, sample_name: name };
    return [
      (upload) =>
        isUrl(file)
          ? client.jobs.fromCloudUrl({ ...fields, cloud_url: file })
          : client.upload(existingFile(file), fields, upload),
    ];
  }

  const jobs = jobsOfSheet(file, pipeline);
  return jobs.map((job) => {
    job.samples.flatMap(sourcesOf).forEach(existingFile);
    const reads: ReadsSubmission = {
      ...common,
      samples: job.samples,
      sample_name:
        jobs.length === 1 ? (name ?? parse(file).name) : [name, job.name].filter(Boolean).join(' '),
      pipeline_type: pipeline,
      sequencer_type: options.sequencer,
      data_type: options.intervals ? 'wes' : 'wgs',
      interval_file: options.intervals && existingFile(options.intervals),
      sv_calling: options.sv,
      normal_jobs: options.normals,
    };
    return (upload) => client.uploadReads(reads, upload);
  });
}

/** Shows a job's progress, prints it as JSON at its end, and fails unless it completed. */
export async function followJob(client: VarloomClient, id: string): Promise<void> {
  const bar = new ProgressBar();
  const job = await bar.during(
    client.jobs.wait(id, {
      onChange: ({ status, step, progress }) => bar.show(status === 'running' ? step! : status, progress),
    }),
  );
  console.log(JSON.stringify(job, null, 2));
  for (const { message } of job.warnings) console.error(`warning: ${message}`);
  if (job.error) console.error(`varloom: ${job.error.detail} [${job.error.code}]`);
  if (job.status !== 'completed') process.exitCode = 1;
}

export function registerSubmit(program: Command): void {
  withServerOptions(program.command('submit'))
    .description("send a variant file, a URL or a sample sheet of reads to a server, and print each job's id")
    .argument('<file>')
    .option('--wait', 'follow the job, and print it as JSON when it ends')
    .option('--name <name>', "a display name (default: the file's)")
    .option('--case <id>', 'add the job to this case, whose people are named like its samples')
    .addOption(new Option('--assembly <name>').choices(ASSEMBLIES).default('GRCh38'))
    .option('--no-annotate', 'do not annotate small variants')
    .option('--sv', 'annotate structural variants and, from reads, call them')
    .option('--scores', 'add pathogenicity scores')
    .option('--split-by-sample', 'also store a VCF for each sample')
    .option('--webhook <url>', 'gets a signed POST when the job ends')
    .addOption(
      new Option('--pipeline <type>', 'read the file as a sample sheet, and call its reads').choices([
        'germline',
        'somatic_paired',
        'somatic_tumor_only',
      ]),
    )
    .addOption(
      new Option('--sequencer <type>')
        .choices(['illumina', 'pacbio', 'ont', 'ultima', 'mgi', 'element'])
        .default('illumina'),
    )
    .option('--intervals <bed>', 'the targets of an exome or a panel')
    .option('--normals <ids>', "the jobs that make an exome's panel of normals, comma-separated")
    .action((file: string, options: SubmitOptions) =>
      withClient(options, async (client) => {
        const ids: string[] = [];
        for (const send of submissions(client, file, options)) {
          const bar = new ProgressBar();
          const { job_id } = await bar.during(
            send({ onProgress: (sent, total) => bar.show('upload', sent / total) }),
          );
          if (options.wait) console.error(`job ${job_id}`);
          else console.log(job_id);
          ids.push(job_id);
        }
        for (const id of options.wait ? ids : []) await followJob(client, id);
      }),
    );
}
