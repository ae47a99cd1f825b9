import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Command } from 'commander';
import { Problem } from '../../common/problem.js';
import { trials } from '../../genomics/classification/model/fitness.js';
import { modelTaskFor, readModelSettings } from '../../genomics/classification/model/settings.js';
import { openBundle } from '../../genomics/reference/bundle.js';
import { installDemoBundle } from '../../genomics/reference/demo/index.js';

/** A missense change of the demo genome that no source lists. */
const VARIANT = 'DEMO1:c.4_6delinsTGG';

async function check({ model }: { model?: string }): Promise<void> {
  const settings = readModelSettings();
  const task = modelTaskFor(settings, model);
  if (task === null)
    throw new Problem(
      'invalid_configuration',
      'No model is configured. Set VARLOOM_MODELS, and OPENAI_API_KEY or OPENAI_BASE_URL.',
    );
  const home = await mkdtemp(join(tmpdir(), 'varloom-model-'));
  let failed = 0;
  try {
    const bundle = openBundle((await installDemoBundle(home)).directory);
    for await (const { name, fault } of trials(settings, task, bundle, VARIANT)) {
      console.log(fault === null ? `ok      ${name}` : `FAILED  ${name}: ${fault}`);
      failed += Number(fault !== null);
    }
  } finally {
    await rm(home, { recursive: true, force: true });
  }
  console.log(
    failed === 0
      ? `\n${task.model} is fit to use: it answered every made-up case rightly. That is a floor, and no measure of its accuracy.`
      : `\n${task.model} is not fit to use: it failed ${failed} of the made-up cases.`,
  );
  if (failed > 0) process.exitCode = 1;
}

export function register(program: Command): void {
  program
    .command('model')
    .description('Work with the language model')
    .command('check')
    .description('Send made-up cases to the configured model, and say whether it is fit to use')
    .option('--model <name>', 'one of VARLOOM_MODELS (default: the first)')
    .action(check);
}
