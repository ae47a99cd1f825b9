import { randomUUID } from 'node:crypto';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { cp } from 'node:fs/promises';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import pLimit from 'p-limit';
import type { CaseQuery } from '../../client/cases.js';
import type { VarloomClient } from '../../client/client.js';
import type { VariantFilter } from '../../client/variants.js';
import { prepareWorkload } from '../annotate/workload.js';
import { timeJob } from '../support/jobs.js';
import { benchDirectory, sideBySide } from '../support/measure.js';
import { type ServiceProcess, withService } from '../support/service.js';

const FILES = 3;
const CASE_COUNTS = [100, 10_000];

const PAGES: Record<string, VariantFilter> = {
  'no filter': {},
  'one gene': { gene: ['GENE50'] },
  'rare, high or moderate impact': { impact: ['HIGH', 'MODERATE'], max_af: 0.01 },
};

const LISTS: Record<string, CaseQuery> = {
  'first page': {},
  'by assignee and status': { assignee: 'analyst 1', status: 'open', limit: 10 },
  'by patient id': { q: 'mrn-0000042' },
  'no match': { q: 'nobody' },
};

async function comparePages(client: VarloomClient, lines: string[], keepOneIn: number): Promise<void> {
  const header = lines.filter((line) => line.startsWith('#'));
  const records = lines
    .filter((line) => line && !line.startsWith('#'))
    .filter((_, at) => at % keepOneIn === 0);
  const upload = async (some: string[], case_id?: string): Promise<string> => {
    const path = join(benchDirectory('cases'), 'calls.vcf');
    writeFileSync(path, [...header, ...some, ''].join('\n'));
    return (await timeJob(client, () => client.upload(path, { snv_annotation: true, case_id }))).job.job_id;
  };
  const jobId = await upload(records);
  const { case_id } = await client.cases.create({
    name: 'Split',
    people: [{ id: header.at(-1)!.split('\t').at(-1)! }],
  });
  for (let file = 0; file < FILES; file++)
    await upload(
      records.filter((_, at) => at % FILES === file),
      case_id,
    );

  const started = performance.now();
  const { total } = await client.cases.variants(case_id);
  console.log(
    `${total} rows. The case's first page, which merges its tables: ${Math.round(performance.now() - started)} ms`,
  );
  const results: Record<string, object> = {};
  for (const [name, filter] of Object.entries(PAGES)) {
    results[name] = await sideBySide(
      ['one job, ms', `${FILES}-file case, ms`],
      [() => client.variants.list(jobId, filter), () => client.cases.variants(case_id, filter)],
    );
  }
  console.table(results);
}

async function compareLists(service: ServiceProcess): Promise<void> {
  const clients: VarloomClient[] = [];
  for (const count of CASE_COUNTS) {
    const client = await service.client(`cases-${count}`);
    await pLimit(4).map(Array(count).keys(), (number) =>
      client.cases.create({
        name: `Family ${randomUUID().slice(0, 8)}`,
        assignee: `analyst ${number % 5}`,
        people: [{ id: 'proband', patient_id: `MRN-${String(number).padStart(7, '0')}` }],
      }),
    );
    clients.push(client);
  }
  const results: Record<string, object> = {};
  for (const [name, query] of Object.entries(LISTS)) {
    results[name] = await sideBySide(
      [`${CASE_COUNTS[0]} cases, ms`, `${CASE_COUNTS[1]} cases, ms`],
      clients.map((client) => () => client.cases.list(query)),
    );
  }
  console.table(results);
}

/** Times a case's page beside a job's of the same rows, and the work list of a large account beside a small one's. */
export async function run(): Promise<void> {
  const workload = await prepareWorkload('small');
  const home = join(benchDirectory('cases'), 'home');
  rmSync(home, { recursive: true, force: true });
  await cp(join(workload.home, 'bundles'), join(home, 'bundles'), { recursive: true });
  const lines = gunzipSync(readFileSync(workload.calls)).toString().split('\n');
  const env = { VARLOOM_HOME: home, VARLOOM_REQUESTS_PER_MINUTE: '1000000' };
  await withService(env, ['serve', '--no-welcome'], async (client, service) => {
    for (const keepOneIn of [10, 1]) await comparePages(client, lines, keepOneIn);
    await compareLists(service);
  });
  rmSync(home, { recursive: true });
}
