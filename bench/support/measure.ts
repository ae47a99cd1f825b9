import { spawn } from 'node:child_process';
import { mkdirSync, readFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { PACKAGE_ROOT } from '../../common/paths.js';

export const VARLOOM_COMMAND = [process.execPath, join(PACKAGE_ROOT, 'bin/varloom.js')];

export interface Measurement {
  seconds: number;
  /** The highest resident size of the process itself, without its children. Linux only. */
  peakMegabytes: number;
}

/** Generated workloads are kept here between runs. */
export function benchDirectory(...path: string[]): string {
  const directory = join(process.env.VARLOOM_BENCH_DIR || join(tmpdir(), 'varloom-bench'), ...path);
  mkdirSync(directory, { recursive: true });
  return directory;
}

/** A file of the public truth sets. */
export function truthData(...path: string[]): string {
  return resolve(process.env.VARLOOM_TEST_DATA || join(PACKAGE_ROOT, '../shared/data'), ...path);
}

export function peakMegabytesOf(pid: number): number {
  try {
    return Number(/VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1] ?? 0) / 1024;
  } catch {
    return 0;
  }
}

/** Runs a command to its end, discarding its output, and fails if it does. */
export function measure([program, ...args]: string[], env: NodeJS.ProcessEnv = {}): Promise<Measurement> {
  return new Promise((done, fail) => {
    const started = performance.now();
    const child = spawn(program, args, {
      env: { ...process.env, ...env },
      stdio: ['ignore', 'ignore', 'pipe'],
    });
    let stderr = '';
    let peakMegabytes = 0;
    const sampler = setInterval(
      () => (peakMegabytes = Math.max(peakMegabytes, peakMegabytesOf(child.pid!))),
      25,
    );
    child.stderr.on('data', (chunk: Buffer) => (stderr = (stderr + chunk.toString()).slice(-2000)));
    child.on('error', fail);
    child.on('close', (code) => {
      clearInterval(sampler);
      if (code === 0) done({ seconds: (performance.now() - started) / 1000, peakMegabytes });
      else fail(new Error(`${program} ${args.join(' ')} exited with ${code}:\n${stderr}`));
    });
  });
}

export function percentile(values: number[], share: number): number {
  const sorted = values.toSorted((a, b) => a - b);
  return sorted[Math.min(sorted.length - 1, Math.floor(share * sorted.length))];
}

const SIDE_BY_SIDE_ROUNDS = 21;

/** The two take turns, so that the machine's other work falls on both alike. */
export async function sideBySide(
  labels: [string, string],
  asks: (() => Promise<unknown>)[],
): Promise<Record<string, number>> {
  const times: number[][] = [[], []];
  for (let round = 0; round < SIDE_BY_SIDE_ROUNDS; round++) {
    for (const [side, ask] of asks.entries()) {
      const started = performance.now();
      await ask();
      times[side].push(performance.now() - started);
    }
  }
  const [first, second] = times.map((some) => percentile(some, 0.5));
  return {
    [labels[0]]: +first.toFixed(1),
    [labels[1]]: +second.toFixed(1),
    ratio: +(second / first).toFixed(2),
  };
}

const TICKS_PER_SECOND = 100;

/** Of a process, and of its children that have ended. Linux only. */
export function cpuSecondsOf(pid: number): { own: number; children: number } {
  const ticks = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1].split(' ').map(Number);
  const seconds = (user: number): number => (ticks[user] + ticks[user + 1]) / TICKS_PER_SECOND;
  return { own: seconds(11), children: seconds(13) };
}
