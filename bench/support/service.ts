import { type ChildProcess, execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, mkdtempSync, openSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { promisify } from 'node:util';
import { VarloomClient } from '../../client/client.js';
import { bundlesDirectory } from '../../genomics/reference/library.js';
import type { InstalledWorkload } from '../annotate/workload.js';
import { benchDirectory, VARLOOM_COMMAND } from './measure.js';

export type Environment = NodeJS.ProcessEnv & { VARLOOM_HOME: string };

/** The holder of every key that is made here. */
export const REVIEWER = 'reviewer';

/** A `varloom serve`, `api` or `worker`. Its log is `bench.log` in its home. */
export class ServiceProcess {
  private child!: ChildProcess;
  private exited!: Promise<unknown>;
  url = '';
  temporalAddress = '';

  constructor(
    private readonly args: string[],
    readonly env: Environment,
    /** A command to run it through, such as `taskset`. */
    private readonly wrapper: string[] = [],
  ) {}

  get pid(): number {
    return this.child.pid!;
  }

  get logFile(): string {
    return join(this.env.VARLOOM_HOME, 'bench.log');
  }

  async start(): Promise<this> {
    const [program, ...args] = [...this.wrapper, ...VARLOOM_COMMAND, ...this.args];
    mkdirSync(this.env.VARLOOM_HOME, { recursive: true });
    this.child = spawn(program, args, {
      env: { ...process.env, ...this.env },
      stdio: ['ignore', 'pipe', openSync(this.logFile, 'a')],
    });
    this.exited = once(this.child, 'exit');
    for await (const line of createInterface({ input: this.child.stdout! })) {
      this.url = /^ +API: +(\S+)/.exec(line)?.[1] ?? this.url;
      this.temporalAddress = /^ +Temporal: +(\S+)/.exec(line)?.[1] ?? this.temporalAddress;
      if (/^ +Home:/.test(line)) return this;
    }
    throw new Error(`varloom ${this.args[0]} did not start. See ${this.logFile}`);
  }

  async stop(signal: NodeJS.Signals = 'SIGTERM'): Promise<void> {
    this.child?.kill(signal);
    await this.exited;
  }

  async createKey(account = 'bench'): Promise<string> {
    const [node, varloom] = VARLOOM_COMMAND;
    const args = [
      varloom,
      'keys',
      'create',
      '--account',
      account,
      '--tier',
      'pro',
      '--holder',
      REVIEWER,
      '--reviewer',
    ];
    return (await promisify(execFile)(node, args, { env: { ...process.env, ...this.env } })).stdout.trim();
  }

  async client(account?: string): Promise<VarloomClient> {
    return new VarloomClient({ url: this.url, apiKey: await this.createKey(account) });
  }
}

/** Runs `work` against a gateway in its own process. `role` is `serve` or `api`, with its flags. */
export async function withService<Result>(
  env: Environment,
  role: string[],
  work: (client: VarloomClient, service: ServiceProcess) => Promise<Result>,
): Promise<Result> {
  const service = await new ServiceProcess([...role, '--port', '0'], env).start();
  try {
    return await work(await service.client(), service);
  } finally {
    await service.stop();
  }
}

/** Clients that never pause would pass the default limit, and be timed on refusals. */
const NO_RATE_LIMIT = { VARLOOM_REQUESTS_PER_MINUTE: '100000000' };

/** Runs `work` against `varloom serve` in a new home that has the workload's bundle. */
export async function withServe(
  workload: InstalledWorkload,
  work: (client: VarloomClient, service: ServiceProcess) => Promise<void>,
): Promise<void> {
  const home = mkdtempSync(join(benchDirectory(), 'service-'));
  cpSync(bundlesDirectory(workload.home), bundlesDirectory(home), { recursive: true });
  await withService({ ...NO_RATE_LIMIT, VARLOOM_HOME: home }, ['serve', '--no-welcome'], work).finally(() =>
    rmSync(home, { recursive: true }),
  );
}
