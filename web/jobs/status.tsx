import type { ReactNode } from 'react';
import type { JobView } from '../../api/jobs/schemas.js';
import { isFinished } from '../../common/job-state.js';
import { Badge, type Tone } from '../ui/badges.js';
import { capitalized } from '../ui/format.js';

type Status = JobView['status'] | JobView['steps'][number]['status'];

const TONES: Record<Status, Tone> = {
  upload_pending: 'neutral',
  pending: 'neutral',
  queued: 'neutral',
  running: 'accent',
  paused: 'caution',
  completed: 'good',
  failed: 'danger',
  cancelled: 'neutral',
};

export const KIND_NAMES: Record<JobView['kind'], string> = {
  upload: 'Variant file',
  cloud_url: 'Variant file by URL',
  calling: 'Reads',
  reanalysis: 'Reanalysis',
};

export function isUnderWay({ status }: Pick<JobView, 'status'>): boolean {
  return !isFinished(status);
}

/** Polling holds no connection open, so any number of tabs can follow jobs. A finished job can still be retried. */
export function pollMs(jobs: JobView[]): number {
  return jobs.some(isUnderWay) ? 1000 : 10_000;
}

export function StatusBadge({ status }: { status: Status }): ReactNode {
  return <Badge tone={TONES[status]}>{capitalized(status)}</Badge>;
}

export function JobStatus({ job }: { job: JobView }): ReactNode {
  return (
    <span className="row" role="status">
      <StatusBadge status={job.status} />
      {job.pause_requested && job.status === 'running' && <span className="muted">pausing</span>}
      {isUnderWay(job) && <progress value={job.progress} aria-label="Progress" />}
    </span>
  );
}
