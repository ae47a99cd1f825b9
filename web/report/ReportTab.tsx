import type { ReactNode } from 'react';
import type { JobView } from '../../api/jobs/schemas.js';
import type { Report } from '../../api/workbench/report-schema.js';
import { jobPath } from '../../client/jobs.js';
import { useApi } from '../app/requests.js';
import { Loaded, Warnings } from '../ui/notices.js';
import { CaseReport } from './CaseReport.js';

export function ReportTab({ job }: { job: JobView }): ReactNode {
  const resource = useApi<Report>(`${jobPath(job.job_id)}/report`);
  return (
    <div className="page narrow">
      <Loaded from={resource}>
        {(report) => (
          <>
            <div className="stack screen-only">
              <div className="row">
                <span className="muted">
                  The report holds what was signed in this job. Warnings above it are not printed.
                </span>
                <button className="push primary" onClick={() => print()}>
                  Print
                </button>
              </div>
              <Warnings warnings={report.warnings} />
            </div>
            <CaseReport report={report} />
          </>
        )}
      </Loaded>
    </div>
  );
}
