import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { DefaultLogger, Runtime, Worker } from '@temporalio/worker';
import { expect, it } from 'vitest';
import { builtFile } from '../../common/paths.js';

const folder = join(import.meta.dirname, 'histories');
const recorded = readdirSync(folder, { recursive: true })
  .filter((file) => file.endsWith('.json'))
  .map((file) => ({ workflowId: file, history: JSON.parse(readFileSync(join(folder, file), 'utf8')) }));

Runtime.install({ logger: new DefaultLogger('ERROR') });

async function failuresOf(histories) {
  const failures = [];
  const options = { workflowBundle: { codePath: builtFile('workflow-bundle.js') } };
  for await (const { workflowId, error } of Worker.runReplayHistories(options, histories))
    if (error) failures.push(`${workflowId}: ${error.message}`);
  return failures;
}

it('has a history of every workflow', () => {
  const exported = [
    ...readFileSync(join(import.meta.dirname, '../../workflows/index.ts'), 'utf8').matchAll(
      /export \{(.+?)\}/gs,
    ),
  ];
  const types = recorded.map(
    ({ history }) => history.events[0].workflowExecutionStartedEventAttributes.workflowType.name,
  );
  expect(new Set(types)).toEqual(new Set(exported.flatMap(([, names]) => names.match(/\w+/g))));
});

it('replays every recorded history, so that an upgrade strands no running job', async () => {
  expect(await failuresOf(recorded)).toEqual([]);
});

it('would notice a workflow that no longer matches its history', async () => {
  const { history } = recorded.find(({ workflowId }) => workflowId.endsWith('annotated.json'));
  const changed = JSON.parse(JSON.stringify(history).replace('"validateFile"', '"anotherStep"'));
  expect(await failuresOf([{ workflowId: 'changed', history: changed }])).toHaveLength(1);
});
