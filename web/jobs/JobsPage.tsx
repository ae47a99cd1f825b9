import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { JobPage, JobView } from '../../api/jobs/schemas.js';
import { jobLink, usePlace } from '../app/location.js';
import { usePages } from '../app/requests.js';
import { Badge, SyntheticBadge } from '../ui/badges.js';
import { count, dateTime, plural, shortList } from '../ui/format.js';
import { Pager, PageTitle, Table } from '../ui/layout.js';
import { QuerySelect, SearchBox } from '../ui/list-controls.js';
import { Empty, Loaded } from '../ui/notices.js';
import { JobStatus, KIND_NAMES, pollMs } from './status.js';

const MOST_SAMPLES_NAMED = 4;
const STATUSES = ['queued', 'running', 'paused', 'completed', 'failed', 'cancelled'];

export function JobsPage(): ReactNode {
  const { status, q } = usePlace().query;
  const pages = usePages<JobPage>('/jobs', { limit: 50, status, q }, { pollMs: ({ jobs }) => pollMs(jobs) });
  const { data } = pages;
  return (
    <div className="page">
      <PageTitle>Jobs</PageTitle>
      <header className="row">
        <h1>Jobs</h1>
        {data && <span className="muted">{count(data.total)}</span>}
        <SearchBox label="Search jobs and samples" />
        <QuerySelect name="status" aria-label="Status" blank="Any status" options={STATUSES} />
        <Link className="button primary" to="/upload">
          New job
        </Link>
      </header>
      <div className="section">
        <Loaded from={pages}>
          {({ jobs }) =>
            jobs.length > 0 ? (
              <JobTable jobs={jobs} />
            ) : (
              <Empty title={status || q ? 'No job matches' : 'No jobs yet'}>
                <Link to="/upload">Upload a variant file or reads</Link> to start one.
              </Empty>
            )
          }
        </Loaded>
      </div>
      <Pager pages={pages} />
    </div>
  );
}

function JobTable({ jobs }: { jobs: JobView[] }): ReactNode {
  return (
    <Table
      rows={jobs}
      numeric={['Records']}
      columns={{
        Name: (job) => (
          <Link className="strong breakable" to={jobLink(job.job_id)}>
            {job.sample_name}
          </Link>
        ),
        Status: (job) => <JobStatus job={job} />,
        Input: (job) => KIND_NAMES[job.kind],
        Assembly: (job) => job.assembly,
        Samples: (job) =>
          shortList(
            job.samples.map(({ name }) => name),
            MOST_SAMPLES_NAMED,
          ),
        Records: (job) => job.counts && count(job.counts.records),
        Notes: ({ reference, warnings }) => (
          <span className="row">
            <SyntheticBadge reference={reference} />
            {warnings.length > 0 && <Badge tone="caution">{plural(warnings.length, 'warning')}</Badge>}
          </span>
        ),
        Submitted: (job) => dateTime(job.created_at),
      }}
    />
  );
}
