import {
  WorkflowExecutionAlreadyStartedError,
  type WorkflowExecutionDescription,
  WorkflowNotFoundError,
} from '@temporalio/client';
import type { JobStart } from '../common/job-state.js';
import type { Job, JobKind } from '../storage/jobs/job.js';
import { firstState } from '../storage/jobs/job-store.js';
import { SEARCH_ATTRIBUTES } from '../workflows/jobs/search-attributes.js';
import type { Services } from './services.js';

const WORKFLOW_TYPES: Record<JobKind, string> = {
  upload: 'variantFileJob',
  cloud_url: 'variantFileJob',
  reanalysis: 'variantFileJob',
  calling: 'callingJob',
};

const GRPC_NOT_FOUND = 5;

function isNotFound(error: unknown): boolean {
  return error instanceof WorkflowNotFoundError || (error as { code?: number }).code === GRPC_NOT_FOUND;
}

/** For calls on a workflow that may have ended or expired. */
export function nullIfNotFound(error: unknown): null {
  if (isNotFound(error)) return null;
  throw error;
}

/** The execution of the job's current attempt, running or not, or null if there is none. */
export async function currentExecution(
  { temporal }: Services,
  job: Job,
): Promise<WorkflowExecutionDescription | null> {
  const execution = await temporal
    .promptly((client) => client.workflow.getHandle(job.id).describe())
    .catch(nullIfNotFound);
  return Number(execution?.memo?.attempt) >= job.attempt ? execution : null;
}

/** Starts the workflow of the job's current attempt. Calling it twice is harmless. */
export async function launchJob(services: Services, job: Job): Promise<void> {
  const { temporal, settings, jobStatus } = services;
  const isRetry = job.attempt > 1;
  const start: JobStart = {
    jobId: job.id,
    attempt: job.attempt,
    firstStatus: firstState(job).status,
    downloads: job.inputs.flatMap((input, position) => (input.url === undefined ? [] : position)),
    annotates: job.options.snv_annotation || job.options.sv_annotation,
    callsStructural: (job.details.calling as { sv_calling?: boolean } | undefined)?.sv_calling,
    hasWebhook: job.webhookUrl !== null,
    parallelism: settings.VARLOOM_JOB_PARALLELISM,
    shardsPerHistory: settings.VARLOOM_SHARDS_PER_HISTORY,
    searchable: temporal.searchable,
  };
  const attributes = [
    { key: SEARCH_ATTRIBUTES.account, value: job.accountName },
    { key: SEARCH_ATTRIBUTES.status, value: start.firstStatus },
  ];
  try {
    if (!isRetry || (await currentExecution(services, job)) === null) {
      await temporal.promptly((client) =>
        client.workflow.start(WORKFLOW_TYPES[job.kind], {
          workflowId: job.id,
          taskQueue: temporal.queue('light'),
          args: [start],
          memo: { attempt: job.attempt },
          typedSearchAttributes: temporal.searchable ? attributes : [],
          workflowIdReusePolicy: isRetry ? 'ALLOW_DUPLICATE' : 'REJECT_DUPLICATE',
          // The attempt before may still be delivering its webhook.
          workflowIdConflictPolicy: isRetry ? 'TERMINATE_EXISTING' : 'FAIL',
        }),
      );
    }
  } catch (error) {
    if (!(error instanceof WorkflowExecutionAlreadyStartedError)) throw error;
  }
  await jobStatus.markStarted(start);
}

/** False if the workflow has already ended. */
export async function signalJob({ temporal }: Services, jobId: string, signal: string): Promise<boolean> {
  const sent = await temporal
    .promptly((client) => client.workflow.getHandle(jobId).signal(signal))
    .catch(nullIfNotFound);
  return sent !== null;
}

/** Ends and deletes every run of a workflow, with its history. */
export async function eraseWorkflow({ temporal }: Services, workflowId: string): Promise<void> {
  const { namespace } = temporal;
  await temporal.promptly(async (client) => {
    const handle = client.workflow.getHandle(workflowId);
    await handle.terminate('deleted').catch(nullIfNotFound);
    const runIds = new Set([(await handle.describe().catch(nullIfNotFound))?.runId]);
    for await (const { runId } of client.workflow.list({ query: `WorkflowId = '${workflowId}'` }))
      runIds.add(runId);
    for (const runId of runIds) {
      if (runId === undefined) continue;
      await client.workflowService
        .deleteWorkflowExecution({ namespace, workflowExecution: { workflowId, runId } })
        .catch(nullIfNotFound);
    }
  });
}
