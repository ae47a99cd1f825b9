import { invalidField, Problem } from '../../common/problem.js';
import { AuditLog } from '../../storage/audit/audit-log.js';
import { CaseStore } from '../../storage/cases/case-store.js';
import { inTransaction, type Queryable } from '../../storage/database.js';
import { ReportStore } from '../../storage/reports/report-store.js';
import type { Case } from '../case.js';
import { requireOwn } from '../find-case.js';
import type { Lab } from '../lab.js';
import type { Signature } from '../reviews/sign.js';
import { changesSince } from './changes.js';
import { draftReport } from './draft.js';
import type { ReportFiles } from './formats/index.js';
import { digestOf } from './readiness.js';
import { type CaseDraft, type IssuedReport, REPORT_FORMAT_VERSION } from './report.js';

export interface IssueRequest {
  reason?: string | null;
  /** That of the draft which the reviewer read, if they say. */
  fingerprint?: string;
}

async function readIssued({ database }: Pick<Lab, 'database'>, id: string): Promise<IssuedReport> {
  return JSON.parse((await new ReportStore(database).file(id, 'json')).content.toString());
}

async function draftAfter(
  lab: Lab,
  ofCase: Case,
  signal?: AbortSignal,
): Promise<[CaseDraft, IssuedReport | null]> {
  const last = (await new ReportStore(lab.database).ofCase(ofCase.id)).at(-1);
  const issued = last ? await readIssued(lab, last.report_id) : null;
  const draft = await draftReport(lab, ofCase, signal);
  const { left_out, warnings, created_at, ...printed } = draft;
  const version = (issued?.version ?? 0) + 1;
  const amendment = { amends: issued?.report_id ?? null, changes: issued ? changesSince(issued, draft) : [] };
  return [{ ...draft, version, ...amendment, fingerprint: digestOf([version, printed]) }, issued];
}

/** The case's next report, with how it differs from the last one issued. */
export async function caseDraft(lab: Lab, ofCase: Case, signal?: AbortSignal): Promise<CaseDraft> {
  return (await draftAfter(lab, ofCase, signal))[0];
}

function requireIssuable(
  draft: CaseDraft,
  last: IssuedReport | null,
  { reason, fingerprint }: IssueRequest,
): void {
  if (fingerprint !== undefined && fingerprint !== draft.fingerprint)
    throw new Problem(
      'conflict',
      'The draft has changed since you read it. Read it again before you issue it.',
    );
  if (last && !reason)
    throw invalidField('reason', `is required, since this amends version ${last.version} of ${last.number}`);
  if (last && reason === last.reason && draft.changes.length === 0)
    throw new Problem('conflict', `Version ${last.version} already says this, for the same reason.`);
  const { incomplete } = draft;
  if (incomplete.length > 0) {
    const detail = `The draft is incomplete. ${incomplete.map(({ message }) => message).join(' ')}`;
    throw new Problem('conflict', detail, { extensions: { incomplete } });
  }
}

/** Runs `work` while nobody can change the case, which must still be as it was read. */
function whileUnchanged<Result>(
  lab: Lab,
  ofCase: Case,
  work: (connection: Queryable) => Promise<Result>,
): Promise<Result> {
  return inTransaction(lab.database, async (connection) => {
    const current = requireOwn(
      await new CaseStore(connection).find(ofCase.id, { lock: true }),
      ofCase.accountId,
    );
    if (current.revision === ofCase.revision) return work(connection);
    throw new Problem(
      'conflict',
      'The case was changed meanwhile. Read the draft again before you issue it.',
    );
  });
}

/** Stores the draft as the case's next version, in every format, or stores nothing. `render` makes the files. */
export async function issueReport(
  lab: Lab,
  ofCase: Case,
  request: IssueRequest,
  { reviewId: report_id, reviewer: issued_by, accountId, keyId, requestId }: Signature,
  render: (report: IssuedReport) => Promise<ReportFiles>,
): Promise<void> {
  const [draft, last] = await draftAfter(lab, ofCase);
  requireIssuable(draft, last, request);
  const { case_id, version, job_ids, findings } = draft;
  const number = await whileUnchanged(lab, ofCase, (connection) =>
    new ReportStore(connection).numberOf(case_id, accountId),
  );
  const stamp = { report_id, number, reason: request.reason || null, issued_by };
  const issued_at = new Date();
  const files = await render({
    format_version: REPORT_FORMAT_VERSION,
    ...stamp,
    issued_at: issued_at.toISOString(),
    ...draft,
  });
  await whileUnchanged(lab, ofCase, async (connection) => {
    const sources = { jobIds: job_ids, verdictIds: findings.map(({ finding_id }) => finding_id) };
    if (
      !(await new ReportStore(connection).add(
        accountId,
        { ...stamp, case_id, version, issued_at },
        files,
        sources,
      ))
    )
      throw new Problem(
        'conflict',
        `Someone else has just issued version ${version}. Read it before you amend it.`,
      );
    await new CaseStore(connection).setStatus(case_id, 'reported');
    const action = last ? 'report.amended' : 'report.issued';
    await new AuditLog(connection).record({
      accountId,
      keyId,
      holder: issued_by,
      requestId,
      action,
      subject: report_id,
    });
  });
}
