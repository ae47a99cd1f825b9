import type { ReactNode } from 'react';
import type { DraftView, Report } from '../../api/reports/schemas.js';
import { useApi } from '../app/requests.js';
import type { Scope } from '../app/scope.js';
import { useSession } from '../app/session.js';
import { CannotSign } from '../classification/SignOff.js';
import { Loaded, Warnings } from '../ui/notices.js';
import { EditConclusion, EditInterpretation, IssueButton } from './DraftControls.js';
import { LeftOutVerdicts } from './LeftOutVerdicts.js';
import { Pages } from './Pages.js';
import { Versions } from './Versions.js';

export function ReportTab({ scope }: { scope: Pick<Scope, 'path' | 'owner'> }): ReactNode {
  const { case_id } = scope.owner;
  return (
    <div className="page narrow">
      {case_id ? <CaseReport caseId={case_id} path={scope.path} /> : <JobReport path={scope.path} />}
    </div>
  );
}

function JobReport({ path }: { path: string }): ReactNode {
  return (
    <Loaded from={useApi<Report>(`${path}/report?layout=true`)}>
      {({ warnings, left_out, layout }) => (
        <>
          <div className="stack screen-only">
            <div className="row">
              <span className="muted">
                This draft holds what was signed in this job. To issue a report, add the job to a case.
              </span>
              <button className="push primary" onClick={() => print()}>
                Print
              </button>
            </div>
            <Warnings warnings={warnings} />
            <LeftOutVerdicts entries={left_out} />
          </div>
          <Pages layout={layout!} />
        </>
      )}
    </Loaded>
  );
}

function CaseReport({ caseId, path }: { caseId: string; path: string }): ReactNode {
  const { reviewer, holder } = useSession().account;
  const maySign = reviewer && holder !== null;
  return (
    <Loaded from={useApi<DraftView>(`${path}/report?layout=true`)}>
      {(draft) => (
        <>
          <div className="stack screen-only">
            <Versions caseId={caseId} />
            <div className="row">
              <span className="muted">{statusOf(draft)}</span>
              {maySign && (
                <div className="push row">
                  <EditConclusion draft={draft} />
                  <IssueButton draft={draft} />
                </div>
              )}
            </div>
            {!maySign && <CannotSign>This key cannot edit or issue the report.</CannotSign>}
            <Warnings warnings={draft.warnings} />
            <LeftOutVerdicts entries={draft.left_out} />
          </div>
          <Pages
            layout={draft.layout!}
            findingControls={(id) => maySign && <EditInterpretation draft={draft} findingId={id} />}
          />
        </>
      )}
    </Loaded>
  );
}

function statusOf({ version, changes }: DraftView): string {
  if (version === 1) return 'This is a draft. No report has been issued.';
  return changes.length > 0
    ? `This draft differs from version ${version - 1}.`
    : `Nothing has changed since version ${version - 1}.`;
}
