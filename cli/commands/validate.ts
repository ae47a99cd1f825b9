import { existsSync } from 'node:fs';
import { type Command, Option } from 'commander';
import { ASSEMBLIES, type Assembly } from '../../common/assembly.js';
import { varloomHome } from '../../common/paths.js';
import { Problem } from '../../common/problem.js';
import { type Comparison, scoreCalls } from '../../genomics/calling/validation/score.js';
import { openBundle } from '../../genomics/reference/bundle.js';
import { currentBundleDirectory } from '../../genomics/reference/library.js';
import { printRows } from '../table.js';

interface Options extends Omit<Comparison, 'calls' | 'matchGenotypes'> {
  assembly: Assembly;
  genotypes: boolean;
  json?: boolean;
}

async function validate(calls: string, options: Options): Promise<void> {
  const { assembly, truth, regions } = options;
  const missing = [calls, truth, regions].find((path) => !existsSync(path));
  if (missing !== undefined) throw new Problem('not_found', `There is no file at ${missing}.`);
  const directory = currentBundleDirectory(varloomHome(), assembly);
  if (directory === null) {
    throw new Problem(
      'reference_not_installed',
      `Haplotypes are compared on the genome's sequence. Run "varloom data install --assembly ${assembly}", or name another with --assembly.`,
    );
  }
  const scores = await scoreCalls(openBundle(directory), {
    ...options,
    calls,
    matchGenotypes: options.genotypes,
  });
  if (scores.without_sequence > 0) {
    console.error(
      `warning: the bundle has no sequence at ${scores.without_sequence} variants, so they match only where they are written alike. Check --assembly.`,
    );
  }
  if (options.json) return console.log(JSON.stringify(scores, null, 2));
  const share = (value: number | null): string | null => value?.toFixed(4) ?? null;
  printRows(
    (['snv', 'indel'] as const).map((type) => {
      const { tp, fp, fn, precision, recall, f1 } = scores[type];
      return { type, tp, fp, fn, precision: share(precision), recall: share(recall), f1: share(f1) };
    }),
  );
}

export function register(program: Command): void {
  program
    .command('validate')
    .description("score a VCF's passing small variants against a truth set, by haplotype")
    .argument('<calls>', 'a VCF from any pipeline')
    .requiredOption('--truth <vcf>')
    .requiredOption('--regions <bed>', 'where the truth set is complete')
    .addOption(new Option('--assembly <name>').choices(ASSEMBLIES).default('GRCh38'))
    .option('--sample <name>', 'the column of the calls to score, where they have several')
    .option('--truth-sample <name>', 'the same for the truth set')
    .option('--no-genotypes', 'match alleles alone, as for somatic calls')
    .option('--json', 'print JSON')
    .action(validate);
}
