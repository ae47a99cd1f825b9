import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { VarloomClient } from '../../client/client.js';
import { listBundles } from '../../genomics/reference/library.js';
import { type InstalledWorkload, prepareWorkload, type WorkloadSize } from '../annotate/workload.js';
import { Cluster } from '../support/cluster.js';
import { recordsDigest, stepTimes, timeJob } from '../support/jobs.js';
import { measure, peakMegabytesOf, percentile, VARLOOM_COMMAND } from '../support/measure.js';
import { withServe } from '../support/service.js';
import { poll } from './polling.js';

const ANNOTATED = { snv_annotation: true };
const POLLING_CLIENTS = 100;
const POLLING_PAUSES_MS = [500, 0];

const PARTS: Record<string, (workload: InstalledWorkload) => Promise<void>> = {
  async upload(workload) {
    const output = join(workload.directory, 'beside-service.vcf.gz');
    const alone = await measure([...VARLOOM_COMMAND, 'annotate', workload.calls, '-o', output], {
      VARLOOM_HOME: workload.home,
    });
    await withServe(workload, async (client, service) => {
      const { job, seconds } = await timeJob(client, () => client.upload(workload.calls, ANNOTATED));
      console.log(`varloom annotate: ${alone.seconds.toFixed(1)} s`);
      console.log(
        `upload to completed: ${seconds.toFixed(1)} s, ${(seconds / alone.seconds).toFixed(2)} times that (${stepTimes(job)})`,
      );
      console.log(`peak memory of gateway and worker: ${peakMegabytesOf(service.pid).toFixed(0)} MB`);
    });
  },

  async polling(workload) {
    for (const pauseMs of POLLING_PAUSES_MS) {
      await withServe(workload, async (_client, service) => {
        const apiKey = await service.createKey();
        const client = new VarloomClient({ url: service.url, apiKey });
        const { job_id } = await client.upload(workload.calls, ANNOTATED);
        const ended = client.jobs.wait(job_id);
        const load = { clients: POLLING_CLIENTS, pauseMs };
        const { milliseconds, statuses } = await poll(`${service.url}/jobs/${job_id}`, apiKey, load, ended);
        const [median, worst] = [0.5, 0.99].map((share) => percentile(milliseconds, share).toFixed(0));
        console.log(
          `${load.clients} clients polling with pauses of ${pauseMs} ms until the job is ${(await ended).status}:`,
        );
        console.log(
          `  median ${median} ms, 99th percentile ${worst} ms, answers by status ${JSON.stringify(statuses)}`,
        );
      });
    }
  },

  async workers(workload) {
    const cluster = new Cluster();
    try {
      await cluster.start(workload.home);
      const client = await cluster.gateway.client();
      const runs = [];
      for (const core of ['0', '1']) {
        const worker = await cluster.add(`worker-${core}`, ['worker'], ['taskset', '--cpu-list', core]);
        // A first small job fetches the bundle, which is done once for each machine.
        while (listBundles(worker.env.VARLOOM_HOME).length === 0)
          await timeJob(client, () => client.upload(workload.oneCall, ANNOTATED));
        const { job, seconds } = await timeJob(client, () => client.upload(workload.calls, ANNOTATED));
        runs.push({ seconds, digest: await recordsDigest(client, job) });
        console.log(`${runs.length} one-core worker(s) on S3: ${seconds.toFixed(1)} s (${stepTimes(job)})`);
        await client.jobs.delete(job.job_id);
      }
      const same = runs[0].digest === runs[1].digest;
      console.log(
        `two are ${(runs[0].seconds / runs[1].seconds).toFixed(2)} times as fast; the records ${same ? 'are the same' : 'DIFFER'}`,
      );
      if (!same) process.exitCode = 1;
    } finally {
      await cluster.stop();
    }
  },
};

/** `npm run bench -- service [upload] [polling] [workers] [--size small|large]` */
export async function run(args: string[]): Promise<void> {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: { size: { type: 'string', default: 'large' } },
  });
  const workload = await prepareWorkload(values.size as WorkloadSize);
  console.log(`${workload.callCount} calls`);
  for (const part of positionals.length > 0 ? positionals : Object.keys(PARTS)) await PARTS[part](workload);
}
