import { fork } from 'node:child_process';
import { once } from 'node:events';
import { type FileHandle, open } from 'node:fs/promises';
import { constants, setPriority } from 'node:os';
import { builtFile } from '../../../common/paths.js';
import { Problem } from '../../../common/problem.js';
import { Turns } from '../../../common/turns.js';
import type { Scratch } from '../../scratch.js';
import type { ExportRequest } from './content.js';
import type { ExportFailure, ExportOrder } from './process.js';

const HEAP_MEGABYTES = 512;

const turns = new Turns({ inAll: 4, perAccount: 2, waiting: 20, noun: 'exports' });

export interface Export {
  request: ExportRequest;
  /** The table and, for a VCF, the job's VCF. */
  paths: string[];
  account: string;
  signal: AbortSignal;
}

/**
 * Makes an export in a process of its own at the lowest priority, so that it takes neither the event loop, the I/O
 * threads nor the CPU from a page. The files are opened first, so deleting the job does not cut the download short.
 */
export function runExport(
  scratch: Scratch,
  { request, paths, account, signal }: Export,
  send: (content: AsyncIterable<Buffer>) => Promise<void>,
): Promise<void> {
  const run = async (directory: string): Promise<void> => {
    const files: FileHandle[] = [];
    try {
      for (const path of paths) files.push(await open(path));
      await runProcess({ request, scratch: directory }, files, signal, send);
    } finally {
      for (const file of files) await file.close();
    }
  };
  return turns.take(account, () => scratch.use(run), signal);
}

async function runProcess(
  order: ExportOrder,
  files: FileHandle[],
  signal: AbortSignal,
  send: (content: AsyncIterable<Buffer>) => Promise<void>,
): Promise<void> {
  const child = fork(builtFile('storage/variant-tables/exports/process.js'), {
    execArgv: [`--max-old-space-size=${HEAP_MEGABYTES}`],
    stdio: ['ignore', 'pipe', 'ignore', 'ipc', ...files.map(({ fd }) => fd)],
    signal,
    killSignal: 'SIGKILL',
  });
  let failure: ExportFailure = { fault: 'its process was ended' };
  child.on('message', (message: ExportFailure) => (failure = message));
  const closed = once(child, 'close');
  // It is awaited once the output has ended.
  closed.catch(() => {});
  async function* output(): AsyncGenerator<Buffer> {
    yield* child.stdout!;
    if ((await closed)[0] === 0) return;
    throw 'problem' in failure
      ? Problem.fromData(failure.problem)
      : new Error(`An export failed: ${failure.fault}`);
  }
  try {
    setPriority(child.pid!, constants.priority.PRIORITY_LOW);
    child.send(order);
    // A failure before the first byte can still be answered as a problem.
    const content = output();
    const first = await content.next();
    await send(
      (async function* () {
        if (!first.done) yield first.value;
        yield* content;
      })(),
    );
  } finally {
    child.kill('SIGKILL');
  }
}
