import { describeVariant } from '../../genomics/classification/wording.js';
import type { Job } from '../../storage/jobs/job.js';
import { earlierAnalysesOf } from '../../storage/reviews/line-of-jobs.js';
import { isStructural, type Verdict, type VerdictOwner } from '../../storage/reviews/verdict.js';
import { VerdictStore } from '../../storage/reviews/verdict-store.js';
import { alleleKey, eventKey } from '../../storage/variant-tables/alleles.js';
import type { Case } from '../case.js';
import { caseAroundJob } from '../job-case.js';
import type { Lab } from '../lab.js';
import { caseOfOwner } from './owner.js';

type Stores = Pick<Lab, 'database' | 'jobs'>;

/** The same for every spelling of a variant, and for every annotation of its file. */
export function variantKey(verdict: Verdict): string {
  if (!isStructural(verdict))
    return verdict.allele ? alleleKey(verdict.allele) : describeVariant(verdict.result.variant_info);
  const { contig, result } = verdict;
  return result.sv ? eventKey({ contig, sv: result.sv }) : result.record!;
}

/** One variant can have a verdict for each of two diseases, but only where someone chose a disease. */
function areForOtherConditions(first: Verdict, second: Verdict): boolean {
  const [one, other] = [first, second].map(
    (verdict) => verdict.condition ?? (isStructural(verdict) ? null : (verdict.result.condition?.id ?? null)),
  );
  return (first.condition ?? second.condition) !== null && one !== null && other !== null && one !== other;
}

/** For each verdict that a later one on the same question has replaced, that later one. They come newest first. */
export function supersessions(verdicts: readonly Verdict[]): Map<string, Verdict> {
  const replaced = new Map<string, Verdict>();
  const current = new Map<string, Verdict[]>();
  for (const verdict of verdicts) {
    if (verdict.status === 'withdrawn') continue;
    const key = `${verdict.classification_type} ${variantKey(verdict)}`;
    const others = current.get(key) ?? [];
    const later = others.find((other) => !areForOtherConditions(verdict, other));
    if (later) replaced.set(verdict.id, later);
    else current.set(key, [...others, verdict]);
  }
  return replaced;
}

/** All that was ever signed for the case, newest first. */
export function verdictsOf({ database }: Pick<Lab, 'database'>, ofCase: Case): Promise<Verdict[]> {
  const store = new VerdictStore(database);
  const jobIds = ofCase.jobs.map(({ job }) => job.id);
  return ofCase.ofJob ? store.ofJobs(jobIds) : store.ofCase(ofCase.id, jobIds);
}

/** Those that are neither withdrawn nor superseded. */
export function standing<Kind extends Verdict>(verdicts: readonly Kind[]): Kind[] {
  const replaced = supersessions(verdicts);
  return verdicts.filter(({ id, status }) => status !== 'withdrawn' && !replaced.has(id));
}

/** The supersessions in the cases and jobs of these owners. */
export async function supersessionsAround(
  lab: Stores,
  accountId: string,
  owners: readonly VerdictOwner[],
): Promise<Map<string, Verdict>> {
  const distinct = new Map(owners.map((owner) => [owner.case_id ?? owner.job_id, owner]));
  const replaced = new Map<string, Verdict>();
  for (const owner of distinct.values()) {
    const ofCase = await caseOfOwner(lab, accountId, owner);
    if (ofCase) supersessions(await verdictsOf(lab, ofCase)).forEach((later, id) => replaced.set(id, later));
  }
  return replaced;
}

/** What was signed for the patient behind a job: in its case, and in every earlier analysis of its file. Newest first. */
export async function verdictsBehindJob(lab: Stores, job: Job): Promise<Verdict[]> {
  const ofCase = await verdictsOf(lab, await caseAroundJob(lab, job));
  const earlier = await new VerdictStore(lab.database).ofJobs(await earlierAnalysesOf(lab.database, job));
  const all = new Map([...ofCase, ...earlier].map((verdict) => [verdict.id, verdict]));
  return [...all.values()].sort((first, second) => +second.reviewed_at - +first.reviewed_at);
}
