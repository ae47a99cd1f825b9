import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { printRows } from '../../cli/table.js';
import { scoreEvidence } from '../../genomics/annotation/score-strengths.js';
import { AMP_TIERS, isPathogenicClass } from '../../genomics/classification/codes.js';
import type { Bundle } from '../../genomics/reference/bundle.js';
import { benchDirectory, measure, VARLOOM_COMMAND } from '../support/measure.js';
import { type AcmgScores, erepoRows, score, scoreErepo } from './acmg-scores.js';
import { scoreAmp } from './amp-scores.js';
import { scoreOncogenicity } from './oncogenicity-scores.js';
import { classifyEstablished } from './clinvar-scores.js';
import { areaUnderCurve, scoreSplicing } from './splicing-scores.js';
import { isHeldOut, type Row, testBundle } from './truth.js';

const THROUGHPUT_LINES = 20_000;
/** A prime, so that stepping by it visits every row and no two neighbours share a gene by design. */
const SHUFFLE_STEP = 7919;

function percent(share: number): string {
  return `${(share * 100).toFixed(2)}%`;
}

function halves<Call extends { row: Row }>(calls: Call[]): [string, Call[]][] {
  return [
    ['tuning', calls.filter(({ row }) => !isHeldOut(row))],
    ['held out', calls.filter(({ row }) => isHeldOut(row))],
  ];
}

function reportEstablished(bundle: Bundle): void {
  const results = classifyEstablished(bundle, 1);
  const uncertain = results.filter(({ classification }) => !isPathogenicClass(classification));
  console.log("ClinVar's pathogenic variants with two stars or more, with their records visible");
  printRows([
    {
      variants: results.length,
      'class rests on ClinVar': results.filter(({ class_basis }) => class_basis === 'clinvar').length,
      'not pathogenic, flagged': uncertain.filter(({ clinvar_conflict }) => clinvar_conflict).length,
      'not pathogenic, unflagged': uncertain.filter(({ clinvar_conflict }) => !clinvar_conflict).length,
    },
  ]);
  console.log();
}

async function reportSplicing(bundle: Bundle): Promise<void> {
  console.log('Splicing, against measured RNA');
  printRows(
    halves(await scoreSplicing(bundle)).map(([half, calls]) => {
      const share = (affects: boolean, isCalled: (score: number) => boolean) => {
        const some = calls.filter((call) => call.affects === affects);
        return percent(some.filter(({ score }) => isCalled(score)).length / some.length);
      };
      const shares = (isCalled: (score: number) => boolean) =>
        `${share(true, isCalled)}, ${share(false, isCalled)}`;
      const bySpliceai = calls
        .filter(({ row }) => row.spliceai_max !== '')
        .map(({ row, affects }) => ({ affects, score: Number(row.spliceai_max) }));
      return {
        half,
        variants: calls.length,
        AUC: areaUnderCurve(calls).toFixed(3),
        "SpliceAI's": areaUnderCurve(bySpliceai).toFixed(3),
        'PP3 (altering, not)': shares((score) => scoreEvidence('maxentscan', score)?.criterion === 'PP3'),
        'BP4 (altering, not)': shares((score) => scoreEvidence('maxentscan', score)?.criterion === 'BP4'),
      };
    }),
  );
  console.log();
}

async function reportAcmg(bundle: Bundle, showDifferences: boolean): Promise<void> {
  const { bundleAlone, withValues, refused } = await scoreErepo(bundle);
  const withoutAssays = await scoreErepo(bundle, { withAssays: false });
  const runs: [string, AcmgScores][] = [
    ['bundle alone', bundleAlone],
    ["panels' values", withValues],
  ];
  const rows: typeof runs = [
    ...runs,
    ['bundle alone, no assays', withoutAssays.bundleAlone],
    ["panels' values, no assays", withoutAssays.withValues],
  ];
  console.log(`ACMG on ${bundle.assembly}, against the expert panels (${refused.length} rows refused)`);
  printRows(
    rows.flatMap(([data, all]) =>
      halves(all.calls).map(([half, calls]) => {
        const { accuracy, precision, opposite } = score(calls);
        return {
          data,
          half,
          variants: calls.length,
          'three-class accuracy': percent(accuracy),
          'right when not VUS': percent(precision),
          opposite: `${opposite.length} (${percent(opposite.length / calls.length)})`,
        };
      }),
    ),
  );
  const columns = runs.map(([data, { criteria }]) =>
    criteria.map(({ code, f1, byPanels, byRules, both }) => ({
      code,
      [`F1, ${data} (panels, rules, both)`]: `${f1.toFixed(3)} (${byPanels}, ${byRules}, ${both})`,
    })),
  );
  console.log();
  printRows(columns[0].map((row, at) => ({ ...row, ...columns[1][at] })));
  for (const [data, { opposite }] of showDifferences ? runs : []) {
    for (const { row, result } of opposite) {
      console.log(
        `${data}: ${row.title}\tpanel ${row.classification} ${row.criteria_met}\tours ${result.classification} ${result.criteria_applied}`,
      );
    }
  }
  console.log(showDifferences ? refused.join('\n') : '');
}

async function reportAmp(bundle: Bundle, showDifferences: boolean): Promise<void> {
  const sets = Object.entries(await scoreAmp(bundle));
  console.log('AMP on GRCh37, without CIViC assertions');
  printRows(
    sets.map(([set, { calls, refused }]) => ({
      set,
      cases: calls.length,
      ...Object.fromEntries(
        AMP_TIERS.map((tier) => [tier, calls.filter((call) => call.tier === tier).length]),
      ),
      refused: refused.length,
    })),
  );
  for (const [set, { calls, refused }] of showDifferences ? sets : []) {
    for (const { name, tumourType, tier } of calls)
      if (tier !== 'Tier I') console.log(`${set}: ${name}\t${tumourType}\t${tier}`);
    for (const reason of refused) console.log(`${set}: ${reason}`);
  }
  console.log();
}

async function reportOncogenicity(bundle: Bundle, showDifferences: boolean): Promise<void> {
  const runs = Object.entries(await scoreOncogenicity(bundle));
  console.log("Oncogenicity in three classes, against the procedure's authors");
  printRows(
    runs.map(([data, { calls, agreeing, opposite }]) => ({
      data,
      variants: calls.length,
      agreeing: `${agreeing} (${percent(agreeing / calls.length)})`,
      opposite,
    })),
  );
  for (const { row, result } of showDifferences ? runs[0][1].calls.filter(({ agrees }) => !agrees) : []) {
    const ours = result.criteria.filter(({ state }) => state === 'met').map(({ code }) => code);
    console.log(
      `${row.gene} ${row.hgvs_p || row.hgvs}\texperts ${row.classification} ${row.criteria}\tours ${result.points} ${ours}`,
    );
  }
  console.log();
}

async function reportThroughput(bundle: Bundle): Promise<void> {
  const home = benchDirectory('classification');
  const rows = await erepoRows(bundle);
  const report = [];
  for (const [type, count] of [
    ['acmg', rows.length],
    ['acmg', THROUGHPUT_LINES],
    ['amp', THROUGHPUT_LINES],
  ] as const) {
    const input = join(home, 'variants.jsonl');
    const lines = Array.from(
      { length: count },
      (_, at) => `${JSON.stringify(rows[(at * SHUFFLE_STEP) % rows.length].variant)}\n`,
    );
    writeFileSync(input, lines.join(''));
    const { seconds, peakMegabytes } = await measure(
      [...VARLOOM_COMMAND, 'classify', '--type', type, input],
      { VARLOOM_HOME: home },
    );
    report.push({
      type,
      variants: count,
      seconds: seconds.toFixed(2),
      'a second': Math.round(count / seconds),
      'peak MB': Math.round(peakMegabytes),
    });
  }
  console.log("varloom classify on the panels' variants, shuffled, start-up included");
  printRows(report);
}

/** `--only acmg|clinvar|splicing|amp|oncogenicity|speed` runs one part; `--differences` lists the calls that go against the truth. */
export async function run(args: string[]): Promise<void> {
  const { values } = parseArgs({
    args,
    options: { differences: { type: 'boolean', default: false }, only: { type: 'string' } },
  });
  const wants = (part: string) => (values.only ?? part) === part;
  const [grch38, grch37] = [await testBundle('GRCh38'), await testBundle('GRCh37')];
  if (wants('acmg')) for (const bundle of [grch38, grch37]) await reportAcmg(bundle, values.differences);
  if (wants('clinvar')) reportEstablished(grch38);
  if (wants('splicing')) await reportSplicing(grch38);
  if (wants('amp')) await reportAmp(grch37, values.differences);
  if (wants('oncogenicity')) await reportOncogenicity(grch38, values.differences);
  if (wants('speed')) await reportThroughput(grch38);
}
