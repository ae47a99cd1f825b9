import { readFileSync } from 'node:fs';

/** What some work took. Linux only. */
export interface Usage {
  seconds: number;
  cpuSeconds: number;
  /** The highest resident size of any one process of each program. */
  peakMegabytes: Record<string, number>;
}

const TICKS_A_SECOND = 100;
const SAMPLE_EVERY_MS = 500;

/** Empty once the process has ended. */
function procFile(pid: number, name: string): string {
  try {
    return readFileSync(`/proc/${pid}/${name}`, 'utf8');
  } catch {
    return '';
  }
}

function withDescendants(pid: number): number[] {
  const children = procFile(pid, `task/${pid}/children`).split(' ').filter(Boolean).map(Number);
  return [pid, ...children.flatMap(withDescendants)];
}

/** Children that have ended are counted with their parents. */
function cpuSecondsOf(root: number): number {
  const ticks = withDescendants(root).flatMap((pid) =>
    procFile(pid, 'stat').split(') ').at(-1)!.split(' ').slice(11, 15),
  );
  return ticks.reduce((total, count) => total + Number(count), 0) / TICKS_A_SECOND;
}

/** Watches a process and all that it starts while `work` runs. */
export async function usageOf<Result>(root: number, work: () => Promise<Result>): Promise<[Usage, Result]> {
  const peakMegabytes: Usage['peakMegabytes'] = {};
  const sample = (): void => {
    for (const pid of withDescendants(root)) {
      const [, name, kilobytes] = /^Name:\s+(.*)[^]*VmHWM:\s+(\d+)/.exec(procFile(pid, 'status')) ?? [];
      if (name)
        peakMegabytes[name] = Math.max(peakMegabytes[name] ?? 0, Math.round(Number(kilobytes) / 1024));
    }
  };
  const sampler = setInterval(sample, SAMPLE_EVERY_MS);
  const [started, cpuBefore] = [performance.now(), cpuSecondsOf(root)];
  const result = await work().finally(() => clearInterval(sampler));
  sample();
  const seconds = (performance.now() - started) / 1000;
  return [{ seconds, cpuSeconds: cpuSecondsOf(root) - cpuBefore, peakMegabytes }, result];
}
