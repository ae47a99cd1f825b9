// Runs every workflow on the demo genome and saves the histories that CI replays. Build first.
// Usage: node scripts/record-histories.js LABEL. Histories of earlier releases must stay.
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Client, Connection } from '@temporalio/client';
import { historyToJSON } from '@temporalio/common/lib/proto-utils';
import { UnreliableServers } from '../dist/bench/faults/unreliable-servers.js';
import { withService } from '../dist/bench/support/service.js';
import { PACKAGE_ROOT } from '../dist/common/paths.js';
import { Random } from '../dist/common/random.js';
import { demoGenome } from '../dist/genomics/reference/demo/genome.js';
import { installDemoBundle, writeDemoReads, writeDemoVcf } from '../dist/genomics/reference/demo/index.js';
import { demoVariants } from '../dist/genomics/reference/demo/variants.js';
import { MERGED_AT_ONCE } from '../dist/storage/allele-index/index-store.js';

const [label] = process.argv.slice(2);
if (!label) throw new Error('Give a label, such as the release that is being prepared.');
const folder = join(PACKAGE_ROOT, 'test/service/histories', label);
const home = mkdtempSync(join(tmpdir(), 'varloom-histories-'));
const [vcf, broken] = [join(home, 'family.vcf'), join(home, 'broken.vcf')];
await Promise.all([installDemoBundle(home), writeDemoVcf(vcf)]);
writeFileSync(broken, `${readFileSync(vcf)}demo1\n`);
const standIns = new UnreliableServers(readFileSync(vcf), new Random(1));
const env = {
  ...(await standIns.start()),
  VARLOOM_HOME: home,
  VARLOOM_SHARD_BYTES: '3000',
  VARLOOM_SHARDS_PER_HISTORY: '2',
  VARLOOM_ALLOWED_HOSTS: '127.0.0.1',
};

/** Each case runs something and gives its workflow's id. */
function cases(client, temporal) {
  const { jobs, classifications } = client;
  const ended = async (accepted) => (await jobs.wait((await accepted).job_id)).job_id;
  const [{ chrom, pos, ref, alt }] = demoVariants(demoGenome());
  const variant_data = { chrom, pos, ref, alt };
  return {
    annotated: () => ended(client.upload(vcf, { snv_annotation: true, webhook_url: env.OPENAI_BASE_URL })),
    imported: () => ended(jobs.fromCloudUrl({ cloud_url: 's3://public/family.vcf' })),
    failed: () => ended(client.upload(broken)),
    async 'paused-and-cancelled'() {
      const held = new Promise((resolve) => (standIns.onHeldDownload = resolve));
      const accepted = await jobs.fromCloudUrl({ cloud_url: 's3://public/held.vcf' });
      await held;
      for (const action of ['pause', 'resume', 'cancel']) await jobs.control(accepted.job_id, action);
      return ended(accepted);
    },
    async called() {
      const trio = await writeDemoReads(join(home, 'reads'), 10);
      const samples = trio.map(({ sample, r1, r2 }) => ({ label: sample, relationship: sample, r1, r2 }));
      const kind = {
        pipeline_type: 'germline',
        sequencer_type: 'illumina',
        data_type: 'wgs',
        assembly: 'GRCh38',
      };
      return ended(client.uploadReads({ ...kind, samples, sample_name: 'trio', snv_annotation: true }));
    },
    async 'classified-and-signalled'() {
      const { classification_id } = await classifications.classify({
        variant_data,
        classification_type: 'acmg',
      });
      await temporal.workflow
        .getHandle(classification_id)
        .signal('review', { decision: 'approve', reviewer: 'nobody' });
      return classification_id;
    },
    async paper() {
      const { classification_id } = await classifications.classify({
        variant_data,
        classification_type: 'acmg',
      });
      const body = new FormData();
      body.set('file', new Blob(['A paper that names no variant.']), 'paper.txt');
      await client.connection.fetch(`/api/classifications/${classification_id}/papers/upload`, {
        method: 'POST',
        body,
      });
      return classification_id;
    },
    async case() {
      const { case_id } = await client.cases.create({ name: 'family', people: [{ id: 'proband' }] });
      await ended(client.upload(vcf, { snv_annotation: true, case_id }));
      await client.cases.candidates(case_id);
      await client.connection.fetch('/api/reanalysis', { method: 'POST' });
      return case_id;
    },
    async merged() {
      for (let count = 0; count < MERGED_AT_ONCE; count++) await ended(client.upload(vcf));
    },
    batch: async () =>
      (await classifications.classifyBatch({ variants: [variant_data], classification_type: 'acmg' }))
        .batch_id,
  };
}

// Identities and stack traces name the machine, and play no part in a replay.
const withoutMachine = (key, value) =>
  key === 'identity' || key === 'stackTrace'
    ? undefined
    : value?.kind === 'TASK_QUEUE_KIND_STICKY'
      ? { ...value, name: 'sticky' }
      : value;

await withService(env, ['serve', '--no-welcome'], async (client, service) => {
  const temporal = new Client({ connection: await Connection.connect({ address: service.temporalAddress }) });
  const runs = {};
  for (const [name, run] of Object.entries(cases(client, temporal))) runs[await run()] = name;
  // A workflow goes on for a moment after its job has ended, and the reconciler starts the index's upkeep.
  await sleep(35_000);
  mkdirSync(folder, { recursive: true });
  for await (const { workflowId, runId, type } of temporal.workflow.list()) {
    const name = [runs[workflowId], type].filter(Boolean).join('.');
    const history = JSON.parse(
      historyToJSON(await temporal.workflow.getHandle(workflowId, runId).fetchHistory()),
    );
    writeFileSync(join(folder, `${name}.json`), `${JSON.stringify(history, withoutMachine)}\n`);
  }
  await temporal.connection.close();
}).finally(() => standIns.stop());
rmSync(home, { recursive: true });
