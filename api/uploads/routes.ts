import { constants, gunzipSync } from 'node:zlib';
import { z } from 'zod';
import { ASSEMBLIES } from '../../common/assembly.js';
import { invalidField, messageOf } from '../../common/problem.js';
import { isGzip, notAVariantFile, sniff } from '../../genomics/formats/sniff.js';
import type { JobOptions } from '../../storage/jobs/job.js';
import { fileNameOf } from '../../transfer/source-url.js';
import { type Route, route } from '../http/route.js';
import { textBoolean } from '../http/validation.js';
import { AcceptedJobSchema } from '../jobs/schemas.js';
import { caseIdField, recoverSubmission, submitJob, webhookUrlField } from '../jobs/submit.js';

/** Enough of a gzipped file to tell what it holds, and too little to inflate to any size that matters. */
const COMPRESSED_HEAD_BYTES = 4096;

function optionFields<Flag extends z.ZodType<boolean>>(flag: Flag) {
  const optional = (description: string) => flag.optional().describe(`${description} Default: false.`);
  return {
    sample_name: z.string().trim().max(255).nullish().describe("A display name. Default: the file's name."),
    assembly: z.enum(ASSEMBLIES).default('GRCh38'),
    sample_type: z.string().max(255).nullish().describe('Free text, kept with the job.'),
    notes: z.string().max(100_000).nullish().describe('Free text, kept with the job.'),
    split_by_sample: optional('Also store one VCF for each sample column.'),
    snv_annotation: optional('Annotate small variants.'),
    enable_pathogenicity_scoring: optional('Add pathogenicity scores. Needs `snv_annotation`.'),
    sv_annotation: optional('Annotate structural variants.'),
    webhook_url: webhookUrlField,
    case_id: caseIdField,
  };
}

const UploadForm = z.strictObject(optionFields(textBoolean));

const CloudUrlRequest = z.strictObject({
  cloud_url: z.string().min(1).max(8192).describe('An `s3://`, `gs://`, `az://` or `https://` URL.'),
  ...optionFields(z.boolean()),
});

function jobOptions(body: z.output<typeof UploadForm>, fileName: string): JobOptions {
  return {
    sample_name: body.sample_name || fileName.slice(0, 255),
    assembly: body.assembly,
    sample_type: body.sample_type ?? null,
    notes: body.notes ?? null,
    split_by_sample: body.split_by_sample ?? false,
    snv_annotation: body.snv_annotation ?? false,
    enable_pathogenicity_scoring: body.enable_pathogenicity_scoring ?? false,
    sv_annotation: body.sv_annotation ?? false,
  };
}

/** Only a file that is plainly something else is refused here. A broken one fails as a job, and is kept. */
function refuseForeignFormat(head: Buffer): void {
  let inflated = head;
  try {
    if (isGzip(head))
      inflated = gunzipSync(head.subarray(0, COMPRESSED_HEAD_BYTES), { finishFlush: constants.Z_SYNC_FLUSH });
  } catch {
    return;
  }
  const sniffed = sniff(inflated);
  if (sniffed.kind === 'fastq' || sniffed.kind === 'other') throw notAVariantFile(sniffed);
}

function nameInUrl(url: string): string {
  try {
    return fileNameOf(url);
  } catch (error) {
    throw invalidField('cloud_url', messageOf(error));
  }
}

const submission = {
  method: 'post',
  tag: 'Submit',
  replies: { 202: AcceptedJobSchema },
  audit: 'job.submit',
  recover: recoverSubmission,
} as const;

export const uploadRoutes: Route[] = [
  route(
    {
      ...submission,
      path: '/jobs/upload',
      summary: 'Store a variant file, and annotate it if asked',
      uploads: { fields: { file: 'VCF 4.x (plain or gzipped), CSV or TSV. Required.' }, maxFiles: 1 },
      body: UploadForm,
    },
    async (context) => {
      const { body, files } = context;
      const [file] = files;
      if (file === undefined) throw invalidField('file', 'is required');
      refuseForeignFormat(file.head);
      const options = jobOptions(body, file.fileName);
      return submitJob(context, {
        kind: 'upload',
        options,
        inputs: [{ file }],
        webhookUrl: body.webhook_url,
        caseId: body.case_id,
      });
    },
  ),

  route(
    {
      ...submission,
      path: '/jobs/upload/from-cloud-url',
      summary: 'The same, for a file to download',
      body: CloudUrlRequest,
    },
    async (context) => {
      const { body } = context;
      const options = jobOptions(body, nameInUrl(body.cloud_url));
      const inputs = [{ field: 'file', requestField: 'cloud_url', url: body.cloud_url }];
      return submitJob(context, {
        kind: 'cloud_url',
        options,
        inputs,
        webhookUrl: body.webhook_url,
        caseId: body.case_id,
      });
    },
  ),
];

export type CloudUrlSubmission = z.input<typeof CloudUrlRequest>;
