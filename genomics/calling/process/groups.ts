import { type ChildProcess, spawn } from 'node:child_process';
import type { Socket } from 'node:net';
import { builtFile } from '../../../common/paths.js';

const WATCHDOG_IDLE_MS = 2000;

const running = new Set<number>();
let watchdog: ChildProcess | null = null;
let idleTimer: NodeJS.Timeout | undefined;

/** Ends a program and whatever it started. */
export function killGroup(group: number): void {
  try {
    process.kill(-group, 'SIGKILL');
  } catch {
    // It has ended already.
  }
}

/** Starts a child that leads a process group, and sees to it that the group does not outlive this process. */
export function startWatched(start: () => ChildProcess): ChildProcess {
  // The watchdog comes first: this process could be killed in the time that it takes to start one.
  watchdog ??= startWatchdog();
  stopWatchdogWhenIdle();
  const child = start();
  const group = child.pid;
  if (group === undefined) return child;
  watchdog.stdin?.write(`+${group}\n`);
  clearTimeout(idleTimer);
  running.add(group);
  child.once('exit', () => {
    killGroup(group);
    running.delete(group);
    watchdog?.stdin?.write(`-${group}\n`);
    stopWatchdogWhenIdle();
  });
  return child;
}

function stopWatchdogWhenIdle(): void {
  clearTimeout(idleTimer);
  if (running.size === 0) idleTimer = setTimeout(stopWatchdog, WATCHDOG_IDLE_MS).unref();
}

function startWatchdog(): ChildProcess {
  const child = spawn(process.execPath, [builtFile('genomics/calling/process/watchdog.js')], {
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  const forget = (): void => {
    if (watchdog === child) watchdog = null;
  };
  child.on('error', forget).on('exit', forget).unref();
  (child.stdin as Socket).on('error', forget).unref();
  for (const group of running) child.stdin.write(`+${group}\n`);
  return child;
}

function stopWatchdog(): void {
  watchdog?.stdin?.end();
  watchdog = null;
}
