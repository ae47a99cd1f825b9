import { isFinished } from '../../common/job-state.js';
import { isPathogenicClass } from '../../genomics/classification/codes.js';
import { AlertStore, type NewAlert } from '../../storage/cases/alert-store.js';
import type { Job } from '../../storage/jobs/job.js';
import { firstJobId } from '../../storage/jobs/lineage.js';
import { ReportStore } from '../../storage/reports/report-store.js';
import { rankCandidates } from '../candidates/index.js';
import { DEFAULT_MAX_AF, MOST_CLASSIFIED } from '../candidates/request.js';
import { type Case, currentJobs, probandOf } from '../case.js';
import type { Lab } from '../lab.js';
import { draftReport } from '../reports/draft.js';

/** With a phenotype, a candidate is strong only in a gene that is this high among all disease genes. */
const LEAST_FITTING_RANK = 250;

/** A germline case that is being worked on, or was reported without an answer. */
async function isUnsolved(lab: Lab, ofCase: Case): Promise<boolean> {
  if (ofCase.type !== 'germline' || ofCase.status === 'closed') return false;
  if ((await new ReportStore(lab.database).ofCase(ofCase.id)).length === 0) return true;
  return (await draftReport(lab, ofCase)).result.outcome !== 'positive';
}

async function strongCandidates(lab: Lab, ofCase: Case, signal: AbortSignal): Promise<NewAlert[]> {
  const filter = { max_af: DEFAULT_MAX_AF, sample: probandOf(ofCase)!.id };
  const { candidates, hpo_terms } = await rankCandidates(
    lab,
    { ofCase, filter, limit: MOST_CLASSIFIED },
    signal,
  );
  return candidates
    .filter(({ classification, carrier_only }) => isPathogenicClass(classification) && !carrier_only)
    .filter(
      ({ gene, phenotype }) =>
        hpo_terms.length === 0 ||
        ofCase.indication_genes.includes(gene!) ||
        (phenotype?.gene_rank ?? Infinity) <= LEAST_FITTING_RANK,
    )
    .map(({ gene, reasons, variant: { chrom, pos, ref, alt, hgvsc, sv } }) => ({
      kind: 'new_candidate',
      identity: [chrom, pos, ref, alt, sv?.end].join(' '),
      variant: [
        gene,
        sv ? `${sv.type} ${chrom}:${sv.start}-${sv.end}` : (hgvsc?.split(':')[1] ?? `${chrom}:${pos}`),
      ]
        .filter(Boolean)
        .join(' '),
      message: reasons.join(' '),
    }));
}

/** The jobs of an unsolved case that an older bundle annotated. What the case's candidates are now is noted first. */
export async function jobsToReanalyse(lab: Lab, ofCase: Case, signal: AbortSignal): Promise<Job[]> {
  const jobs = currentJobs(ofCase).map(({ job }) => job);
  const current = jobs.length > 0 ? await lab.bundles.current(jobs[0].options.assembly) : null;
  const isTried = (job: Job): boolean =>
    ofCase.jobs.some(
      (other) => firstJobId(other.job) === firstJobId(job) && other.job.bundleId === current!.id,
    );
  const stale = current ? jobs.filter((job) => job.bundleId !== null && !isTried(job)) : [];
  if (stale.length === 0 || !(await isUnsolved(lab, ofCase))) return [];
  const known = await strongCandidates(lab, ofCase, signal);
  await new AlertStore(lab.database).saveBaseline(
    ofCase.id,
    known.map(({ identity }) => identity),
  );
  return stale;
}

/** What the reanalysed jobs brought. Null while one of them is still running. */
export async function newCandidates(lab: Lab, ofCase: Case, signal: AbortSignal): Promise<NewAlert[] | null> {
  const baseline = await new AlertStore(lab.database).baseline(ofCase.id);
  if (baseline === null) return [];
  const reanalyses = ofCase.jobs.map(({ job }) => job).filter(({ kind }) => kind === 'reanalysis');
  if (!reanalyses.every(({ status }) => isFinished(status))) return null;
  const failed = reanalyses
    .filter(({ status }) => status === 'failed')
    .map(({ id, options }) =>
      failure(id, `The reanalysis of "${options.sample_name}" failed. Its job says why.`),
    );
  return [
    ...failed,
    ...(await strongCandidates(lab, ofCase, signal)).filter(({ identity }) => !baseline.includes(identity)),
  ];
}

/** Silence must never stand for "nothing new". */
export function failure(identity: string, message: string): NewAlert {
  return { kind: 'reanalysis_failed', identity, variant: '', message };
}
