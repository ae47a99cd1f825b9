import type { ReactNode } from 'react';
import { Link, useParams } from 'react-router';
import type { JobView } from '../../api/jobs/schemas.js';
import type { CaseView } from '../../api/workbench/schemas.js';
import { jobPath } from '../../client/jobs.js';
import { jobLink } from '../app/location.js';
import { useApi } from '../app/requests.js';
import type { Scope } from '../app/scope.js';
import { analysisTabs } from '../case/analysis-tabs.js';
import { QualityTab } from '../quality/QualityTab.js';
import { Badge, SyntheticBadge } from '../ui/badges.js';
import { plural } from '../ui/format.js';
import { Loaded } from '../ui/notices.js';
import { TabbedPage, type Tabs } from '../ui/TabbedPage.js';
import { CaseTab } from './CaseTab.js';
import { ChangesTab } from './ChangesTab.js';
import { JobActions } from './JobActions.js';
import { OverviewTab } from './OverviewTab.js';
import { JobStatus, pollMs } from './status.js';

function scopeOf(job: JobView, { pedigree, phenotype_terms }: CaseView): Scope {
  const tumour = job.samples.find(({ role }) => role === 'tumor');
  return {
    path: jobPath(job.job_id),
    owner: { job_id: job.job_id },
    assembly: job.assembly,
    jobs: [job],
    samples: job.samples.map(({ name }) => name),
    patient: pedigree?.proband ?? tumour?.name,
    hasPedigree: pedigree !== null,
    isSomatic: tumour !== undefined,
    phenotypeTerms: phenotype_terms,
  };
}

function resultTabs(job: JobView, details: CaseView): Tabs {
  const scope = scopeOf(job, details);
  return {
    quality: <QualityTab job={job} />,
    case: <CaseTab job={job} details={details} />,
    ...(job.kind === 'reanalysis' && { changes: <ChangesTab scope={scope} /> }),
    ...analysisTabs(scope),
  };
}

export function JobPage(): ReactNode {
  const job = useApi<JobView>(jobPath(useParams().id!), { pollMs: (data) => pollMs([data]) });
  return (
    <Loaded className="screen" from={job}>
      {(data) => (data.status === 'completed' ? <CompletedJob job={data} /> : <Job job={data} />)}
    </Loaded>
  );
}

function CompletedJob({ job }: { job: JobView }): ReactNode {
  const details = useApi<CaseView>(`${jobPath(job.job_id)}/case`);
  return (
    <Loaded className="screen" from={details}>
      {(data) => <Job job={job} results={resultTabs(job, data)} />}
    </Loaded>
  );
}

function Job({ job, results }: { job: JobView; results?: Tabs }): ReactNode {
  const tabs = { overview: <OverviewTab job={job} />, ...results };
  return (
    <TabbedPage name={job.sample_name} path={jobPath(job.job_id)} tabs={tabs}>
      <JobStatus job={job} />
      <Badge>{job.assembly}</Badge>
      <SyntheticBadge reference={job.reference} />
      {job.warnings.length > 0 && (
        <Link to={jobLink(job.job_id)}>
          <Badge tone="caution">{plural(job.warnings.length, 'warning')}</Badge>
        </Link>
      )}
      <JobActions job={job} />
    </TabbedPage>
  );
}
