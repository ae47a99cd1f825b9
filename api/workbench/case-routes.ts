import { z } from 'zod';
import { readJobDetails } from '../../cases/job-case.js';
import { invalidField } from '../../common/problem.js';
import type { Warning } from '../../common/warning.js';
import { classificationRequestSchema } from '../../genomics/classification/request.js';
import { shortList } from '../../genomics/classification/wording.js';
import { parsePed } from '../../genomics/inheritance/ped-file.js';
import { buildPedigree } from '../../genomics/inheritance/pedigree.js';
import type { Services } from '../../runtime/services.js';
import type { Job } from '../../storage/jobs/job.js';
import { JobCaseStore } from '../../storage/cases/job-case-store.js';
import { ok, type Reply, type Route, route } from '../http/route.js';
import { ownJob } from '../jobs/own-job.js';
import { JobParams } from '../jobs/schemas.js';
import { bundleOf, requireResults } from '../variants/job-table.js';
import { understandIndication } from './indication.js';
import { understandPhenotype } from './phenotype.js';
import { CaseSchema, type CaseView, FamilyMemberSchema, geneNames } from './schemas.js';

const PEOPLE_NAMED = 10;

export const CaseChanges = z.strictObject({
  phenotype_terms: classificationRequestSchema.shape.phenotype_terms
    .unwrap()
    .optional()
    .describe('HPO ids, names or synonyms.'),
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

async function caseReply(services: Services, job: Job, ofRequest: Warning[] = []): Promise<Reply> {
  const details = await readJobDetails(services, job);
  const bundle = await bundleOf(services, job);
  const phenotype = understandPhenotype(bundle, details.phenotype_terms);
  const indication = await understandIndication(bundle, details.indication_genes);
  const warnings = [...phenotype.warnings, ...indication.warnings, ...ofRequest];
  return ok({
    ...details,
    secondary_findings: details.secondary_findings ?? false,
    hpo_terms: phenotype.terms,
    warnings,
  } satisfies CaseView);
}

/** A misspelt name looks just like a relative who was not sequenced. */
function unsequencedWarnings(names: string[]): Warning[] {
  const message = `These people of the PED file are no samples of this job, and were left out: ${shortList(names, PEOPLE_NAMED)}.`;
  return names.length > 0 ? [{ code: 'people_not_in_job', message, count: names.length }] : [];
}

const ofCase = { path: '/jobs/:id/case', tag: 'Cases', params: JobParams, replies: { 200: CaseSchema } };
const ofPedigree = { ...ofCase, path: '/jobs/:id/pedigree', audit: 'case.update' };

export const caseRoutes: Route[] = [
  route(
    { ...ofCase, method: 'get', summary: "The patient's phenotype, consent and family", audit: 'case.read' },
    async (context) => caseReply(context.services, await ownJob(context, context.params.id)),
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
      await new JobCaseStore(context.services.database).update(job.id, context.body);
      return caseReply(context.services, job);
    },
  ),

  route(
    { ...ofPedigree, method: 'put', summary: "Say how the job's samples are related", body: PedigreeRequest },
    async (context) => {
      const { members, ped, proband } = context.body;
      const job = requireResults(await ownJob(context, context.params.id));
      if ((members === undefined) === (ped === undefined))
        throw invalidField('members', 'give either members or ped');
      const samples = job.samples.map(({ name }) => name);
      const { members: family, unsequenced } = members
        ? { members, unsequenced: [] }
        : parsePed(ped!, samples);
      await new JobCaseStore(context.services.database).update(job.id, {
        pedigree: buildPedigree(family, samples, proband),
      });
      return caseReply(context.services, job, unsequencedWarnings(unsequenced));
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
      await new JobCaseStore(context.services.database).update(job.id, { pedigree: null });
      return caseReply(context.services, job);
    },
  ),
];
