import { Problem } from '../../common/problem.js';
import { currentJobs } from '../case.js';
import { bundleOfCase } from '../job-table.js';
import type { Lab } from '../lab.js';
import { rankSomatic, type SomaticCandidate, type SomaticCandidates } from '../tumour/candidates.js';
import { type GermlineCandidate, type GermlineCandidates, rankGermline } from './germline.js';
import type { CandidateRequest } from './request.js';

export interface RankedCandidates
  extends
    Omit<GermlineCandidates, 'candidates'>,
    Partial<Pick<SomaticCandidates, 'tumour_type' | 'germline'>> {
  candidates: (GermlineCandidate & Partial<SomaticCandidate> & { rank: number })[];
  classified: number;
}

/** Clients of a job's candidates read these fields, whatever the job is. */
const NOT_GERMLINE = {
  classification: null,
  points: null,
  carrier_only: false,
  inheritance: null,
  phenotype: null,
  reasons: [],
};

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
  const rank = ofCase.type === 'somatic' ? rankSomatic : rankGermline;
  const { candidates, ...rest } = await rank(lab, bundle, request, signal);
  return {
    candidates: candidates
      .slice(0, limit)
      .map((candidate, index) => ({ rank: index + 1, ...NOT_GERMLINE, ...candidate })),
    classified: candidates.length,
    hpo_terms: [],
    ...rest,
  };
}
