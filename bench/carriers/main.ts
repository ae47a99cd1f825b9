import { mkdtempSync, rmSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import pLimit from 'p-limit';
import type { VarloomClient } from '../../client/client.js';
import { withQuery } from '../../client/connection.js';
import type { VariantFilter } from '../../client/variants.js';
import { writeSegment } from '../../storage/allele-index/write.js';
import { prepareWorkload } from '../annotate/workload.js';
import { timeJob } from '../support/jobs.js';
import { benchDirectory, peakMegabytesOf, sideBySide } from '../support/measure.js';
import { withServe } from '../support/service.js';
import { Exomes } from './exomes.js';

const SIZES = [100, 1000];
const FILTERED: VariantFilter = { impact: ['HIGH', 'MODERATE'], max_af: 0.01 };
/** The second has rows from all over the genome on each page. */
const WALKS = { 'all rows': {}, 'rows by quality': { sort: 'qual' } };
/** The reconciler starts the last merges within this. */
const MERGE_SECONDS = 90;

/** Fills two accounts with exomes, and times what reads their indexes. `--per-job N` puts that many in one file. */
export async function run(args: string[]): Promise<void> {
  const { values } = parseArgs({ args, options: { 'per-job': { type: 'string', default: '10' } } });
  const perJob = Number(values['per-job']);
  const workload = await prepareWorkload('small');
  const exomes = new Exomes(workload.calls);
  const directory = mkdtempSync(join(benchDirectory(), 'carriers-'));
  await withServe(workload, async (alone, service) => {
    const accounts: VarloomClient[] = [];
    for (const size of SIZES) {
      const client = await service.client(`exomes-${size}`);
      await pLimit(2).map(Array(size / perJob).keys(), async (number) => {
        const path = join(directory, `${number}.vcf`);
        exomes.write(path, perJob);
        await timeJob(client, () => client.upload(path));
        rmSync(path);
      });
      console.log(
        `${size} exomes: the service's peak memory is ${peakMegabytesOf(service.pid).toFixed(0)} MB`,
      );
      accounts.push(client);
    }
    await setTimeout(1000 * MERGE_SECONDS);

    const patient = join(directory, 'patient.vcf');
    exomes.write(patient, 1);
    const large = accounts[1];
    const annotated = (client: VarloomClient): ReturnType<typeof timeJob> =>
      timeJob(client, () => client.upload(patient, { snv_annotation: true }));
    const [first, second] = [(await annotated(alone)).job, await annotated(large)];
    const { job_id, files } = second.job;
    const table = join(directory, 'table.parquet');
    const { body } = await large.jobs.file(job_id, files.find(({ kind }) => kind === 'parquet')!.name);
    await writeFile(table, body!);
    const started = performance.now();
    await writeSegment({ path: table, bundle: null, firstSlot: 0 }, { directory });
    const seconds = (performance.now() - started) / 1000;
    console.log(
      `Indexing one exome takes ${seconds.toFixed(2)} s of a job's ${second.seconds.toFixed(2)} s: it adds ${((100 * seconds) / (second.seconds - seconds)).toFixed(0)}%`,
    );

    const results: Record<string, object> = {};
    const labels: [string, string] = ['beside, ms', `at ${SIZES[1]} exomes, ms`];
    for (const [kind, [chrom, pos, , ref, alt]] of Object.entries({
      common: exomes.sites.find(({ carrierShare }) => carrierShare > 0.5)!.cells,
      rare: exomes.sites.find(({ carrierShare }) => carrierShare > 0.02 && carrierShare < 0.025)!.cells,
    })) {
      const path = withQuery('/api/variants/search', { variant: `${chrom}-${pos}-${ref}-${alt}` });
      const searches = accounts.map((client) => () => client.connection.json('GET', path));
      results[`${kind} variant, beside ${SIZES[0]} exomes`] = await sideBySide(labels, searches);
      results[`${kind} variant, beside a filtered page`] = await sideBySide(labels, [
        () => large.variants.list(job_id, FILTERED),
        searches[1],
      ]);
    }
    const owners = [
      [alone, first.job_id],
      [large, job_id],
    ] as const;
    results['a filtered page again, beside an account with no other job'] = await sideBySide(
      labels,
      owners.map(
        ([client, id]) =>
          () =>
            client.variants.list(id, FILTERED),
      ),
    );
    for (const [name, filter] of Object.entries(WALKS)) {
      const walks = owners.map(([client, id]) => {
        let cursor: string | undefined;
        return async () => (cursor = (await client.variants.list(id, { ...filter, cursor })).next_cursor!);
      });
      results[`new pages of ${name}, beside the same`] = await sideBySide(labels, walks);
    }
    console.table(results);
  }).finally(() => rmSync(directory, { recursive: true }));
}
