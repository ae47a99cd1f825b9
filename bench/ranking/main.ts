import { parseArgs } from 'node:util';
import { understandPhenotype } from '../../cases/phenotype.js';
import { printRows } from '../../cli/table.js';
import { testBundle } from '../classification/truth.js';
import { BACKGROUNDS, rankPlanted } from './planted.js';
import { leakFreeCases, type Ranked, shareByPaper } from './solved-cases.js';

function report(title: string, ranked: Ranked[]): void {
  console.log(title);
  const percent = (share: number): string => `${(share * 100).toFixed(1)}%`;
  printRows(
    [false, true].map((heldOut) => {
      const half = ranked.filter(({ solved }) => solved.heldOut === heldOut);
      return {
        half: heldOut ? 'held out' : 'tuning',
        patients: half.length,
        'first, by paper': percent(shareByPaper(half, 1)),
        'top ten, by paper': percent(shareByPaper(half, 10)),
        'first, by patient': percent(half.filter(({ rank }) => rank === 1).length / half.length),
      };
    }),
  );
  console.log();
}

export async function run(args: string[]): Promise<void> {
  const { only } = parseArgs({ args, options: { only: { type: 'string' } } }).values;
  const cases = await leakFreeCases();
  if (only !== 'planted') {
    const bundle = await testBundle('GRCh38');
    const ranked = cases.map((solved) => {
      const { likelihood } = understandPhenotype(bundle, solved.observed, solved.excluded);
      return { solved, rank: likelihood?.genes().get(solved.gene)?.rank ?? Infinity };
    });
    report('The causal gene among all genes, by phenotype alone', ranked);
  }
  if (only !== 'phenotype') {
    const ranked = await rankPlanted(cases.filter(({ variants }) => variants.length > 0));
    report(
      `The causal variant, planted in ${BACKGROUNDS.join(' or ')}, with its ClinVar record hidden`,
      ranked,
    );
  }
}
