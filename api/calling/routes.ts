import { invalidField, Problem } from '../../common/problem.js';
import { readSettings } from '../../common/settings.js';
import {
  missingPrograms,
  programsMissingProblem,
  requireInstalled,
} from '../../genomics/calling/programs.js';
import {
  type CallingRequest,
  INTERVAL_FIELD,
  MAX_LANES,
  programsFor,
} from '../../genomics/calling/request.js';
import { callingSettings } from '../../genomics/calling/settings.js';
import type { JobOptions } from '../../storage/jobs/job.js';
import { requirePaidTier } from '../http/access.js';
import { type Route, route, type RouteContext } from '../http/route.js';
import { AcceptedJobSchema } from '../jobs/schemas.js';
import { recoverSubmission, submitJob } from '../jobs/submit.js';
import { coverageRoute } from './coverage-route.js';
import { CallingForm, MAX_SAMPLES, parseSampleEntries, type SampleEntry } from './form.js';
import { fieldOfRepeat, inputConflicts, submittedInputs } from './inputs.js';
import { conflictsOf } from './rules.js';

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
  return {
    pipeline_type,
    sequencer_type,
    data_type,
    read_layout,
    samples,
    sv_calling: form.sv_calling ?? false,
    normal_jobs: form.normal_jobs ?? null,
    recipe: readSettings(callingSettings).VARLOOM_GERMLINE_CALLER,
  };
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
    sv_annotation: form.sv_annotation ?? false,
  };
}

/** Whether their targets are the job's is known only once its BED has been read. */
async function requireNormalJobs({ services, caller }: RouteContext, ids: string[]): Promise<void> {
  for (const id of ids) {
    const job = await services.jobs.find(id);
    if (job?.accountId !== caller.account.id || job.kind !== 'calling' || job.status !== 'completed')
      throw invalidField('normal_jobs', `has ${id}, which is no completed job from reads of this account`);
  }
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
          sample_N_r1: `FASTQ, plain or gzipped, of the sample with index N. Repeat it for each of up to ${MAX_LANES} lanes.`,
          sample_N_r2: 'Its mates, where reads are paired, with the lanes in the same order.',
          sample_N_alignment: 'A BAM or CRAM, aligned or not, in place of FASTQ. It can be repeated too.',
          [INTERVAL_FIELD]: 'BED of the targeted regions.',
        },
        maxFiles: 2 * MAX_SAMPLES * MAX_LANES + 1,
        fieldOfRepeat,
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
      const errors = [...conflictsOf(form, entries), ...inputConflicts(form, entries, files)];
      if (errors.length > 0) {
        throw new Problem(
          'invalid_request',
          errors.map(({ field, message }) => `${field}: ${message}`).join('; '),
          { errors },
        );
      }
      const request = callingRequest(form, entries);
      if (checksPrograms()) await requireInstalled(programsFor(request));
      await requireNormalJobs(context, form.normal_jobs ?? []);
      return submitJob(context, {
        kind: 'calling',
        options: jobOptions(form),
        inputs: submittedInputs(entries, files),
        samples: request.samples.map(({ label, relationship, sex, role }) => ({
          name: label,
          relationship,
          sex,
          role,
        })),
        details: { calling: request },
        webhookUrl: form.webhook_url,
        caseId: form.case_id,
      });
    },
  ),
  coverageRoute,
];
