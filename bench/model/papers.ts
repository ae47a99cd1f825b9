import { printRows } from '../../cli/table.js';
import { askWithRetries } from '../../genomics/classification/model/consult.js';
import type { ModelSettings } from '../../genomics/classification/model/settings.js';
import type { ModelTask } from '../../genomics/classification/model/types.js';
import type { AcmgResult } from '../../genomics/classification/result.js';
import { combine } from '../../genomics/classification/combine.js';
import { VariantNames } from '../../genomics/literature/mentions.js';
import { passagesOf } from '../../genomics/literature/passages.js';
import { readingPrompts, readPassages } from '../../genomics/literature/read-passages.js';
import { criteriaFrom } from '../../genomics/literature/tally.js';
import type { Bundle } from '../../genomics/reference/bundle.js';

export interface PaperReading {
  result: AcmgResult;
  isNamed: boolean;
  dropped: number;
  failure: string | null;
}

/** Reads a panel's write-up as a paper, with every observation accepted. It is about one variant, so all of it is sent. */
export async function readAsPaper(
  settings: ModelSettings,
  task: ModelTask,
  bundle: Bundle,
  result: AcmgResult,
  text: string,
): Promise<PaperReading> {
  const names = new VariantNames(bundle, result.variant_info);
  const passages = [{ page: 1, text, names: [] }];
  const prompts = readingPrompts({ gene: names.variant.gene, names: names.searchNames }, passages);
  const { observations, dropped, failure } = await readPassages(prompts, passages, (prompt) =>
    askWithRetries(settings, task, prompt),
  );
  const changes = criteriaFrom(
    result,
    observations.map((one) => ({ ...one, paper: 'write-up', citation: 'the write-up' })),
  );
  const isNamed = passagesOf([text], (page) => names.mentionsIn(page)).length > 0;
  return { result: combine(result, { changes }) as AcmgResult, isNamed, dropped: dropped.length, failure };
}

export function printReadings(readings: PaperReading[]): void {
  const failures = readings.flatMap(({ failure }) => failure ?? []);
  console.log();
  printRows([
    {
      'variant found by name': readings.filter(({ isNamed }) => isNamed).length,
      'claims dropped': readings.reduce((sum, { dropped }) => sum + dropped, 0),
      'no usable reply': failures.length,
    },
  ]);
  if (failures.length > 0) console.log(`  the first: ${failures[0]}`);
  if (failures.length === readings.length) process.exitCode = 1;
}
