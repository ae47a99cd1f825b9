import { Problem } from '../../common/problem.js';
import { currentJobs } from '../case.js';
import { bundleOfCase } from '../job-table.js';
import type { Lab } from '../lab.js';
import { type GermlineCandidate, type GermlineCandidates, rankGermline } from './germline.js';
import type { CandidateRequest } from './request.js';

export interface RankedCandidates extends Omit<GermlineCandidates, 'candidates'> {
  candidates: (GermlineCandidate & { rank: number })[];
  classified: number;
}

/** The variants that most deserve a reader's time. This is work for a worker. */
export async function rankCandidates(
  lab: Lab,
  request: CandidateRequest,
  signal?: AbortSignal,
): Promise<RankedCandidates> {
  const { ofCase, limit } = request;
  const jobs = currentJobs(ofCase);
  const isAnnotated = jobs.length === 0 || jobs.some(({ job }) => job.bundleId !== null);
  const bundle = isAnnotated ? await bundleOfCase(lab, ofCase) : null;
  if (!bundle)
    throw new Problem(
      'reference_not_installed',
      'Ranking needs annotated variants and a bundle. Reanalysing the job gives both.',
    );
  const { candidates, ...rest } = await rankGermline(lab, bundle, request, signal);
  return {
    candidates: candidates.slice(0, limit).map((candidate, index) => ({ rank: index + 1, ...candidate })),
    classified: candidates.length,
    ...rest,
  };
}
