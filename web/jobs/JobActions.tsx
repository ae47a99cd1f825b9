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

function controlsOf(job: JobView): ('pause' | 'resume' | 'cancel' | 'retry')[] {
  if (isUnderWay(job)) return [job.pause_requested || job.status === 'paused' ? 'resume' : 'pause', 'cancel'];
  return job.status === 'completed' ? [] : ['retry'];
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
  return (
    <div className="push row">
      <ErrorNotice error={error} />
      {controlsOf(job).map((control) => (
        <button key={control} disabled={busy} onClick={() => run(() => jobs.control(job.job_id, control))}>
          {capitalized(control)}
        </button>
      ))}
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
