import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { JobView } from '../../api/jobs/schemas.js';
import { jobLink } from '../app/location.js';
import { capitalized, count, dateTime, duration, words } from '../ui/format.js';
import { Facts, Section, Table } from '../ui/layout.js';
import { Warnings } from '../ui/notices.js';
import { JobFailure } from './JobFailure.js';
import { JobFiles } from './JobFiles.js';
import { KIND_NAMES, StatusBadge } from './status.js';

const MOST_SAMPLES_NAMED = 20;

export function OverviewTab({ job }: { job: JobView }): ReactNode {
  const next = job.status === 'completed' && (
    <Link className="button primary" to={jobLink(job.job_id, 'variants')}>
      Open the variants
    </Link>
  );
  return (
    <div className="page">
      <JobFailure job={job} />
      <Warnings counted warnings={job.warnings} />
      <div className="columns">
        <Section title="Steps" aside={next}>
          {job.steps.length > 0 ? <Steps job={job} /> : <p className="muted">No step has started.</p>}
        </Section>
        <Section title="Details">
          <JobFacts job={job} />
        </Section>
      </div>
      {job.files.length > 0 && <JobFiles job={job} />}
    </div>
  );
}

function Steps({ job }: { job: JobView }): ReactNode {
  return (
    <Table
      rows={job.steps}
      numeric={['Time']}
      columns={{
        Step: ({ name }) => capitalized(name),
        Status: ({ status }) => (
          <StatusBadge status={status === 'running' && job.status === 'paused' ? 'paused' : status} />
        ),
        Progress: ({ name, progress }) => <progress value={progress} aria-label={words(name)} />,
        Time: ({ started_at, finished_at }) => started_at && finished_at && duration(started_at, finished_at),
      }}
    />
  );
}

function withReasons(total: number, reasons: Record<string, number>): string {
  const parts = Object.entries(reasons).map(([reason, records]) => `${words(reason)}: ${count(records)}`);
  return parts.length === 0 ? count(total) : `${count(total)} (${parts.join(', ')})`;
}

function JobFacts({ job }: { job: JobView }): ReactNode {
  const { counts, reference, samples } = job;
  const annotation = [
    job.snv_annotation && 'small variants',
    job.enable_pathogenicity_scoring && 'scores',
    job.sv_annotation && 'structural variants',
  ];
  return (
    <Facts
      facts={{
        Job: <code>{job.job_id}</code>,
        Input: KIND_NAMES[job.kind],
        Submitted: dateTime(job.created_at),
        Attempt: job.attempt > 1 && job.attempt,
        Samples:
          samples.length > MOST_SAMPLES_NAMED
            ? count(samples.length)
            : samples.map(({ name }) => name).join(', '),
        'Sample type': job.sample_type,
        Annotation: annotation.filter(Boolean).join(', ') || 'none',
        Reference: reference && `${reference.id}${reference.partial ? ' (part of the genome)' : ''}`,
        'Not installed': reference?.not_installed.join(', '),
        ...(counts && {
          Records: count(counts.records),
          Annotated: count(counts.annotated),
          'Passed through': withReasons(counts.passed_through, counts.passed_through_reasons),
          Rejected: withReasons(counts.rejected, counts.rejected_reasons),
        }),
        Notes: job.notes,
      }}
    />
  );
}
