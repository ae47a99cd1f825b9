import { parseArgs } from 'node:util';
import { faultRun } from './fault-run.js';

/** `npm run bench -- faults [--tasks 200] [--seed 1]` */
export async function run(args: string[]): Promise<void> {
  const { values } = parseArgs({
    args,
    options: { tasks: { type: 'string', default: '200' }, seed: { type: 'string', default: '1' } },
  });
  const report = await faultRun({
    tasks: Number(values.tasks),
    seed: Number(values.seed),
    timeTakeover: true,
    onTask(number, wrong) {
      if (number % 50 === 0)
        console.error(`Task ${number} has ended. Wrong so far: ${wrong.join('; ') || 'none'}`);
    },
  });
  console.log(report);
  const faulty =
    report.wrong.length +
    report.orphanFiles.length +
    report.orphanProcesses.length +
    report.miscounted.length;
  console.log(faulty === 0 ? 'None lost, stuck or doubled, and nothing left behind.' : 'FAILED');
  if (faulty > 0) process.exitCode = 1;
}
