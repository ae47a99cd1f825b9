import { overallProgress, type StepState } from '../../common/job-state.js';
import { DISK_FULL, type ProblemCode, type ProblemData, problemDocument } from '../../common/problem.js';
import type { Warning } from '../../common/warning.js';
import type { Job } from '../../storage/jobs/job.js';
import type { JobView } from './schemas.js';

const SYNTHETIC: Warning = {
  code: 'synthetic_reference',
  message: 'These results come from the synthetic demo genome and describe nothing real.',
};

export function jobView(job: Job): JobView {
  const steps = job.state.steps.map((step) => withActivityProgress(step, job));
  return {
    job_id: job.id,
    kind: job.kind,
    status: job.status,
    step: job.state.step,
    progress: overallProgress(steps),
    steps,
    pause_requested: job.state.pause_requested,
    attempt: job.attempt,
    ...job.options,
    samples: job.samples,
    files: job.files.map(({ blobKey, ...file }) => file),
    counts: job.counts as JobView['counts'],
    warnings: [...(job.reference?.synthetic ? [SYNTHETIC] : []), ...Object.values(job.warnings).flat()],
    error: job.status === 'failed' ? (problemDocument(errorOf(job)) as JobView['error']) : null,
    reference: job.reference as JobView['reference'],
    details: job.details,
    created_at: job.createdAt.toISOString(),
    updated_at: job.updatedAt.toISOString(),
  };
}

function withActivityProgress(step: StepState, { stepProgress }: Job): StepState {
  if (step.status !== 'running' || stepProgress?.step !== step.name) return step;
  return {
    ...step,
    progress: Math.max(step.progress, Math.min(0.99, Math.floor(100 * stepProgress.fraction) / 100)),
  };
}

/** The stored words belong to the failure only if the codes agree: they may be from an attempt that was then retried. */
function errorOf({ error, state }: Job): ProblemData {
  if (error?.code === state.error_code) return error;
  // The database may have been on that disk too.
  if (state.error_code === 'disk_full') return DISK_FULL;
  return {
    code: state.error_code as ProblemCode,
    detail: `The ${state.step} step could not be finished, most likely because its workers kept stopping. Retry the job.`,
  };
}
