import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { type Bundle, openBundle } from '../../genomics/reference/bundle.js';
import { installManifest } from '../../genomics/reference/install.js';
import { benchDirectory, measure, type Measurement, truthData, VARLOOM_COMMAND } from '../support/measure.js';
import { accuracyOf, type RankedRow, rankTruthSet } from './truth.js';
import {
  breakends,
  clinvarCalls,
  genomeLikeCalls,
  wholeChromosome,
  writeCalls,
  writeTracks,
} from './workloads.js';

const TRUTH_TABLE = truthData('truth/sv/clinvar_cnv.tsv.gz');

/** Ranks ClinVar's copy-number variants, then times annotation beside bedtools. `--only accuracy|speed`. */
export async function run(args: string[]): Promise<void> {
  const { values } = parseArgs({
    args,
    options: { only: { type: 'string' }, runs: { type: 'string', default: '3' } },
  });
  const home = benchDirectory('structural');
  const bundle = openBundle((await installManifest(home, truthData('GRCh38.manifest.json'))).directory);
  if (values.only !== 'speed') await reportAccuracy(bundle);
  if (values.only !== 'accuracy') await reportSpeed(bundle, home, Number(values.runs));
}

async function reportAccuracy(bundle: Bundle): Promise<void> {
  const rows = await rankTruthSet(bundle, TRUTH_TABLE);
  const definite = rows.filter(({ label }) => label === 1 || label === 5);
  const starred = definite.filter(({ stars }) => stars > 0);
  const line = (ranked: RankedRow[], tool: 'varloom' | 'classifyCnv'): Record<string, string | number> => {
    const { rows: count, pathogenic, benign, opposite } = accuracyOf(ranked, tool);
    const percent = (share: number, digits = 1): string => `${(100 * share).toFixed(digits)}%`;
    return {
      rows: count,
      'pathogenic 4-5': percent(pathogenic),
      'benign 1-2': percent(benign),
      opposite: percent(opposite, 2),
    };
  };
  console.table({
    'Varloom, classes 1 and 5': line(definite, 'varloom'),
    'ClassifyCNV, the same': line(definite, 'classifyCnv'),
    'Varloom, with stars': line(starred, 'varloom'),
    'ClassifyCNV, with stars': line(starred, 'classifyCnv'),
    'Varloom, also classes 2 and 4': line(rows, 'varloom'),
  });
}

async function reportSpeed(bundle: Bundle, home: string, runs: number): Promise<void> {
  const { genome } = bundle;
  const directory = benchDirectory('structural', 'workloads');
  const tracks = writeTracks(bundle, directory);
  const workloads = {
    '30,000 SVs of a genome': genomeLikeCalls(genome, 30_000),
    '30,000 ClinVar CNVs': await clinvarCalls(genome, TRUTH_TABLE, 30_000),
    '10,000 breakends': breakends(genome, 10_000),
    'all of chromosome 1': wholeChromosome(genome),
  };
  const table: Record<string, Record<string, number>> = {};
  for (const [name, calls] of Object.entries(workloads)) {
    const stem = join(directory, name.replace(/\W+/g, '-'));
    writeCalls(stem, calls);
    const ours = await fastest(runs, [...VARLOOM_COMMAND, 'annotate', '--sv', `${stem}.vcf`], {
      VARLOOM_HOME: home,
    });
    const theirs = await fastest(runs, [
      'bedtools',
      'intersect',
      '-wa',
      '-wb',
      '-a',
      `${stem}.bed`,
      '-b',
      ...tracks,
    ]);
    table[name] = {
      'Varloom s': Number(ours.seconds.toFixed(2)),
      'bedtools s': Number(theirs.seconds.toFixed(2)),
      ratio: Number((ours.seconds / theirs.seconds).toFixed(2)),
      'Varloom MB': Math.round(ours.peakMegabytes),
      'bedtools MB': Math.round(theirs.peakMegabytes),
    };
  }
  console.table(table);
}

async function fastest(runs: number, command: string[], env?: NodeJS.ProcessEnv): Promise<Measurement> {
  let best = await measure(command, env);
  for (let run = 1; run < runs; run++) {
    const next = await measure(command, env);
    if (next.seconds < best.seconds) best = next;
  }
  return best;
}
