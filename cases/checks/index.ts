import { LRUCache } from 'lru-cache';
import type { Warning } from '../../common/warning.js';
import { shortList } from '../../genomics/classification/wording.js';
import { LARGEST_FAMILY } from '../../genomics/inheritance/pedigree.js';
import { type Job, mainFile } from '../../storage/jobs/job.js';
import { readCheckSites, windowOf } from '../../storage/variant-tables/check-sites.js';
import { assemblyOf, type Case } from '../case.js';
import { caseOfJob } from '../job-case.js';
import { queryJob } from '../job-table.js';
import type { Lab } from '../lab.js';
import type { Check } from './check.js';
import { contaminationCheck, relationChecks, type SampleCalls, sexCheck } from './genotypes.js';
import { type CaseSample, samplesOf } from './samples.js';

export interface CaseChecks {
  checks: Check[];
  /** The failed checks, and data of the case that is not in its variants. A report prints these. */
  warnings: Warning[];
}

/** This many calls settle every check, and bound its time and memory whatever the files' size. */
const MOST_CALLS = 60_000;
const LEAST_SITES = 2000;
const NAMES_SHOWN = 10;
/** Where Varloom called the variants, these were judged from the reads. */
const CHECKS_OF_READS = ['sex_mismatch', 'contamination', 'same_reads'];
const JOB_WARNINGS_STEP = 'checks';

const remembered = new LRUCache<string, Check[]>({ max: 200 });

function isCalledHere({ details }: Job): boolean {
  return details.calling !== undefined;
}

async function readCalls(
  lab: Lab,
  samples: readonly CaseSample[],
  signal?: AbortSignal,
): Promise<SampleCalls[]> {
  const most = Math.max(LEAST_SITES, Math.floor(MOST_CALLS / samples.length));
  const bytes = (job: Job): number => mainFile(job, 'parquet')!.bytes;
  const calls = new Map<CaseSample, SampleCalls>();
  let windows: number[] = [];
  // A genome is also read where a panel has its few calls, or the two would share no site.
  for (const job of [...new Set(samples.map((one) => one.job))].sort((a, b) => bytes(a) - bytes(b))) {
    const ofJob = samples.filter((one) => one.job === job);
    const names = ofJob.map(({ sample }) => sample);
    const sites = await queryJob(
      lab,
      job,
      (table) => readCheckSites(table, names, { most, windows }),
      signal,
    );
    for (const [at, sample] of ofJob.entries())
      calls.set(
        sample,
        sites.map((site) => ({ site, call: site.calls[at] })),
      );
    if (sites.length < LEAST_SITES) windows = [...new Set([...windows, ...sites.map(windowOf)])];
  }
  return samples.map((sample) => calls.get(sample)!);
}

async function runChecks(
  lab: Lab,
  ofCase: Case,
  samples: CaseSample[],
  signal?: AbortSignal,
): Promise<Check[]> {
  const assembly = assemblyOf(ofCase)!;
  const calls = await readCalls(lab, samples, signal);
  const ofSamples = samples.flatMap((sample, at) => {
    // A tumour loses alleles and chromosomes, which looks like both faults.
    if (sample.role === 'tumor' || (ofCase.type === 'somatic' && sample.role === null)) return [];
    if (calls[at].length === 0) return [];
    const person = ofCase.people.find(({ id }) => id === sample.person)!;
    return [
      ...(person.sex === null ? [] : [sexCheck(assembly, person, sample, calls[at])]),
      ...(isCalledHere(sample.job) ? [] : [contaminationCheck(assembly, sample, calls[at])]),
    ];
  });
  return [...relationChecks(assembly, ofCase.people, samples, calls), ...ofSamples];
}

async function genotypeChecks(lab: Lab, ofCase: Case, signal?: AbortSignal): Promise<Check[]> {
  // A cohort without a pedigree states nothing that could be checked, and is too wide to read.
  if (ofCase.people.length > LARGEST_FAMILY) return [];
  const samples = samplesOf(ofCase);
  if (samples.length === 0) return [];
  const key = JSON.stringify([
    ofCase.type,
    ofCase.people.map(({ id, sex, father, mother }) => [id, sex, father, mother]),
    samples.map(({ job, ...link }) => [job.id, mainFile(job, 'parquet')!.sha256, link]),
  ]);
  const checks = remembered.get(key) ?? (await runChecks(lab, ofCase, samples, signal));
  remembered.set(key, checks);
  return checks;
}

/** Data that the case has been given and that is not among its variants, so that its absence is not read as a result. */
export function linkWarnings({ jobs, ofJob }: Case): Warning[] {
  if (ofJob) return [];
  return jobs.flatMap(({ job, samples }): Warning[] => {
    const name = job.options.sample_name;
    if (job.status !== 'completed') {
      const message = `The job "${name}" is ${job.status.replace('_', ' ')}, so its variants are not part of the case.`;
      return [{ code: 'job_not_completed', message }];
    }
    if (samples.length > 0) return [];
    const names = shortList(
      job.samples.map((sample) => sample.name),
      NAMES_SHOWN,
    );
    const message = `No sample of the job "${name}" is linked to a person, so its variants are not part of the case.${names && ` Its samples are ${names}.`}`;
    return [{ code: 'samples_not_linked', message }];
  });
}

function warningsOfReads(ofCase: Case): Warning[] {
  return ofCase.jobs.flatMap(({ job }) =>
    Object.entries(job.warnings)
      .flatMap(([step, warnings]) => (step === JOB_WARNINGS_STEP ? [] : warnings))
      .filter(({ code }) => CHECKS_OF_READS.includes(code)),
  );
}

/** Tests sex, parentage, identity and contamination against the calls of every job. */
export async function checkCase(lab: Lab, ofCase: Case, signal?: AbortSignal): Promise<CaseChecks> {
  const checks = await genotypeChecks(lab, ofCase, signal);
  const failed = checks.flatMap(({ warning }) => warning ?? []);
  return { checks, warnings: [...failed, ...warningsOfReads(ofCase), ...linkWarnings(ofCase)] };
}

/** Puts the failed checks of the job's own case among its warnings. Its results must be stored. */
export async function recordJobChecks(lab: Lab, job: Job, signal?: AbortSignal): Promise<void> {
  const checks = await genotypeChecks(lab, await caseOfJob(lab, { ...job, status: 'completed' }), signal);
  const { [JOB_WARNINGS_STEP]: _earlier, ...others } = job.warnings;
  const said = Object.values(others).flatMap((warnings) => warnings.map(({ code }) => code));
  const failed = checks.flatMap(({ warning }) => (warning && !said.includes(warning.code) ? warning : []));
  await lab.jobs.record(job.id, { warnings: { [JOB_WARNINGS_STEP]: failed } });
}
