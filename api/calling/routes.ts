import { Problem } from '../../common/problem.js';
import { readSettings } from '../../common/settings.js';
import { missingPrograms, programsMissingProblem } from '../../genomics/calling/programs.js';
import { requirePrograms } from '../../genomics/calling/recipes/registry.js';
import { assayOf, type CallingRequest, INTERVAL_FIELD, readFields } from '../../genomics/calling/request.js';
import { callingSettings } from '../../genomics/calling/settings.js';
import type { JobOptions } from '../../storage/jobs/job.js';
import { requirePaidTier } from '../http/access.js';
import { type Route, route, type UploadedFile } from '../http/route.js';
import { AcceptedJobSchema } from '../jobs/schemas.js';
import { recoverSubmission, submitJob, type SubmittedInput } from '../jobs/submit.js';
import { CallingForm, MAX_SAMPLES, parseSampleEntries, type SampleEntry } from './form.js';
import { conflictsOf, entryField, URL_KEYS } from './rules.js';

const checksPrograms = (): boolean => readSettings(callingSettings).VARLOOM_CHECK_CALLING_PROGRAMS;

function callingRequest(form: CallingForm, entries: SampleEntry[]): CallingRequest {
  const { pipeline_type, sequencer_type, data_type, read_layout } = form;
  const samples = entries
    .map(({ index, label, relationship, sex, sampleRole }) => ({
      index,
      label,
      relationship,
      sex,
      role: sampleRole,
    }))
    .sort((a, b) => a.index - b.index);
  return { pipeline_type, sequencer_type, data_type, read_layout, samples };
}

function jobOptions(form: CallingForm): JobOptions {
  return {
    sample_name: form.sample_name,
    assembly: form.assembly,
    sample_type: form.sample_type ?? null,
    notes: form.notes ?? null,
    split_by_sample: form.split_by_sample ?? false,
    snv_annotation: form.snv_annotation ?? false,
    enable_pathogenicity_scoring: form.enable_pathogenicity_scoring ?? false,
    sv_annotation: false,
  };
}

function submittedInputs(form: CallingForm, entries: SampleEntry[], files: UploadedFile[]): SubmittedInput[] {
  const reads = entries.flatMap((entry, position) =>
    readFields(entry.index, form.read_layout).map((field, mate): SubmittedInput => {
      const url = entry[URL_KEYS[mate]];
      if (url === null) return { sample: entry.label, file: files.find((file) => file.field === field)! };
      return { sample: entry.label, field, url, requestField: entryField(position, URL_KEYS[mate]) };
    }),
  );
  return [...reads, ...files.filter(({ field }) => field === INTERVAL_FIELD).map((file) => ({ file }))];
}

export const callingRoutes: Route[] = [
  route(
    {
      method: 'post',
      path: '/jobs/upload/calling',
      tag: 'Submit',
      summary: 'Call variants from sequencing reads',
      uploads: {
        fields: {
          sample_N_r1:
            'FASTQ, plain or gzipped, of the sample with index N. Required where its `inputMode` is `file`.',
          sample_N_r2: 'Its mates, where reads are paired.',
          [INTERVAL_FIELD]: 'BED of the targeted regions.',
        },
        maxFiles: 2 * MAX_SAMPLES + 1,
        before({ caller }) {
          requirePaidTier(caller, 'FASTQ calling');
          const missing = checksPrograms() ? missingPrograms() : [];
          if (missing.length > 0) throw programsMissingProblem(missing);
        },
      },
      body: CallingForm,
      replies: { 202: AcceptedJobSchema },
      audit: 'job.submit',
      recover: recoverSubmission,
    },
    async (context) => {
      const { body: form, files } = context;
      const entries = parseSampleEntries(form.samples_metadata);
      const errors = [
        ...conflictsOf(
          form,
          entries,
          files.map(({ field }) => field),
        ),
      ];
      if (errors.length > 0) {
        throw new Problem(
          'invalid_request',
          errors.map(({ field, message }) => `${field}: ${message}`).join('; '),
          { errors },
        );
      }
      const request = callingRequest(form, entries);
      if (checksPrograms()) requirePrograms(assayOf(request));
      return submitJob(context, {
        kind: 'calling',
        options: jobOptions(form),
        inputs: submittedInputs(form, entries, files),
        samples: request.samples.map(({ label, relationship, sex, role }) => ({
          name: label,
          relationship,
          sex,
          role,
        })),
        details: { calling: request },
        webhookUrl: form.webhook_url,
      });
    },
  ),
];
