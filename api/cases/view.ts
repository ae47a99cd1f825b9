import { assemblyOf, type Case, currentJobs, probandOf } from '../../cases/case.js';
import { overviewOf } from '../../cases/overview.js';
import type { ListedCase } from '../../storage/cases/case-store.js';
import type { RouteContext } from '../http/route.js';
import type { CaseSummary, CaseView } from './schemas.js';

const DAY_MS = 24 * 3600 * 1000;

export function caseSummary(listed: ListedCase): CaseSummary {
  const { id, name, type, revision, status, assignee, tumour_type, createdAt, closedAt } = listed;
  const proband = probandOf(listed)!;
  return {
    ...{ case_id: id, name, type, revision, status, assignee, tumour_type },
    proband: { id: proband.id, patient_id: proband.patient_id },
    job_count: listed.jobCount,
    days_open: Math.max(0, Math.floor((Number(closedAt ?? new Date()) - Number(createdAt)) / DAY_MS)),
    created_at: createdAt.toISOString(),
    updated_at: listed.updatedAt.toISOString(),
    closed_at: closedAt?.toISOString() ?? null,
  };
}

export async function caseView(
  { services, signal }: Pick<RouteContext, 'services' | 'signal'>,
  ofCase: Case,
): Promise<CaseView> {
  const { indication, indication_genes, secondary_findings, parentage_confirmed, tested_coding_mb } = ofCase;
  const { terms, checks, warnings } = await overviewOf(services, ofCase, signal);
  const current = currentJobs(ofCase);
  return {
    ...caseSummary({ ...ofCase, jobCount: ofCase.jobs.length }),
    ...{ indication, indication_genes, secondary_findings, parentage_confirmed, tested_coding_mb },
    panels: ofCase.panels.map(({ name }) => name),
    people: ofCase.people.map((person, at) => ({ ...person, ...terms[at] })),
    assembly: assemblyOf(ofCase),
    jobs: ofCase.jobs.map((linked) => ({
      job_id: linked.job.id,
      sample_name: linked.job.options.sample_name,
      status: linked.job.status,
      kind: linked.job.kind,
      created_at: linked.job.createdAt.toISOString(),
      current: current.includes(linked),
      samples: linked.samples,
    })),
    checks,
    warnings,
  };
}
