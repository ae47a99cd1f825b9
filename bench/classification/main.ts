import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { printRows } from '../../cli/table.js';
import { AMP_TIERS } from '../../genomics/classification/codes.js';
import type { Bundle } from '../../genomics/reference/bundle.js';
import { benchDirectory, measure, VARLOOM_COMMAND } from '../support/measure.js';
import { type AcmgScores, erepoRows, scoreErepo } from './acmg-scores.js';
import { scoreAmp } from './amp-scores.js';
import { scoreOncogenicity } from './oncogenicity-scores.js';
import { testBundle } from './truth.js';

const THROUGHPUT_LINES = 20_000;
/** A prime, so that stepping by it visits every row and no two neighbours share a gene by design. */
const SHUFFLE_STEP = 7919;

function percent(share: number): string {
  return `${(share * 100).toFixed(2)}%`;
}

async function reportAcmg(bundle: Bundle, showDifferences: boolean): Promise<void> {
  const { bundleAlone, withValues, refused } = await scoreErepo(bundle);
  const runs: [string, AcmgScores][] = [
    ['bundle alone', bundleAlone],
    ["panels' values", withValues],
  ];
  console.log(`ACMG on ${bundle.assembly}, against the expert panels (${refused.length} rows refused)`);
  printRows(
    runs.map(([data, { calls, accuracy, precision, opposite }]) => ({
      data,
      variants: calls.length,
      'three-class accuracy': percent(accuracy),
      'right when not VUS': percent(precision),
      opposite: `${opposite.length} (${percent(opposite.length / calls.length)})`,
    })),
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

/** `--only acmg|amp|oncogenicity|speed` runs one part; `--differences` lists the calls that go against the truth. */
export async function run(args: string[]): Promise<void> {
  const { values } = parseArgs({
    args,
    options: { differences: { type: 'boolean', default: false }, only: { type: 'string' } },
  });
  const wants = (part: string) => (values.only ?? part) === part;
  const [grch38, grch37] = [await testBundle('GRCh38'), await testBundle('GRCh37')];
  if (wants('acmg')) for (const bundle of [grch38, grch37]) await reportAcmg(bundle, values.differences);
  if (wants('amp')) await reportAmp(grch37, values.differences);
  if (wants('oncogenicity')) await reportOncogenicity(grch38, values.differences);
  if (wants('speed')) await reportThroughput(grch38);
}
