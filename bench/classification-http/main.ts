import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import pLimit from 'p-limit';
import type { BatchView } from '../../api/classification/schemas.js';
import { Connection } from '../../client/connection.js';
import type { Bundle } from '../../genomics/reference/bundle.js';
import { bundleDirectory, useBundle } from '../../genomics/reference/library.js';
import type { Coordinates } from '../../genomics/variant/variant-data.js';
import { erepoRows } from '../classification/acmg-scores.js';
import { testBundle } from '../classification/truth.js';
import { benchDirectory, cpuSecondsOf, peakMegabytesOf, percentile } from '../support/measure.js';
import { type ServiceProcess, withService } from '../support/service.js';

const REQUESTS = 100;
const BATCH_SIZE = 10_000;
const WAITING = 5000;
const RESTART_SECONDS = 20;
const PAUSE_DURING_BATCH_MS = 250;
/** A prime, so that stepping by it spreads the requests over the genes. */
const SHUFFLE_STEP = 7919;

async function millisecondsOf(work: () => Promise<unknown>): Promise<number> {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

function timeClassifying(connection: Connection, variant_data: Coordinates): Promise<number> {
  return millisecondsOf(() =>
    connection.json('POST', '/api/analyze/classify-variant', { variant_data, classification_type: 'acmg' }),
  );
}

function spread(times: number[]): string {
  const [median, high] = [0.5, 0.95].map((share) => percentile(times, share).toFixed(0));
  return `median ${median} ms, 95th percentile ${high} ms (${times.length} requests)`;
}

async function measureService(connection: Connection, variants: Coordinates[]): Promise<void> {
  const classify = (variant: Coordinates): Promise<number> => timeClassifying(connection, variant);
  const [alone, bare, duringBatch]: number[][] = [[], [], []];
  for (const variant of variants.slice(0, REQUESTS)) {
    alone.push(await classify(variant));
    bare.push(await millisecondsOf(() => connection.json('GET', '/api/models')));
  }
  console.log(`one variant: ${spread(alone)}`);
  console.log(`a request that does no work: ${spread(bare)}`);

  let isDone = false;
  const batch = millisecondsOf(async () => {
    const body = { classification_type: 'acmg', variants };
    const { results } = await connection.json<BatchView>('POST', '/api/analyze/classify-variants', body);
    console.log(
      `the batch classified ${results.filter((result) => 'classification' in result).length} of ${variants.length}`,
    );
  }).finally(() => (isDone = true));
  for (let at = 0; !isDone; at++) {
    duringBatch.push(await classify(variants[at]));
    await sleep(PAUSE_DURING_BATCH_MS);
  }
  const seconds = (await batch) / 1000;
  console.log(`  in ${seconds.toFixed(1)} s, ${Math.round(variants.length / seconds)} a second`);
  console.log(`one variant meanwhile: ${spread(duringBatch)}`);
}

/** Restarts the service with no classification waiting for a review, and again with thousands. */
async function measureRestart(service: ServiceProcess, variants: Coordinates[]): Promise<void> {
  const apiKey = await service.createKey();
  // The port changes with each start.
  const classify = (variant: Coordinates): Promise<number> =>
    timeClassifying(new Connection({ url: service.url, apiKey }), variant);
  for (const waiting of [0, WAITING]) {
    await pLimit(4).map(variants.slice(0, waiting), classify);
    await service.stop();
    await service.start();
    await sleep(1000 * RESTART_SECONDS);
    const [cpu, memory] = [cpuSecondsOf(service.pid).own, peakMegabytesOf(service.pid)];
    console.log(
      `${RESTART_SECONDS} s after a restart with ${waiting} waiting: ${cpu.toFixed(1)} s of CPU, ${memory.toFixed(0)} MB`,
    );
    const times = await pLimit(1).map(variants.slice(-REQUESTS), classify);
    console.log(`  one variant then: ${spread(times)}`);
  }
}

async function withFreshService(
  bundle: Bundle,
  work: (service: ServiceProcess) => Promise<void>,
): Promise<void> {
  const home = mkdtempSync(join(benchDirectory(), 'classification-http-'));
  try {
    cpSync(bundle.directory, bundleDirectory(home, bundle.id), { recursive: true });
    useBundle(home, bundle.id);
    await withService(
      { VARLOOM_HOME: home, VARLOOM_MODELS: '', VARLOOM_REQUESTS_PER_MINUTE: '1000000' },
      ['serve', '--no-welcome'],
      (_client, service) => work(service),
    );
  } finally {
    rmSync(home, { recursive: true });
  }
}

/** Times the expert panels' variants through `varloom serve`, with no model. */
export async function run(): Promise<void> {
  const bundle = await testBundle('GRCh38');
  const rows = await erepoRows(bundle);
  const variants = Array.from(
    { length: BATCH_SIZE },
    (_, at) => rows[(at * SHUFFLE_STEP) % rows.length].variant,
  );
  await withFreshService(bundle, async (service) => {
    await measureService(new Connection({ url: service.url, apiKey: await service.createKey() }), variants);
    console.log(`peak memory of gateway and worker: ${peakMegabytesOf(service.pid).toFixed(0)} MB`);
  });
  await withFreshService(bundle, (service) => measureRestart(service, variants));
}
