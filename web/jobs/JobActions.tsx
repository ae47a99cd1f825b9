import type { ReactNode } from 'react';
import type { AcceptedJob, JobView } from '../../api/jobs/schemas.js';
import { jobPath } from '../../client/jobs.js';
import { jobLink, useGo } from '../app/location.js';
import { useAction } from '../app/requests.js';
import { useSession } from '../app/session.js';
import { ConfirmButton } from '../ui/ConfirmButton.js';
import { capitalized } from '../ui/format.js';
import { Checkbox } from '../ui/forms.js';
import { ErrorNotice } from '../ui/notices.js';
import { isUnderWay } from './status.js';

/** Whether the cause may have passed. A fault in the file would be met again. */
function isWorthRetrying({ status, error }: JobView): boolean {
  if (!error) return status === 'cancelled' || status === 'failed';
  return error.status >= 500 || ['download_failed', 'rate_limited', 'quota_exceeded'].includes(error.code);
}

function Annotations({ job }: { job: JobView }): ReactNode {
  return (
    <>
      <Checkbox
        name="snv_annotation"
        label="Annotate small variants"
        defaultChecked={job.snv_annotation || !job.sv_annotation}
      />
      <Checkbox
        name="enable_pathogenicity_scoring"
        label="Add their scores"
        defaultChecked={job.enable_pathogenicity_scoring}
      />
      <Checkbox
        name="sv_annotation"
        label="Annotate structural variants"
        defaultChecked={job.sv_annotation}
      />
    </>
  );
}

export function JobActions({ job }: { job: JobView }): ReactNode {
  const { jobs, connection } = useSession();
  const go = useGo();
  const { run, busy, error } = useAction();
  const reanalyze = async (values: FormData): Promise<void> => {
    const snv_annotation = values.has('snv_annotation');
    const options = {
      snv_annotation,
      enable_pathogenicity_scoring: snv_annotation && values.has('enable_pathogenicity_scoring'),
      sv_annotation: values.has('sv_annotation'),
    };
    const accepted = await connection.json<AcceptedJob>('POST', `${jobPath(job.job_id)}/reanalyze`, options);
    await go(jobLink(accepted.job_id));
  };
  const control = (action: 'pause' | 'resume' | 'retry'): ReactNode => (
    <button disabled={busy} onClick={() => run(() => jobs.control(job.job_id, action))}>
      {capitalized(action)}
    </button>
  );
  return (
    <div className="push row">
      <ErrorNotice error={error} />
      {isUnderWay(job) && (
        <>
          {job.pause_requested || job.status === 'paused' ? control('resume') : control('pause')}
          <ConfirmButton
            label="Cancel"
            question="Cancel this job?"
            answer="Cancel the job"
            onConfirm={() => jobs.control(job.job_id, 'cancel')}
          >
            The job stops. It can be started again with Retry, but some steps are then repeated. Pause keeps
            everything that has been done.
          </ConfirmButton>
        </>
      )}
      {isWorthRetrying(job) && control('retry')}
      {job.status === 'completed' && (
        <ConfirmButton
          label="Reanalyse"
          question="Reanalyse this job?"
          onConfirm={reanalyze}
          fields={<Annotations job={job} />}
        >
          A new job annotates the same variants with the current reference data, and lists what has changed.
          This job stays as it is.
        </ConfirmButton>
      )}
      <ConfirmButton
        label="Delete"
        question="Delete this job?"
        onConfirm={() => jobs.delete(job.job_id).then(() => go('/jobs'))}
      >
        The files, variants, classifications and signed verdicts of <strong>{job.sample_name}</strong> are
        removed for good.
      </ConfirmButton>
    </div>
  );
}
