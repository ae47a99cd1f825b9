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

/** Sees to it that a child that leads a process group does not outlive this process. */
export function watchGroup(child: ChildProcess): void {
  const group = child.pid;
  if (group === undefined) return;
  clearTimeout(idleTimer);
  (watchdog ??= startWatchdog()).stdin?.write(`+${group}\n`);
  running.add(group);
  child.once('exit', () => {
    killGroup(group);
    running.delete(group);
    watchdog?.stdin?.write(`-${group}\n`);
    if (running.size === 0) idleTimer = setTimeout(stopWatchdog, WATCHDOG_IDLE_MS).unref();
  });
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
