import { type ReactNode, useEffect } from 'react';
import type { JobPage, JobView } from '../../api/jobs/schemas.js';
import { changeQuery, jobLink, linkTo, usePlace } from '../app/location.js';
import { usePages } from '../app/requests.js';
import { Badge, SyntheticBadge } from '../ui/badges.js';
import { count, dateTime, plural } from '../ui/format.js';
import { Select } from '../ui/forms.js';
import { Pager, Table } from '../ui/layout.js';
import { Empty, Loaded } from '../ui/notices.js';
import { isUnderWay, JobStatus, KIND_NAMES } from './status.js';

const REFRESH_MS = 2000;
const STATUSES = ['queued', 'running', 'paused', 'completed', 'failed', 'cancelled'];

export function JobsPage(): ReactNode {
  const { status } = usePlace().query;
  const pages = usePages<JobPage>('/jobs', { limit: 50, status });
  const { data, reload } = pages;
  useEffect(() => {
    if (!data?.jobs.some(isUnderWay)) return;
    const timer = setTimeout(reload, REFRESH_MS);
    return () => clearTimeout(timer);
  }, [data, reload]);

  return (
    <div className="page">
      <header className="row">
        <h1>Jobs</h1>
        {data && <span className="muted">{count(data.total)}</span>}
        <Select
          className="push"
          aria-label="Status"
          blank="Any status"
          options={STATUSES}
          value={status ?? ''}
          onChange={({ target }) => changeQuery({ status: target.value || null })}
        />
        <a className="button primary" href={linkTo('/upload')}>
          New job
        </a>
      </header>
      <div className="section">
        <Loaded from={pages}>
          {({ jobs }) =>
            jobs.length > 0 ? (
              <JobTable jobs={jobs} />
            ) : (
              <Empty title={status ? `No job is ${status}` : 'No jobs yet'}>
                <a href={linkTo('/upload')}>Upload a variant file or reads</a> to start one.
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
      numeric={['Samples', 'Records']}
      columns={{
        Name: (job) => (
          <a className="strong" href={jobLink(job.job_id)}>
            {job.sample_name}
          </a>
        ),
        Status: (job) => <JobStatus job={job} />,
        Input: (job) => KIND_NAMES[job.kind],
        Assembly: (job) => job.assembly,
        Samples: (job) => job.samples.length || null,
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
