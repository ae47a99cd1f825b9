import { expect, it } from 'vitest';
import { faultRun } from '../../bench/faults/fault-run.js';

it('loses, strands and doubles nothing while processes are killed', { timeout: 600_000 }, async () => {
  const report = await faultRun({ seed: 1, tasks: 14, timeTakeover: false });
  expect(report).toMatchObject({ wrong: [], miscounted: [], orphanFiles: [], orphanProcesses: [] });
  expect(Object.keys(report.submitted).sort()).toEqual([
    'calling',
    'case',
    'classification',
    'import',
    'upload',
  ]);
  expect(Object.keys(report.faults)).toEqual(
    expect.arrayContaining(['killed_worker', 'killed_gateway', 'killed_postgres', 'killed_temporal']),
  );
});
