import { z } from 'zod';
import { editDraft } from '../../cases/reports/edit.js';
import { caseDraft, issueReport } from '../../cases/reports/issue.js';
import { jobReport } from '../../cases/reports/job-report.js';
import { layoutOf, type Printable } from '../../cases/reports/layout/index.js';
import { requireReviewer } from '../../cases/roles.js';
import { Problem } from '../../common/problem.js';
import { REPORT_FORMATS, reportFileName, type ReportFormat } from '../../common/report-file.js';
import { type ListedReport, ReportStore } from '../../storage/reports/report-store.js';
import { ownCase } from '../cases/own-case.js';
import { CaseParams } from '../cases/schemas.js';
import { onWorker } from '../http/on-worker.js';
import { ok, type Reply, type Route, route, type RouteContext } from '../http/route.js';
import { ownJob } from '../jobs/own-job.js';
import { JobParams } from '../jobs/schemas.js';
import { signatureOf } from '../reviews/signature.js';
import { requireResults } from '../variants/job-table.js';
import {
  DraftEditsSchema,
  DraftSchema,
  IssuedReportSchema,
  IssueRequestSchema,
  ReportListSchema,
  ReportSchema,
  type ReportVersion,
  ReportVersionSchema,
} from './schemas.js';

const tag = 'Reports';

const MEDIA_TYPES: Record<ReportFormat, string> = {
  json: 'application/json',
  pdf: 'application/pdf',
  fhir: 'application/fhir+json',
  phenopacket: 'application/json',
};

const layoutQuery = z.object({
  layout: z.stringbool().default(false).describe('Also give the pages, as `layout`.'),
});

function withLayout(report: Printable, { layout }: z.infer<typeof layoutQuery>, printed = report): Reply {
  return ok(layout ? { ...report, layout: layoutOf(printed) } : report);
}

function versionView(report: ListedReport): ReportVersion {
  return { ...report, issued_at: report.issued_at.toISOString() };
}

async function issuedReply(
  { services, params }: RouteContext<{ id: string }>,
  id: string,
): Promise<Reply | null> {
  const report = (await new ReportStore(services.database).ofCase(params.id)).find(
    ({ report_id }) => report_id === id,
  );
  return report ? { status: 201, headers: { Location: `/reports/${id}` }, body: versionView(report) } : null;
}

const ofJob = route(
  {
    method: 'get',
    path: '/jobs/:id/report',
    tag,
    summary: 'The draft report of a job, as a case of its own',
    description: 'It changes with the verdicts. To issue a report that does not, link the job to a case.',
    params: JobParams,
    query: layoutQuery,
    replies: { 200: ReportSchema },
    audit: 'report.read',
  },
  async (context) => {
    const job = requireResults(await ownJob(context, context.params.id));
    const { report, draft } = await jobReport(context.services, job, context.signal);
    return withLayout(report, context.query, draft);
  },
);

const ofDraft = {
  path: '/cases/:id/report',
  tag,
  params: CaseParams,
  query: layoutQuery,
  replies: { 200: DraftSchema },
};

const draft = route(
  { ...ofDraft, method: 'get', summary: "The draft of a case's next report", audit: 'report.read' },
  async (context) =>
    withLayout(
      await caseDraft(context.services, await ownCase(context, context.params.id), context.signal),
      context.query,
    ),
);

const edit = route(
  {
    ...ofDraft,
    method: 'patch',
    summary: "Write the draft's conclusion, or a finding's interpretation",
    description: 'Needs a reviewer key.',
    body: DraftEditsSchema,
    audit: 'report.edit',
  },
  async (context) => {
    const { services, caller, params, query, body } = context;
    const ofCase = await ownCase(context, params.id);
    await editDraft(services, caller, ofCase, body);
    return withLayout(await caseDraft(services, ofCase), query);
  },
);

const draftText = route(
  {
    ...ofDraft,
    method: 'post',
    path: '/cases/:id/report/drafts',
    summary: "Have the model draft a finding's interpretation from its met criteria",
    description:
      'Needs a reviewer key. The report cannot be issued until a reviewer has saved or emptied the text.',
    body: z.strictObject({ finding_id: z.string().max(100) }),
    audit: 'report.edit',
  },
  async (context) => {
    const ofCase = await ownCase(context, context.params.id);
    requireReviewer(context.caller, "Drafting a report's text");
    await onWorker(context, 'draftInterpretation', { ofCase, findingId: context.body.finding_id }, 'model');
    return withLayout(await caseDraft(context.services, ofCase), context.query);
  },
);

const ofVersions = { path: '/cases/:id/reports', tag, params: CaseParams };

const issue = route(
  {
    ...ofVersions,
    method: 'post',
    summary: 'Issue the draft as a report, or as an amendment of the last one',
    description:
      'Needs a reviewer key. A draft that is incomplete, or that someone else has just issued, is a 409.',
    body: IssueRequestSchema,
    replies: { 201: ReportVersionSchema },
    audit: 'report.issue',
    signs: true,
    recover: (context, earlierId) => issuedReply(context, earlierId),
  },
  async (context) => {
    const ofCase = await ownCase(context, context.params.id);
    await issueReport(
      context.services,
      ofCase,
      context.body,
      signatureOf(context, 'Issuing a report'),
      (report) => onWorker(context, 'renderReport', report),
    );
    const reply = await issuedReply(context, context.newId);
    if (reply === null) throw new Problem('not_found', 'The case was deleted meanwhile.');
    return reply;
  },
);

const versions = route(
  {
    ...ofVersions,
    method: 'get',
    summary: "A case's issued reports, oldest first",
    replies: { 200: ReportListSchema },
    audit: 'report.list',
  },
  async (context) => {
    const { id } = await ownCase(context, context.params.id);
    return ok({ reports: (await new ReportStore(context.services.database).ofCase(id)).map(versionView) });
  },
);

const download = route(
  {
    method: 'get',
    path: '/reports/:id',
    tag,
    summary: 'An issued report, the same bytes for ever',
    description: 'The `Link` header of a report that has been amended names its successor.',
    params: z.object({ id: z.string().max(100).describe('The `report_id`.') }),
    query: z.strictObject({ format: z.enum(REPORT_FORMATS).default('json') }),
    replies: { 200: IssuedReportSchema },
    audit: 'report.download',
  },
  async ({ services, caller, params: { id }, query: { format }, response }) => {
    const reports = new ReportStore(services.database);
    const report = await reports.find(caller.account.id, id);
    if (report === null)
      throw new Problem(
        'not_found',
        'This account has no report with that id. GET /cases/{id}/reports lists them.',
      );
    const { content, sha256 } = await reports.file(id, format);
    const successor = (await reports.ofCase(report.case_id)).find(
      ({ report_id }) => report_id === id,
    )?.superseded_by;
    if (successor) response.links({ 'successor-version': `/reports/${successor}` });
    response.attachment(reportFileName(report, format));
    response.type(MEDIA_TYPES[format]).set('ETag', `"${sha256}"`).send(content);
  },
);

export const reportRoutes: Route[] = [ofJob, draft, edit, draftText, issue, versions, download];
