import { spawn, type SpawnOptions } from 'node:child_process';
import { closeSync, existsSync, openSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { Problem } from '../../common/problem.js';
import { startTimeOf } from '../../common/processes.js';
import { freePorts, sparePort } from './ports.js';

const START_WITHIN_MS = 180_000;
const STOP_WITHIN_MS = 30_000;
const PORTS_FREE_WITHIN_MS = 10_000;
const POLL_MS = 50;

interface ProcessRecord {
  format: 1;
  pid: number;
  startTime: string | null;
  ports: number[];
}

export interface Launch {
  command: string[];
  options?: SpawnOptions;
  /** Descriptors to hand on, from 3. */
  descriptors?: number[];
}

/**
 * A server that belongs to a home and not to a process. It is recorded on disk, so that another command can use it,
 * and the next start can take it over after `kill -9`. The caller holds the home's lock.
 */
export class ServerProcess {
  private readonly recordFile: string;
  private readonly logFile: string;

  constructor(
    private readonly name: string,
    directory: string,
    private readonly readyLine: RegExp,
  ) {
    this.recordFile = `${directory}/${name}.json`;
    this.logFile = `${directory}/${name}.log`;
  }

  get running(): boolean {
    const record = this.record();
    return record?.startTime != null && startTimeOf(record.pid) === record.startTime;
  }

  /** Gives its ports, which stay the same from start to start where they can. */
  async ensure(portCount: number, prepare: (ports: number[]) => Promise<Launch>): Promise<number[]> {
    for (let attempt = 1; attempt <= 5; attempt++) {
      if (!this.running) {
        const ports = await this.choosePorts(portCount);
        this.launch(await prepare(ports), ports);
      }
      if (await this.becomesReady()) return this.record()!.ports;
      // Its port was taken meanwhile, or children of a killed server have yet to notice.
      await sleep(attempt * 400);
    }
    const lastLines = readFileSync(this.logFile, 'utf8').trim().split('\n').slice(-8).join('\n');
    throw new Problem(
      'unavailable',
      `The private ${this.name} did not start. ${this.logFile} ends:\n${lastLines}`,
    );
  }

  /** For PostgreSQL, SIGINT is the fast shutdown, which does not wait for clients. */
  async stop(firstSignal: NodeJS.Signals = 'SIGINT'): Promise<void> {
    for (const signal of [firstSignal, 'SIGKILL']) {
      if (this.running) process.kill(this.record()!.pid, signal);
      for (const deadline = Date.now() + STOP_WITHIN_MS; this.running && Date.now() < deadline;)
        await sleep(POLL_MS);
    }
  }

  /** Others hold the old addresses, and a killed server lets go of its ports only a moment later. */
  private async choosePorts(count: number): Promise<number[]> {
    const earlier = this.record()?.ports;
    if (earlier === undefined) return freePorts(Array.from({ length: count }, sparePort));
    for (const deadline = Date.now() + PORTS_FREE_WITHIN_MS; ; await sleep(POLL_MS)) {
      const ports = await freePorts(earlier);
      if (String(ports) === String(earlier) || Date.now() > deadline) return ports;
    }
  }

  private launch({ command: [program, ...args], options, descriptors = [] }: Launch, ports: number[]): void {
    if (existsSync(this.logFile)) renameSync(this.logFile, `${this.logFile}.1`);
    const log = openSync(this.logFile, 'a', 0o600);
    // In a group of its own, so that Ctrl-C reaches it only after the worker has drained.
    const child = spawn(program, args, {
      ...options,
      detached: true,
      stdio: ['ignore', log, log, ...descriptors],
    });
    child.on('error', (error) => writeFileSync(this.logFile, error.message)).unref();
    for (const descriptor of [log, ...descriptors]) closeSync(descriptor);
    const pid = child.pid ?? 0;
    const record: ProcessRecord = { format: 1, pid, startTime: startTimeOf(pid), ports };
    writeFileSync(`${this.recordFile}.new`, JSON.stringify(record));
    renameSync(`${this.recordFile}.new`, this.recordFile);
  }

  /** Judged by its own log, since whatever answers on its port may be another home's server. */
  private async becomesReady(): Promise<boolean> {
    for (
      const deadline = Date.now() + START_WITHIN_MS;
      this.running && Date.now() < deadline;
      await sleep(POLL_MS)
    ) {
      if (this.readyLine.test(readFileSync(this.logFile, 'utf8'))) return true;
    }
    await this.stop();
    return false;
  }

  private record(): ProcessRecord | null {
    return existsSync(this.recordFile) ? JSON.parse(readFileSync(this.recordFile, 'utf8')) : null;
  }
}
