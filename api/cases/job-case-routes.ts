import { z } from 'zod';
import { caseOfJob, readJobDetails } from '../../cases/job-case.js';
import { changeJobDetails, setJobPedigree } from '../../cases/job-intake.js';
import { overviewOf } from '../../cases/overview.js';
import type { Warning } from '../../common/warning.js';
import type { Job } from '../../storage/jobs/job.js';
import { ok, type Reply, type Route, route, type RouteContext } from '../http/route.js';
import { ownJob } from '../jobs/own-job.js';
import { JobParams } from '../jobs/schemas.js';
import { requireResults } from '../variants/job-table.js';
import { CaseSchema, type CaseView, FamilyMemberSchema } from '../workbench/schemas.js';
import { geneNames, phenotypeTerms } from './schemas.js';

export const CaseChanges = z.strictObject({
  phenotype_terms: phenotypeTerms.optional().describe('HPO ids, names or synonyms.'),
  indication_genes: geneNames
    .optional()
    .describe('The genes that the test was ordered for. A finding in one is never secondary.'),
  secondary_findings: z
    .boolean()
    .optional()
    .describe('Whether the patient has opted in to them. Default: false.'),
});

export const PedigreeRequest = z.strictObject({
  members: z.array(FamilyMemberSchema).min(1).optional(),
  ped: z.string().optional().describe('The text of a PED file, in place of `members`.'),
  proband: z.string().max(255).optional().describe('Default: the first affected child.'),
});

async function caseReply(
  { services, signal }: RouteContext,
  job: Job,
  ofRequest: Warning[] = [],
): Promise<Reply> {
  const [details, ofJob] = await Promise.all([readJobDetails(services, job), caseOfJob(services, job)]);
  const { terms, checks, warnings } = await overviewOf(services, ofJob, signal);
  return ok({
    ...details,
    secondary_findings: details.secondary_findings ?? false,
    hpo_terms:
      terms[
        Math.max(
          0,
          ofJob.people.findIndex(({ proband }) => proband),
        )
      ].hpo_terms,
    checks,
    warnings: [...warnings, ...ofRequest],
  } satisfies CaseView);
}

const ofCase = { path: '/jobs/:id/case', tag: 'Cases', params: JobParams, replies: { 200: CaseSchema } };
const ofPedigree = { ...ofCase, path: '/jobs/:id/pedigree', audit: 'case.update' };

export const jobCaseRoutes: Route[] = [
  route(
    { ...ofCase, method: 'get', summary: "The patient's phenotype, consent and family", audit: 'case.read' },
    async (context) => caseReply(context, await ownJob(context, context.params.id)),
  ),

  route(
    {
      ...ofCase,
      method: 'patch',
      summary: 'Change the fields that are given',
      body: CaseChanges,
      audit: 'case.update',
    },
    async (context) => {
      const job = await ownJob(context, context.params.id);
      await changeJobDetails(context.services, context.caller, job, context.body);
      return caseReply(context, job);
    },
  ),

  route(
    { ...ofPedigree, method: 'put', summary: "Say how the job's samples are related", body: PedigreeRequest },
    async (context) => {
      const job = requireResults(await ownJob(context, context.params.id));
      return caseReply(
        context,
        job,
        await setJobPedigree(context.services, context.caller, job, context.body),
      );
    },
  ),

  route(
    {
      ...ofPedigree,
      method: 'delete',
      summary: "Forget the pedigree; a calling job's relationships then hold again",
    },
    async (context) => {
      const job = await ownJob(context, context.params.id);
      await changeJobDetails(context.services, context.caller, job, { pedigree: null });
      return caseReply(context, job);
    },
  ),
];
