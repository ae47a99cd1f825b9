import { type ChildProcess, spawn } from 'node:child_process';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { asProblem, Problem } from '../../../common/problem.js';
import { findProgram } from '../../../common/programs.js';
import { programsMissingProblem } from '../programs.js';
import { killGroup, startWatched } from './groups.js';

/** A program's name and its arguments. No shell ever sees them. */
export type Command = readonly [program: string, ...args: string[]];

/** Code that stands between two programs of a pipe. */
export type Filter = (input: AsyncIterable<Buffer>) => AsyncIterable<Buffer | string>;

export type Stages = readonly [Command, ...(Command | Filter)[]];

export type Reader<Result> = (output: AsyncIterable<Buffer>) => Promise<Result>;

const STDERR_TAIL_CHARACTERS = 1500;

/** Unless it is told where to look, htslib asks a server at the EBI for a CRAM's reference. */
const OFFLINE = { REF_PATH: '/dev/null/%s', REF_CACHE: '' };

/**
 * Runs programs joined by pipes, and hands the last one's output to `read`. When any of them fails, or the
 * signal fires, all are killed. It returns or throws only once every one has ended.
 */
export async function runPipe<Result>(
  stages: Stages,
  read: Reader<Result>,
  { directory, signal }: { directory: string; signal?: AbortSignal },
): Promise<Result> {
  signal?.throwIfAborted();
  const pipe = new Pipe(directory);
  const stop = (): void => pipe.stop();
  signal?.addEventListener('abort', stop);
  let result: Result | undefined;
  try {
    result = await read(pipe.start(stages));
  } catch (error) {
    pipe.fail(error);
  }
  await pipe.ended();
  signal?.removeEventListener('abort', stop);
  signal?.throwIfAborted();
  pipe.throwIfFailed();
  return result as Result;
}

class Pipe {
  private readonly children: ChildProcess[] = [];
  private readonly endings: Promise<unknown>[] = [];
  private readonly failures: string[] = [];
  private readonly errors: unknown[] = [];
  private stopped = false;

  constructor(private readonly directory: string) {}

  start([first, ...rest]: Stages): AsyncIterable<Buffer> {
    let output = this.spawn(first, 'ignore').stdout!;
    let filtered = false;
    for (const stage of rest) {
      if (typeof stage === 'function') {
        output = Readable.from(stage(output), { objectMode: false });
        filtered = true;
        continue;
      }
      const child = this.spawn(stage, filtered ? 'pipe' : output);
      if (filtered) this.endings.push(pipeline(output, child.stdin!).catch((error) => this.fail(error)));
      // The two programs now share the pipe. Our end would keep it open after its reader has gone.
      else output.destroy();
      output = child.stdout!;
      filtered = false;
    }
    return output;
  }

  fail(error: unknown): void {
    this.errors.push(error);
    this.stop();
  }

  stop(): void {
    this.stopped = true;
    for (const { pid, exitCode, signalCode } of this.children) {
      if (pid !== undefined && exitCode === null && signalCode === null) killGroup(pid);
    }
  }

  async ended(): Promise<void> {
    await Promise.all(this.endings);
  }

  /** One program's failure often fails its neighbours too, so all are reported, in the pipe's order. */
  throwIfFailed(): void {
    const failures = this.failures.filter(Boolean).join('\n');
    if (failures !== '') throw asProblem(new Error(failures)) ?? new Problem('program_failed', failures);
    if (this.errors.length > 0) throw this.errors[0];
  }

  private spawn([program, ...args]: Command, input: 'ignore' | 'pipe' | Readable): ChildProcess {
    const path = findProgram(program);
    if (path === null) throw programsMissingProblem([program]);
    const child = startWatched(() =>
      spawn(path, args, {
        cwd: this.directory,
        env: { ...process.env, ...OFFLINE },
        detached: true,
        stdio: [input, 'pipe', 'pipe'],
      }),
    );
    const place = this.children.push(child) - 1;

    let stderr = '';
    child.stderr!.on('data', (chunk: Buffer) => (stderr = (stderr + chunk).slice(-STDERR_TAIL_CHARACTERS)));
    let failed = false;
    child.on('error', (error) => this.fail(error));
    child.on('exit', (code, signal) => {
      if (code === 0) return;
      failed = !(this.stopped && signal === 'SIGKILL');
      this.stop();
    });
    const stderrEnded = new Promise((resolve) => child.stderr!.on('close', resolve));
    const exited = new Promise((resolve) => child.on('exit', resolve).on('error', resolve));
    this.endings.push(
      Promise.all([stderrEnded, exited]).then(() => {
        if (failed) this.failures[place] = describeFailure(program, child, stderr.trim());
      }),
    );
    return child;
  }
}

function describeFailure(program: string, { exitCode, signalCode }: ChildProcess, stderr: string): string {
  if (signalCode === 'SIGPIPE') return `${program} lost the program that it wrote to.`;
  const how = signalCode === null ? `failed with exit code ${exitCode}` : `was ended by ${signalCode}`;
  const hint = signalCode === 'SIGKILL' ? ', perhaps for lack of memory' : '';
  return `${program} ${how}${hint}.${stderr === '' ? '' : ` Its last messages:\n${stderr}`}`;
}
