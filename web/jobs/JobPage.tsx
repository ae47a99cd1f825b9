import type { ReactNode } from 'react';
import { Link, useParams } from 'react-router';
import type { JobView } from '../../api/jobs/schemas.js';
import { jobPath } from '../../client/jobs.js';
import { jobLink } from '../app/location.js';
import { useApi } from '../app/requests.js';
import { CandidatesTab } from '../case/CandidatesTab.js';
import { CaseTab } from '../case/CaseTab.js';
import { ChangesTab } from '../case/ChangesTab.js';
import { Classifications } from '../classification/Classifications.js';
import { QualityTab } from '../quality/QualityTab.js';
import { ReportTab } from '../report/ReportTab.js';
import { Badge, SyntheticBadge } from '../ui/badges.js';
import { capitalized, plural } from '../ui/format.js';
import { PageTitle } from '../ui/layout.js';
import { Empty, Loaded } from '../ui/notices.js';
import { VariantsTab } from '../variants/VariantsTab.js';
import { JobActions } from './JobActions.js';
import { OverviewTab } from './OverviewTab.js';
import { JobStatus, pollMs } from './status.js';

type Tab = (props: { job: JobView }) => ReactNode;

function tabsOf({ status, kind }: JobView): Map<string, Tab> {
  const results = {
    quality: QualityTab,
    case: CaseTab,
    variants: VariantsTab,
    candidates: CandidatesTab,
    ...(kind === 'reanalysis' && { changes: ChangesTab }),
    classifications: Classifications,
    report: ReportTab,
  };
  return new Map(Object.entries({ overview: OverviewTab, ...(status === 'completed' && results) }));
}

export function JobPage(): ReactNode {
  const { id, tab = 'overview' } = useParams();
  const job = useApi<JobView>(jobPath(id!), { pollMs: (data) => pollMs([data]) });
  return (
    <Loaded className="screen" from={job}>
      {(data) => <Job job={data} tab={tab} />}
    </Loaded>
  );
}

function Job({ job, tab }: { job: JobView; tab: string }): ReactNode {
  const jobId = job.job_id;
  const tabs = tabsOf(job);
  const Shown = tabs.get(tab);
  return (
    <>
      <PageTitle>{`${job.sample_name} · ${capitalized(tab)}`}</PageTitle>
      <header className="job-header">
        <div className="row">
          <h1>{job.sample_name}</h1>
          <JobStatus job={job} />
          <Badge>{job.assembly}</Badge>
          <SyntheticBadge reference={job.reference} />
          {job.warnings.length > 0 && (
            <Link to={jobLink(jobId)}>
              <Badge tone="caution">{plural(job.warnings.length, 'warning')}</Badge>
            </Link>
          )}
          <JobActions job={job} />
        </div>
        <nav className="tabs" aria-label="Job">
          {[...tabs.keys()].map((name) => (
            <Link key={name} to={jobLink(jobId, name)} aria-current={name === tab ? 'page' : undefined}>
              {capitalized(name)}
            </Link>
          ))}
        </nav>
      </header>
      {Shown ? (
        <Shown job={job} />
      ) : (
        <Empty title="The job has no such results">
          Its <Link to={jobLink(jobId)}>overview</Link> shows how far it has come.
        </Empty>
      )}
    </>
  );
}
