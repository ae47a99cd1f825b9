import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import pLimit from 'p-limit';
import type { VarloomClient } from '../../client/client.js';
import { messageOf } from '../../common/problem.js';
import { Random } from '../../common/random.js';
import { installDemoBundle, writeDemoVcf } from '../../genomics/reference/demo/index.js';
import { type Database, openDatabase } from '../../storage/database.js';
import { Cluster } from '../support/cluster.js';
import type { ServiceProcess } from '../support/service.js';
import { orphanFiles, orphanProcesses } from './leftovers.js';
import { createTasks, type Task } from './tasks.js';
import { UnreliableServers } from './unreliable-servers.js';

export interface FaultOptions {
  seed: number;
  tasks: number;
  /** Also time how soon a dead worker's step is taken over. */
  timeTakeover: boolean;
  onTask?(number: number, wrong: string[]): void;
}

export interface FaultReport {
  submitted: Record<string, number>;
  faults: Record<string, number>;
  /** Tasks that failed, never ended or gave other records than in the calm run. */
  wrong: string[];
  /** Tables whose rows are more (doubled) or fewer (lost) than the tasks should have made. */
  miscounted: string[];
  orphanFiles: string[];
  orphanProcesses: string[];
  takeoverSeconds: number | null;
}

const CLIENTS = 8;
const STUCK_AFTER_MS = 8 * 60_000;
const PAUSE_BETWEEN_FAULTS_MS = { least: 1000, most: 6000 };

const tally = (counts: Record<string, number>, name: string, count = 1): void =>
  void (counts[name] = (counts[name] ?? 0) + count);

/** Runs each kind of task once in peace, and then a seeded mix of them while things are killed. */
export async function faultRun(options: FaultOptions): Promise<FaultReport> {
  const cluster = new Cluster();
  const vcf = join(cluster.directory, 'family.vcf');
  await writeDemoVcf(vcf);
  await installDemoBundle(join(cluster.directory, 'bundles'));
  const standIns = new UnreliableServers(readFileSync(vcf), new Random(options.seed + 1));
  let report: FaultReport | undefined;
  try {
    const settings = {
      ...(await standIns.start()),
      VARLOOM_SHARD_BYTES: '8000',
      VARLOOM_RUNNING_JOBS_PER_ACCOUNT: String(CLIENTS),
    };
    await cluster.start(join(cluster.directory, 'bundles'), settings);
    const workers = await Promise.all(['worker-1', 'worker-2'].map((name) => cluster.add(name, ['worker'])));
    const tasks = await createTasks(cluster.directory, vcf);
    report = await runMix(
      { cluster, workers, standIns, tasks, client: await cluster.gateway.client() },
      options,
    );
  } finally {
    standIns.stop();
    await cluster.stop({ keepFiles: report?.wrong.length !== 0 });
  }
  return { ...report, orphanProcesses: orphanProcesses(cluster.directory) };
}

interface Stage {
  cluster: Cluster;
  workers: ServiceProcess[];
  standIns: UnreliableServers;
  tasks: Task[];
  client: VarloomClient;
}

async function runMix(stage: Stage, options: FaultOptions): Promise<FaultReport> {
  const { cluster, standIns, tasks, client } = stage;
  const outcomeOf = (task: Task, key: string): Promise<string> =>
    task.run(client, key, AbortSignal.timeout(STUCK_AFTER_MS));
  const calm = await Promise.all(tasks.map((task) => outcomeOf(task, `calm ${task.name}`)));

  const random = new Random(options.seed);
  // Every kind comes at least once, however short the run.
  const mix = Array.from({ length: options.tasks }, (_, position) => tasks[position] ?? random.pick(tasks));
  const submitted: Record<string, number> = {};
  const wrong: string[] = [];
  standIns.failing = true;
  const working = pLimit(CLIENTS).map(mix, async (task, position) => {
    tally(submitted, task.kind);
    const outcome = await outcomeOf(task, `fault ${position}`).catch(messageOf);
    if (outcome !== calm[tasks.indexOf(task)]) wrong.push(`${task.name}: ${outcome}`);
    options.onTask?.(position + 1, wrong);
  });
  const faults = await causeFaults(
    stage,
    random,
    () => Object.values(submitted).reduce((sum, count) => sum + count, 0) < mix.length,
  );
  await working;
  standIns.failing = false;

  const database = openDatabase(cluster.env.DATABASE_URL);
  try {
    return {
      submitted,
      faults: { ...faults, ...standIns.failures },
      wrong,
      miscounted: await miscountedTables(database, [...tasks, ...mix]),
      orphanFiles: await orphanFiles(cluster, database),
      orphanProcesses: [],
      takeoverSeconds: options.timeTakeover ? await timeTakeover(stage) : null,
    };
  } finally {
    await database.end();
  }
}

async function miscountedTables(database: Database, done: Task[]): Promise<string[]> {
  const expected: Record<string, number> = {};
  for (const [table, rows] of done.flatMap(({ stores }) => Object.entries(stores)))
    tally(expected, table, rows);
  const miscounted: string[] = [];
  for (const [table, rows] of Object.entries(expected)) {
    const [{ count }] = (await database.query(`SELECT count(*) FROM ${table}`)).rows;
    if (count !== rows) miscounted.push(`${table}: ${count} rows, not ${rows}`);
  }
  return miscounted;
}

/** Each kind once, and then at random for as long as `more` says. */
async function causeFaults(
  { cluster, workers }: Stage,
  random: Random,
  more: () => boolean,
): Promise<Record<string, number>> {
  const { servers, gateway } = cluster;
  const restart = (running: ServiceProcess, signal: NodeJS.Signals): Promise<unknown> =>
    running.stop(signal).then(() => running.start());
  const faults = Object.entries({
    killed_worker: () => restart(random.pick(workers), 'SIGKILL'),
    killed_gateway: () => restart(gateway, 'SIGKILL'),
    killed_postgres: () => servers.postgres.process.stop('SIGKILL').then(() => servers.databaseUrl()),
    killed_temporal: () => servers.temporal.process.stop('SIGKILL').then(() => servers.temporalAddresses()),
    drained_worker: () => restart(random.pick(workers), 'SIGTERM'),
  });
  const caused: Record<string, number> = {};
  for (let round = 0; round < faults.length || more(); round++) {
    const [name, cause] = faults[round] ?? random.pick(faults);
    await sleep(
      round < faults.length
        ? PAUSE_BETWEEN_FAULTS_MS.least
        : random.between(PAUSE_BETWEEN_FAULTS_MS.least, PAUSE_BETWEEN_FAULTS_MS.most),
    );
    await cause();
    tally(caused, name);
  }
  return caused;
}

/** From killing the worker that holds a download until the other worker asks for the file. */
async function timeTakeover({ workers: [first, second], standIns, client }: Stage): Promise<number> {
  const requested = (): Promise<void> => new Promise((resolve) => (standIns.onHeldDownload = resolve));
  await second.stop();
  await Promise.all([requested(), client.jobs.fromCloudUrl({ cloud_url: 's3://public/held.vcf' })]);
  await second.start();
  const killedAt = performance.now();
  await Promise.all([requested(), first.stop('SIGKILL')]);
  const seconds = (performance.now() - killedAt) / 1000;
  await client.jobs.delete((await client.jobs.list({ limit: 1 })).jobs[0].job_id);
  return seconds;
}
