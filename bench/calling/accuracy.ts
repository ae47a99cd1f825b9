import { mkdtempSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { CallingReference } from '../../genomics/calling/reference/calling-reference.js';
import { type Score, scoreCalls } from '../../genomics/calling/validation/score.js';
import { openBundle } from '../../genomics/reference/bundle.js';
import { installManifest } from '../../genomics/reference/install.js';
import { benchDirectory, truthData } from '../support/measure.js';
import { alignLocally, callLocally, type LocalSample } from './call-locally.js';
import { FORMS } from './forms.js';
import { TRUTH_SETS, type TruthSet } from './truth-sets.js';

/** Calls one truth set in `directory`, and scores it. */
export async function scoreTruthSet(
  set: TruthSet,
  reference: CallingReference,
  directory: string,
  form = FORMS.FASTQ,
): ReturnType<typeof scoreCalls> {
  const fileOf = (name: string): string => truthData('reads', set.folder, name);
  const job = { assay: set.assay, reference, targets: reference.layout.sequence, directory };
  const aligned: LocalSample[] = [];
  for (const { sample, files } of set.samples)
    aligned.push(await alignLocally(job, sample, ...(await form(job, files.map(fileOf), sample.id))));
  const { vcf } = await callLocally(job, aligned);
  return scoreCalls(reference.bundle, {
    calls: vcf,
    sample: set.samples[0].sample.label,
    truth: fileOf(set.truth),
    regions: fileOf(set.regions),
    matchGenotypes: set.assay.pipeline === 'germline',
  });
}

/** Runs `work` on the genome of a manifest of the test data, in a folder that is then removed. */
export async function withReference<Result>(
  manifest: string,
  work: (reference: CallingReference, directory: string) => Promise<Result>,
): Promise<Result> {
  const home = benchDirectory('calling', 'truth-home');
  const bundle = openBundle((await installManifest(home, truthData(manifest))).directory);
  const directory = mkdtempSync(join(benchDirectory('calling'), 'run-'));
  return work(new CallingReference(bundle, home), directory).finally(() =>
    rmSync(directory, { recursive: true, force: true }),
  );
}

/** With `inEveryForm`, the germline sets that have a target are also sent as lanes, BAM and CRAM. */
export async function measureAccuracy(only = '', inEveryForm = false): Promise<void> {
  const rows: Record<string, object> = {};
  for (const set of TRUTH_SETS.filter(({ name }) => name.toLowerCase().includes(only.toLowerCase()))) {
    const varies = inEveryForm && set.target && set.assay.pipeline === 'germline';
    for (const form of varies ? Object.keys(FORMS) : ['FASTQ']) {
      const { snv, indel } = await withReference(set.manifest, (reference, directory) =>
        scoreTruthSet(set, reference, directory, FORMS[form]),
      );
      const met = set.target && snv.f1! >= set.target.snv && indel.f1! >= set.target.indel;
      const target = set.target
        ? `${set.target.snv}, ${set.target.indel}: ${met ? 'met' : 'MISSED'}`
        : 'none';
      rows[`${set.name}, ${form}`] = { ...columns('SNV', snv), ...columns('indel', indel), target };
      if (met === false) process.exitCode = 1;
    }
  }
  console.table(rows);
}

function columns(kind: string, { tp, fp, fn, f1 }: Score): object {
  return {
    [`${kind} TP/FP/FN`]: `${tp}/${fp}/${fn}`,
    [`${kind} F1`]: Number(f1?.toFixed(3)),
  };
}
