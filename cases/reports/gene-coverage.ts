import { CALLABLE_DEPTH } from '../../genomics/calling/qc/coverage.js';
import { geneCoverageOf } from '../../storage/calling/gene-coverage.js';
import { type Case, currentJobs, probandOf } from '../case.js';
import type { Lab } from '../lab.js';
import type { ReportedCoverage } from './report.js';

/** How well the patient's reads cover the genes. Null where no job measured it, so that it is unknown. */
export async function reportedCoverage(
  lab: Lab,
  ofCase: Case,
  genes: readonly string[],
): Promise<ReportedCoverage[] | null> {
  if (genes.length === 0) return null;
  const patient = probandOf(ofCase);
  const reported: ReportedCoverage[] = [];
  for (const { job, samples } of currentJobs(ofCase)) {
    const own = samples.flatMap(({ sample, person }) =>
      sample !== null && person === (patient?.id ?? person) ? sample : [],
    );
    for (const measured of await geneCoverageOf(lab, job, own, [...new Set(genes)])) {
      reported.push({
        ...measured,
        below_depth: CALLABLE_DEPTH,
        genes: measured.genes.map(({ exons, ...gene }) => ({
          ...gene,
          exons_with_gaps: exons.filter(({ gaps }) => gaps.length > 0),
        })),
      });
    }
  }
  return reported.length > 0 ? reported : null;
}
