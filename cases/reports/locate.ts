import type { Assembly } from '../../common/assembly.js';
import { type FamilyCalls, type Origin, originOf } from '../../genomics/inheritance/origin.js';
import { type Compartment, compartmentOf, LACKING } from '../../genomics/inheritance/patterns.js';
import type { Bundle } from '../../genomics/reference/bundle.js';
import { type Genotype, type StoredRow, variantRow } from '../../genomics/rows/row.js';
import { CARRIER_ZYGOSITIES } from '../../genomics/rows/zygosity.js';
import type { Person } from '../../storage/cases/case.js';
import type { ClassifiedSubject, StructuralSubject } from '../../storage/reviews/verdict.js';
import { readSameAlleles, readSimilarEvents } from '../../storage/variant-tables/alleles.js';
import { readRows } from '../../storage/variant-tables/page.js';
import type { Statement } from '../../storage/variant-tables/statement.js';
import { type Case, type CaseJob, currentJobs, probandOf } from '../case.js';
import type { Check } from '../checks/check.js';
import { doubtsOf, familyAround } from '../family.js';
import { queryJob } from '../job-table.js';
import type { Lab } from '../lab.js';
import { columnOf, NORMAL_SUFFIX } from '../sample-links.js';
import { readTieredRows } from '../tumour/locate.js';
import { originByNormal } from '../tumour/samples.js';
import type { AllelicState, FindingCalls, LeftOut } from './report.js';

/** A variant that has been classified, whether or not anyone has signed it. */
type Judged =
  Pick<ClassifiedSubject, 'classification_type' | 'assembly' | 'allele' | 'result'> | StructuralSubject;

/** What every verdict of one draft is read against. */
export interface DraftContext {
  ofCase: Case;
  bundle: Bundle | null;
  checks: readonly Check[];
  signal?: AbortSignal;
}

/** A verdict's variant in the case's data. */
export interface Located {
  jobId: string | null;
  row: StoredRow | null;
  calls: FindingCalls;
  /** Given where the data show that it is not the patient's, or cannot show that it is. */
  absence: Pick<LeftOut, 'code' | 'reason'> | null;
}

/** One sample's call of the variant. A file without sample columns has none, and holds only what its person has. */
interface Sighting {
  jobId: string;
  row: StoredRow;
  column: string;
  sample: string | null;
  call: Genotype | null;
}

const NO_CALLS: FindingCalls = {
  ...{ row_id: null, filter: null, low_confidence: null, genotypes: null },
  ...{ zygosity: null, call: null, inheritance: null, origin: null },
};

const carries = ({ call }: Sighting): boolean => call === null || CARRIER_ZYGOSITIES.includes(call.zygosity);
const lacks = ({ call }: Sighting): boolean => call !== null && LACKING.includes(call.zygosity);

async function rowsOf(
  statement: Statement,
  jobId: string,
  verdict: Judged,
  bundle: Bundle | null,
): Promise<StoredRow[]> {
  if (verdict.classification_type !== 'sv')
    return verdict.classification_type === 'amp'
      ? readTieredRows(statement, verdict.result, bundle)
      : readSameAlleles(statement, verdict.allele!, bundle);
  if (jobId === verdict.job_id) return readRows(statement, [verdict.row_id]);
  const { contig, result } = verdict;
  return result.sv ? readSimilarEvents(statement, { contig, sv: result.sv }) : [];
}

function sightingsIn(
  lab: Lab,
  context: DraftContext,
  { job, samples }: CaseJob,
  verdict: Judged,
): Promise<Sighting[]> {
  const read = async (statement: Statement): Promise<Sighting[]> => {
    const { table } = statement;
    return (await rowsOf(statement, job.id, verdict, context.bundle)).flatMap((row) => {
      const { genotypes } = variantRow(row, table, [...table.samples.keys()]);
      return samples.map((link) => ({
        ...{ jobId: job.id, row, column: columnOf(link), sample: link.sample },
        call: link.sample === null ? null : genotypes[link.sample],
      }));
    });
  };
  return queryJob(lab, job, read, context.signal);
}

/** Where files disagree, the one that shows the allele is believed, since the others may not have looked. */
function bestByColumn(sightings: Sighting[]): Map<string, Sighting> {
  const weight = (one: Sighting): number => (carries(one) ? (one.call ? 3 : 2) : Number(lacks(one)));
  const best = new Map<string, Sighting>();
  for (const sighting of sightings) {
    const other = best.get(sighting.column);
    if (!other || weight(sighting) > weight(other)) best.set(sighting.column, sighting);
  }
  return best;
}

function allelicStateOf(
  { zygosity }: Genotype,
  compartment: Compartment,
  { sex }: Person,
): AllelicState | null {
  if (!['heterozygous', 'homozygous', 'haploid'].includes(zygosity)) return null;
  if (compartment === 'mitochondrial') return zygosity === 'heterozygous' ? 'heteroplasmic' : 'homoplasmic';
  if (zygosity === 'heterozygous') return zygosity;
  // Many callers write a man's one X as two equal copies.
  return zygosity === 'haploid' || (compartment !== 'autosomal' && sex === 'male')
    ? 'hemizygous'
    : 'homozygous';
}

function inheritanceOf(
  { ofCase, checks }: DraftContext,
  patient: Person,
  assembly: Assembly,
  calls: FamilyCalls,
): Origin | null {
  if (patient.mother === null && patient.father === null) return null;
  const family = familyAround(ofCase, patient.id);
  return originOf(assembly, { ...family, doubts: doubtsOf(family, checks) }, calls);
}

function absenceOf(own: Sighting | undefined, all: Sighting[]): NonNullable<Located['absence']> {
  if (all.length === 0) return { code: 'not_in_data', reason: "None of the case's files has this variant." };
  const others = [...new Set(all.filter(carries).map(({ column }) => column))];
  const carriers = others.length > 0 ? ` It is called in ${others.join(', ')}.` : '';
  const reason =
    own && lacks(own)
      ? `The patient does not carry it (${own.call!.gt}).`
      : 'The patient has no call of it, so it is unknown whether they carry it.';
  return { code: 'not_carried', reason: reason + carriers };
}

/** The jobs to look in. A structural verdict's own row comes first, though a reanalysis has replaced its job. */
function jobsFor(ofCase: Case, verdict: Judged): CaseJob[] {
  const own =
    verdict.classification_type === 'sv' ? ofCase.jobs.filter(({ job }) => job.id === verdict.job_id) : [];
  return [...new Set([...own, ...currentJobs(ofCase)])];
}

export async function locate(lab: Lab, context: DraftContext, verdict: Judged): Promise<Located> {
  const { ofCase } = context;
  const isSomatic = ofCase.type === 'somatic' || verdict.classification_type === 'amp';
  const patient = probandOf(ofCase);
  const jobs = jobsFor(ofCase, verdict);
  const calls: FindingCalls = { ...NO_CALLS, origin: isSomatic ? null : 'germline' };
  const unseen = { jobId: null, row: null, calls, absence: null };
  if (jobs.length === 0) return unseen;

  const all = (await Promise.all(jobs.map((job) => sightingsIn(lab, context, job, verdict)))).flat();
  const seen = bestByColumn(all);
  const columns = patient && [patient.id, patient.id + NORMAL_SUFFIX];
  const [own, normal] = columns?.map((column) => seen.get(column)) ?? [];
  const carrier = (patient ? [own, normal] : all).find((one) => one && carries(one));
  // An alteration that is known by name may rest on a test that was done elsewhere.
  if (!carrier && verdict.classification_type !== 'sv' && verdict.allele === null) return unseen;
  if (!carrier) return { ...unseen, row: all.at(0)?.row ?? null, absence: absenceOf(own, all) };

  const { jobId, row, call } = carrier;
  Object.assign(calls, {
    row_id: row.row_id,
    filter: row.filter,
    low_confidence: row.low_confidence || null,
    genotypes: {},
  });
  if (patient === null) return { jobId, row, calls, absence: null };
  const named = [...seen.values()].flatMap((one) =>
    one.call ? [[ofCase.ofJob ? one.sample : one.column, one.call]] : [],
  );
  Object.assign(calls, { genotypes: Object.fromEntries(named), call });
  const compartment = compartmentOf(verdict.assembly, row.chrom!, row.pos!);
  const inherited = isSomatic ? normal : own;
  if (isSomatic) calls.origin = originByNormal(normal?.call ?? null);
  if (inherited?.call && calls.origin === 'germline') {
    calls.zygosity = allelicStateOf(inherited.call, compartment, patient);
    const ofFamily = { chrom: row.chrom, pos: row.pos, genotypes: calls.genotypes! };
    if (!isSomatic) calls.inheritance = inheritanceOf(context, patient, verdict.assembly, ofFamily);
  }
  return { jobId, row, calls, absence: null };
}
