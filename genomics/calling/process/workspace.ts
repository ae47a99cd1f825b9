import { writeFile } from 'node:fs/promises';
import { basename, isAbsolute, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { versionOf } from '../programs.js';
import { type Command, type Reader, runPipe, type Stages } from './pipe.js';

/** One use of a program, as results record it. */
export interface ProgramRun {
  program: string;
  /** Null where the program would not say. */
  version: string | null;
  arguments: string[];
}

/** A scratch folder in which programs run. It keeps a record of them. */
export class Workspace {
  readonly programs: ProgramRun[] = [];

  constructor(
    readonly directory: string,
    readonly signal?: AbortSignal,
  ) {}

  path(name: string): string {
    return join(this.directory, name);
  }

  /** Writes a file of lines, and gives its name back for use as an argument. */
  async write(name: string, lines: string[]): Promise<string> {
    await writeFile(this.path(name), lines.map((line) => `${line}\n`).join(''));
    return name;
  }

  /** Runs programs joined by pipes, and gives what the last one printed. */
  run(...stages: Stages): Promise<string> {
    return this.read(stages, text);
  }

  /** The same for output that is too large to hold. */
  async read<Result>(stages: Stages, reader: Reader<Result>): Promise<Result> {
    const result = await runPipe(stages, reader, this);
    for (const stage of stages) if (typeof stage !== 'function') this.programs.push(await describeRun(stage));
    return result;
  }
}

export function distinctRuns(runs: ProgramRun[]): ProgramRun[] {
  return [...new Map(runs.map((run) => [JSON.stringify(run), run])).values()];
}

async function describeRun([program, ...args]: Command): Promise<ProgramRun> {
  // Folders differ from machine to machine, and are the operator's business.
  const shown = args.map((argument) => (isAbsolute(argument) ? basename(argument) : argument));
  return { program, version: await versionOf(program), arguments: shown };
}
