import { statSync } from 'node:fs';
import { parse } from 'node:path';
import { type Command, Option } from 'commander';
import type { AcceptedJob } from '../../api/jobs/schemas.js';
import { isUrl, type ReadsSubmission, type UploadOptions, type VarloomClient } from '../../client/client.js';
import { ASSEMBLIES, type Assembly } from '../../common/assembly.js';
import { Problem } from '../../common/problem.js';
import { ProgressBar } from './progress-bar.js';
import { readSampleSheet } from './sample-sheet.js';
import { type ServerOptions, withClient, withServerOptions } from './server.js';

interface SubmitOptions extends ServerOptions {
  name?: string;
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
}

function existingFile(path: string): string {
  if (isUrl(path) || statSync(path, { throwIfNoEntry: false })?.isFile()) return path;
  throw new Problem('not_found', `There is no file at ${path}.`);
}

function send(
  client: VarloomClient,
  file: string,
  options: SubmitOptions,
  upload: UploadOptions,
): Promise<AcceptedJob> {
  const common = {
    assembly: options.assembly,
    snv_annotation: options.annotate,
    enable_pathogenicity_scoring: options.scores,
    split_by_sample: options.splitBySample,
    webhook_url: options.webhook,
  };
  if (options.pipeline === undefined) {
    if (options.intervals)
      throw new Problem('invalid_request', '--intervals is for a sample sheet, which also needs --pipeline.');
    const fields = {
      ...common,
      sample_name: options.name,
      sv_annotation: options.sv,
    };
    return isUrl(file)
      ? client.jobs.fromCloudUrl({ ...fields, cloud_url: file })
      : client.upload(existingFile(file), fields, upload);
  }

  if (options.sv)
    throw new Problem(
      'invalid_request',
      '--sv is for a variant file: structural variants are not called from reads.',
    );
  const samples = readSampleSheet(file);
  for (const { r1, r2 = r1 } of samples) [r1, r2].forEach(existingFile);
  const reads: ReadsSubmission = {
    ...common,
    samples,
    sample_name: options.name ?? parse(file).name,
    pipeline_type: options.pipeline,
    sequencer_type: options.sequencer,
    data_type: options.intervals ? 'wes' : 'wgs',
    interval_file: options.intervals && existingFile(options.intervals),
  };
  return client.uploadReads(reads, upload);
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
    .description("send a variant file, a URL or a sample sheet of FASTQs to a server, and print the job's id")
    .argument('<file>')
    .option('--wait', 'follow the job, and print it as JSON when it ends')
    .option('--name <name>', "a display name (default: the file's)")
    .addOption(new Option('--assembly <name>').choices(ASSEMBLIES).default('GRCh38'))
    .option('--no-annotate', 'do not annotate small variants')
    .option('--sv', 'annotate structural variants')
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
    .action((file: string, options: SubmitOptions) =>
      withClient(options, async (client) => {
        const bar = new ProgressBar();
        const { job_id } = await bar.during(
          send(client, file, options, { onProgress: (sent, total) => bar.show('upload', sent / total) }),
        );
        if (!options.wait) return console.log(job_id);
        console.error(`job ${job_id}`);
        await followJob(client, job_id);
      }),
    );
}
