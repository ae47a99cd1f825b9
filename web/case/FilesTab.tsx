import { type ReactNode, useState } from 'react';
import { Link } from 'react-router';
import type { CaseView } from '../../api/cases/schemas.js';
import type { JobView } from '../../api/jobs/schemas.js';
import { withQuery } from '../../client/connection.js';
import { jobPath } from '../../client/jobs.js';
import { jobLink } from '../app/location.js';
import { useApi } from '../app/requests.js';
import { useSession } from '../app/session.js';
import { JobFailure } from '../jobs/JobFailure.js';
import { JobStatus, KIND_NAMES, pollMs } from '../jobs/status.js';
import { Badge } from '../ui/badges.js';
import { ConfirmButton } from '../ui/ConfirmButton.js';
import { count, dateTime } from '../ui/format.js';
import { Facts, Section } from '../ui/layout.js';
import { Empty, Loaded, Warnings } from '../ui/notices.js';
import { JobChooser, SampleLinksDialog } from './job-links.js';

type LinkedJob = CaseView['jobs'][number];

export function FilesTab({ view }: { view: CaseView }): ReactNode {
  const [dialog, setDialog] = useState<'choosing' | JobView | null>(null);
  const upload = { case: view.case_id, assembly: view.assembly };
  const close = (): void => setDialog(null);
  return (
    <div className="page narrow">
      <div className="row">
        <Link className="button primary" to={withQuery('/upload', upload)}>
          Upload a variant file
        </Link>
        <Link className="button" to={withQuery('/upload', { ...upload, input: 'reads' })}>
          Upload reads
        </Link>
        <button onClick={() => setDialog('choosing')}>Link an existing job</button>
      </div>
      {view.jobs.map((linked) => (
        <CaseJob key={linked.job_id} view={view} linked={linked} onRelink={setDialog} />
      ))}
      {view.jobs.length === 0 && (
        <Empty title="The case has no files yet">
          Add as many as it needs, such as small variants, copy-number calls and a parent who was sequenced
          later.
        </Empty>
      )}
      {dialog === 'choosing' ? (
        <JobChooser view={view} onChoose={setDialog} onClose={close} />
      ) : (
        dialog && <SampleLinksDialog view={view} job={dialog} onClose={close} />
      )}
    </div>
  );
}

function CaseJob({
  view,
  linked,
  onRelink,
}: {
  view: CaseView;
  linked: LinkedJob;
  onRelink: (job: JobView) => void;
}): ReactNode {
  const { cases } = useSession();
  const query = useApi<JobView>(jobPath(linked.job_id), { pollMs: (job) => pollMs([job]) });
  const isCompleted = linked.status === 'completed';
  const isUnlinked = isCompleted && linked.samples.length === 0;
  return (
    <Section title={linked.sample_name} aside={query.data && <JobStatus job={query.data} />}>
      <Loaded from={query}>
        {(job) => (
          <>
            <JobFailure job={job} caseId={view.case_id} />
            <Warnings counted warnings={job.warnings} />
            {isUnlinked && (
              <p className="notice caution">
                No sample of this job is linked to a person, so the case does not have its variants yet.
              </p>
            )}
            <Facts
              facts={{
                Input: `${KIND_NAMES[job.kind]}, ${dateTime(job.created_at)}`,
                Records: job.counts && count(job.counts.records),
                Samples: linked.samples.map(describeLink).join('\n'),
                'Not linked':
                  job.samples.length > linked.samples.length &&
                  `${count(job.samples.length - linked.samples.length)} of ${count(job.samples.length)} samples`,
                Variants: isCompleted && !isUnlinked && !linked.current && (
                  <Badge>Replaced by a reanalysis</Badge>
                ),
              }}
            />
            <div className="row">
              {isCompleted && (
                <button className={isUnlinked ? 'primary' : undefined} onClick={() => onRelink(job)}>
                  Link samples
                </button>
              )}
              <ConfirmButton
                label="Unlink"
                question="Take this job out of the case?"
                onConfirm={() => cases.unlinkJob(view.case_id, job.job_id)}
              >
                The case loses the variants of <strong>{job.sample_name}</strong>. The job itself is kept.
              </ConfirmButton>
              <Link className="push" to={jobLink(job.job_id)}>
                Open the job
              </Link>
            </div>
          </>
        )}
      </Loaded>
    </Section>
  );
}

function describeLink({ sample, person, role }: LinkedJob['samples'][number]): string {
  const owner = role ? `${person} (${role === 'tumor' ? 'tumour' : role})` : person;
  return sample === owner ? owner : `${sample ?? 'The file'} → ${owner}`;
}
