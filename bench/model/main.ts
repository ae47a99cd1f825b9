import { parseArgs } from 'node:util';
import pLimit from 'p-limit';
import { printRows } from '../../cli/table.js';
import { classifyVariant } from '../../genomics/classification/classify.js';
import { CASE_CRITERIA } from '../../genomics/classification/codes.js';
import { consultModel } from '../../genomics/classification/model/consult.js';
import { PROMPT_VERSION } from '../../genomics/classification/model/prompt.js';
import { modelTaskFor, readModelSettings } from '../../genomics/classification/model/settings.js';
import type { AdvisedResult } from '../../genomics/classification/model/types.js';
import { classificationRequestSchema } from '../../genomics/classification/request.js';
import type { AcmgResult } from '../../genomics/classification/result.js';
import { type Call, erepoRows, score } from '../classification/acmg-scores.js';
import { readTruth, testBundle } from '../classification/truth.js';
import { printReadings, readAsPaper } from './papers.js';
import { withoutVerdicts } from './write-ups.js';

const PARALLEL_CALLS = 4;

function evenSample<Item>(items: Item[], count: number): Item[] {
  const size = Math.min(count, items.length);
  return Array.from({ length: size }, (_, at) => items[Math.floor((at * items.length) / size)]);
}

function printScores(byRules: Call[], withModel: Call[]): void {
  const runs = Object.entries({ rules: score(byRules), 'rules and model': score(withModel) });
  printRows(
    runs.map(([by, { accuracy, opposite }]) => ({
      by,
      'three-class accuracy': `${(accuracy * 100).toFixed(1)}%`,
      opposite: opposite.length,
    })),
  );
  console.log();
  printRows(
    runs[1][1].criteria
      .filter(({ code }) => code in CASE_CRITERIA)
      .map(({ code, f1, byPanels, byRules: ours, both }) => ({
        code,
        F1: f1.toFixed(3),
        panels: byPanels,
        ours,
        both,
      })),
  );
}

function printCosts(results: AdvisedResult[]): void {
  const sum = (count: (report: NonNullable<AdvisedResult['model_report']>) => number | undefined): number =>
    results.reduce((total, { model_report }) => total + (count(model_report!) ?? 0), 0);
  const unanswered = results.filter(({ model }) => model === null);
  console.log(`\n${unanswered.length} got no usable reply and count with the rules' answer`);
  if (unanswered.length > 0) console.log(`  the first: ${unanswered[0].warnings.at(-1)!.message}`);
  console.log(`${sum(({ dropped }) => dropped.length)} claims dropped`);
  console.log(
    `${sum(({ usage }) => usage?.prompt_tokens)} tokens in, ${sum(({ usage }) => usage?.completion_tokens)} out`,
  );
  if (unanswered.length === results.length) process.exitCode = 1;
}

/** `npm run bench -- model [--model NAME] [--count N] [--papers]`: expert panels' variants, with their write-ups as context. */
export async function run(args: string[]): Promise<void> {
  const { values } = parseArgs({
    args,
    options: {
      model: { type: 'string' },
      count: { type: 'string', default: '200' },
      papers: { type: 'boolean' },
    },
  });
  const settings = readModelSettings();
  const task = modelTaskFor(settings, values.model);
  if (task === null) {
    console.error('This benchmark asks a model. Set VARLOOM_MODELS, and OPENAI_API_KEY or OPENAI_BASE_URL.');
    process.exitCode = 2;
    return;
  }
  const bundle = await testBundle('GRCh38');
  const writeUps = new Map(
    (await readTruth('acmg/erepo_summaries.tsv.gz')).map((row) => [row.uuid, withoutVerdicts(row.summary)]),
  );
  const rows = (await erepoRows(bundle)).filter(({ row }) => writeUps.get(row.uuid));
  const cases = await pLimit(PARALLEL_CALLS).map(
    evenSample(rows, Number(values.count)),
    async ({ row, variant }) => {
      const text = classificationRequestSchema.parse({
        variant_data: variant,
        classification_type: 'acmg',
        use_clinvar_assertion: false,
        additional_context: writeUps.get(row.uuid),
      });
      const result = classifyVariant(bundle, text) as AcmgResult;
      if (values.papers)
        return {
          row,
          result,
          read: await readAsPaper(settings, task, bundle, result, text.additional_context!),
        };
      return { row, result, advised: await consultModel(settings, { ...task, result, text }) };
    },
  );
  console.log(
    `${task.model}, prompt version ${PROMPT_VERSION}, on ${cases.length} of ${rows.length} variants\n`,
  );
  printScores(
    cases,
    cases.map(({ row, advised, read }) => ({ row, result: read?.result ?? (advised as AcmgResult) })),
  );
  if (values.papers) printReadings(cases.map(({ read }) => read!));
  else printCosts(cases.map(({ advised }) => advised!));
}
