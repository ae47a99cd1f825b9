import { fork } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import type { VarloomClient } from '../../client/client.js';
import { builtFile } from '../../common/paths.js';
import { prepareWorkload } from '../annotate/workload.js';
import { timeJob } from '../support/jobs.js';
import { peakMegabytesOf, percentile } from '../support/measure.js';
import { withServe } from '../support/service.js';
import { cohortVcf } from './cohort.js';

const ANNOTATED = { snv_annotation: true };
const PAUSE_MS = 100;
const HEAVY_REQUESTS = [
  'variants/export?format=tsv',
  'variants/export?format=vcf',
  'variants?limit=1000',
  'candidates?limit=200',
];

async function medianPage(
  client: VarloomClient,
  jobId: string,
  seconds: number,
  onPage = (): void => {},
): Promise<number> {
  const milliseconds: number[] = [];
  for (const end = performance.now() + 1000 * seconds; performance.now() < end; await setTimeout(PAUSE_MS)) {
    const started = performance.now();
    await client.variants.list(jobId, { impact: ['HIGH', 'MODERATE'] });
    milliseconds.push(performance.now() - started);
    onPage();
  }
  return percentile(milliseconds, 0.5);
}

function largestExport(gateway: number): number {
  const children = readFileSync(`/proc/${gateway}/task/${gateway}/children`, 'utf8')
    .split(' ')
    .filter(Boolean);
  const isExport = (pid: string): boolean => {
    try {
      return readFileSync(`/proc/${pid}/cmdline`, 'utf8').includes('exports/process.js');
    } catch {
      return false;
    }
  };
  return Math.max(0, ...children.filter(isExport).map((pid) => peakMegabytesOf(Number(pid))));
}

/** One account's page while another exports, ranks and pages a cohort. Options: `--samples`, `--records`, `--seconds`. */
export async function run(args: string[]): Promise<void> {
  const option = (fallback: number) => ({ type: 'string', default: String(fallback) }) as const;
  const { values } = parseArgs({
    args,
    options: { samples: option(2000), records: option(5000), seconds: option(40) },
  });
  const [samples, records, seconds] = [values.samples, values.records, values.seconds].map(Number);
  const workload = await prepareWorkload('small');
  const cohortFile = await cohortVcf(workload, samples, records);
  await withServe(workload, async (client, service) => {
    const neighbour = await service.client('neighbour');
    const { job: cohort } = await timeJob(neighbour, () => neighbour.upload(cohortFile, ANNOTATED));
    const { job } = await timeJob(client, () => client.upload(workload.calls, ANNOTATED));
    const before = await medianPage(client, job.job_id, seconds / 4);

    const jobUrl = `${service.url}/jobs/${cohort.job_id}/`;
    const clients = fork(builtFile('bench/load/neighbour.js'), [
      jobUrl,
      await service.createKey('neighbour'),
      ...HEAVY_REQUESTS,
    ]);
    let exportMegabytes = 0;
    const busy = await medianPage(client, job.job_id, seconds, () => {
      exportMegabytes = Math.max(exportMegabytes, largestExport(service.pid));
    });
    clients.send('stop');
    const [answers] = await once(clients, 'message');
    const idle = Math.min(before, await medianPage(client, job.job_id, seconds / 4));

    console.log(`answers by status to the account with ${samples} samples and ${records} records:`);
    console.table(answers);
    console.log(
      `the other's median page: ${idle.toFixed(0)} ms idle, ${busy.toFixed(0)} ms beside it, ${(busy / idle).toFixed(1)} times`,
    );
    console.log(
      `peak memory: gateway and worker ${peakMegabytesOf(service.pid).toFixed(0)} MB, an export ${exportMegabytes.toFixed(0)} MB`,
    );
  });
}
