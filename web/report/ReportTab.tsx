import type { ReactNode } from 'react';
import type { Report } from '../../api/workbench/report-schema.js';
import { useApi } from '../app/requests.js';
import type { Scope } from '../app/scope.js';
import { Loaded, Warnings } from '../ui/notices.js';
import { CaseReport } from './CaseReport.js';

export function ReportTab({ scope }: { scope: Scope }): ReactNode {
  const resource = useApi<Report>(`${scope.path}/report`);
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
