import { type ReactNode, useEffect, useState } from 'react';
import type { JobView } from '../../api/jobs/schemas.js';
import { jobLink } from '../app/location.js';
import { useSession } from '../app/session.js';
import { CandidatesTab } from '../case/CandidatesTab.js';
import { CaseTab } from '../case/CaseTab.js';
import { ChangesTab } from '../case/ChangesTab.js';
import { Classifications } from '../classification/Classifications.js';
import { QualityTab } from '../quality/QualityTab.js';
import { ReportTab } from '../report/ReportTab.js';
import { Badge, SyntheticBadge } from '../ui/badges.js';
import { capitalized, plural } from '../ui/format.js';
import { Empty, ErrorNotice, Loading } from '../ui/notices.js';
import { VariantsTab } from '../variants/VariantsTab.js';
import { JobActions } from './JobActions.js';
import { OverviewTab } from './OverviewTab.js';
import { JobStatus } from './status.js';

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

/** The job as it changes. Its events end when it does, so `follow` is needed again after a retry. */
function useLiveJob(jobId: string): { job?: JobView; error?: unknown; follow(): void } {
  const { jobs } = useSession();
  const [round, setRound] = useState(0);
  const [state, setState] = useState<{ job?: JobView; error?: unknown }>({});
  useEffect(() => {
    const controller = new AbortController();
    const { signal } = controller;
    jobs
      .wait(jobId, { signal, onChange: (job) => setState({ job }) })
      .catch((error: unknown) => signal.aborted || setState({ error }));
    return () => controller.abort();
  }, [jobs, jobId, round]);
  return { ...state, follow: () => setRound(round + 1) };
}

export function JobPage({ jobId, tab = 'overview' }: { jobId: string; tab?: string }): ReactNode {
  const { job, error, follow } = useLiveJob(jobId);
  if (!job)
    return <div className="page">{error ? <ErrorNotice error={error} onRetry={follow} /> : <Loading />}</div>;

  const tabs = tabsOf(job);
  const Shown = tabs.get(tab);
  return (
    <>
      <header className="job-header">
        <div className="row">
          <h1>{job.sample_name}</h1>
          <JobStatus job={job} />
          <Badge>{job.assembly}</Badge>
          <SyntheticBadge reference={job.reference} />
          {job.warnings.length > 0 && (
            <a href={jobLink(jobId)}>
              <Badge tone="caution">{plural(job.warnings.length, 'warning')}</Badge>
            </a>
          )}
          <JobActions job={job} onRetried={follow} />
        </div>
        <nav className="tabs" aria-label="Job">
          {[...tabs.keys()].map((name) => (
            <a key={name} href={jobLink(jobId, name)} aria-current={name === tab ? 'page' : undefined}>
              {capitalized(name)}
            </a>
          ))}
        </nav>
      </header>
      {Shown ? (
        <Shown job={job} />
      ) : (
        <Empty title="The job has no such results">
          Its <a href={jobLink(jobId)}>overview</a> shows how far it has come.
        </Empty>
      )}
    </>
  );
}
