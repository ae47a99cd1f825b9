import { spawn } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { findProgram } from '../../common/programs.js';
import { classifyVariant } from '../../genomics/classification/classify.js';
import { askOnce } from '../../genomics/classification/model/chat.js';
import { consultModel } from '../../genomics/classification/model/consult.js';
import { interpretationPrompt } from '../../genomics/classification/model/interpretation.js';
import { readModelSettings } from '../../genomics/classification/model/settings.js';
import { classificationRequestSchema } from '../../genomics/classification/request.js';
import { readingPrompts, readPassages } from '../../genomics/literature/read-passages.js';
import { notePrompt } from '../../genomics/phenotype/notes.js';
import { answer, MISSENSE, modelServer, proposal, request } from '../classification-service/support.js';
import { GENOME } from '../classification/toy.js';
import { toyBundle } from '../support/bundles.js';
import { varloom } from '../support/cli.js';
import { eventually } from '../support/service.js';
import { temporaryDirectory } from '../support/temporary.js';
import { claim, replying } from './support.js';
import { tinyModel } from './tiny-model.js';

const task = { model: 'tiny', budgetMs: 100_000 };
let server, env, settings;

beforeAll(async () => {
  const path = join(temporaryDirectory(), 'tiny.gguf');
  writeFileSync(path, tinyModel());
  const options = '--port 0 --ctx-size 24576 --parallel 1 --threads 1 --seed 1 --chat-template chatml';
  server = spawn(findProgram('llama-server'), ['--model', path, ...options.split(' ')], {
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  let log = '';
  server.stderr.on('data', (chunk) => (log += chunk));
  const url = await eventually(() => {
    if (server.exitCode !== null) throw new Error(log);
    return /listening on (http:\S+:[1-9]\d*)/.exec(log)?.[1];
  }, 'llama-server to listen');
  env = { OPENAI_BASE_URL: `${url}/v1`, OPENAI_API_KEY: '', VARLOOM_MODELS: task.model };
  settings = readModelSettings(env);
});
afterAll(() => server.kill());

it.each(['acmg', 'amp'])(
  "llama-server's well-formed nonsense changes no %s class",
  async (classification_type) => {
    const text = classificationRequestSchema.parse(
      request(MISSENSE, { classification_type, description: 'It arose de novo.' }),
    );
    const result = classifyVariant(await toyBundle(GENOME), text);
    const advised = await consultModel(settings, { ...task, text, result });
    expect(advised.model_report.attempts.at(-1)).toEqual(
      expect.not.objectContaining({ refused_parameters: expect.anything() }),
    );
    expect(advised).toMatchObject({
      model: 'tiny',
      classification: result.classification,
      criteria: result.criteria,
    });
  },
);

it('llama-server takes the schemas for papers, notes and drafts, and a prompt that is too long is named', async () => {
  const passages = [{ page: 1, text: 'W43R was seen in three patients.', names: ['W43R'] }];
  const ask = async (prompt) => [await askOnce(settings, task, prompt)];
  expect(await readPassages(readingPrompts({}, passages), passages, ask)).toMatchObject({
    observations: [],
    failure: null,
  });
  for (const prompt of [notePrompt('Seizures.'), interpretationPrompt({})]) {
    const [{ outcome, refused_parameters }] = await ask(prompt);
    expect([outcome, refused_parameters]).toEqual(['answered', undefined]);
  }
  expect(await ask(notePrompt('Seizures. '.repeat(5000)))).toMatchObject([{ outcome: 'prompt_too_long' }]);
});

it('"model check" passes a model that knows the answers, and fails one that does not', async () => {
  const scripted = await modelServer();
  const observed = (...claims) => replying({ observations: claims });
  const right = [
    ...[answer({ proposals: [proposal('PS2', 'The variant arose de novo')] }), answer(), answer()],
    observed(claim('proband', 'in four unrelated patients', { count: 4 })),
    observed(claim('segregation', 'by three affected relatives', { count: 3 })),
    observed(claim('assay_normal', 'behaved like the wild type')),
    observed(),
    observed(claim('de_novo_confirmed', 'c.100C>T arose de novo')),
  ];
  scripted.script(...right);
  expect(await varloom(['model', 'check'], { env: scripted.env })).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('toy is fit'),
  });
  scripted.script(...right.with(6, observed(claim('assay_damaging', 'predicted p.Arg34Trp to be damaging'))));
  const { code, stdout } = await varloom(['model', 'check'], { env: scripted.env });
  expect([code, stdout.match(/FAILED.*/g)]).toEqual([
    1,
    ['FAILED  takes no prediction for an assay: expected nothing, and got assay_damaging 1'],
  ]);
});
