import type { DraftView, ReportList, ReportVersion } from '../api/reports/schemas.js';
import type { Policy } from '../cases/policy.js';
import type { DraftEdits } from '../cases/reports/edit.js';
import type { IssueRequest } from '../cases/reports/issue.js';
import type { IssuedReport } from '../cases/reports/report.js';
import type { ReportFormat } from '../common/report-file.js';
import { casePath } from './cases.js';
import { type CallOptions, type Connection, withQuery } from './connection.js';

export { reportFileName } from '../common/report-file.js';

const reportPath = (id: string, format?: ReportFormat): string =>
  withQuery(`/reports/${encodeURIComponent(id)}`, { format });

export class Reports {
  constructor(private readonly connection: Connection) {}

  draft(caseId: string, options?: CallOptions): Promise<DraftView> {
    return this.connection.json('GET', `${casePath(caseId)}/report`, undefined, options);
  }

  edit(caseId: string, edits: DraftEdits, options?: CallOptions): Promise<DraftView> {
    return this.connection.json('PATCH', `${casePath(caseId)}/report`, edits, options);
  }

  /** The text is marked as a model's draft until `edit` saves it. */
  draftInterpretation(caseId: string, findingId: string, options?: CallOptions): Promise<DraftView> {
    return this.connection.json(
      'POST',
      `${casePath(caseId)}/report/drafts`,
      { finding_id: findingId },
      options,
    );
  }

  /** The issuer is the key's holder. An amendment needs a `reason`. */
  issue(caseId: string, request: IssueRequest = {}, options?: CallOptions): Promise<ReportVersion> {
    return this.connection.json('POST', `${casePath(caseId)}/reports`, request, options);
  }

  list(caseId: string, options?: CallOptions): Promise<ReportList> {
    return this.connection.json('GET', `${casePath(caseId)}/reports`, undefined, options);
  }

  get(id: string, options?: CallOptions): Promise<IssuedReport> {
    return this.connection.json('GET', reportPath(id), undefined, options);
  }

  /** The response, whose body is the stored bytes. */
  file(id: string, format: ReportFormat, options?: CallOptions): Promise<Response> {
    return this.connection.fetch(reportPath(id, format), {}, options);
  }

  settings(options?: CallOptions): Promise<Policy> {
    return this.connection.json('GET', '/api/account/settings', undefined, options);
  }

  /** Needs an admin key. */
  changeSettings(changes: Partial<Policy>, options?: CallOptions): Promise<Policy> {
    return this.connection.json('PATCH', '/api/account/settings', changes, options);
  }
}
