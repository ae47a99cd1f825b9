import { createHash } from 'node:crypto';
import { createWriteStream, existsSync } from 'node:fs';
import { mkdir, mkdtemp, rename, rm, rmdir } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { pipeline } from 'node:stream/promises';
import type { Command } from 'commander';
import type { JobView } from '../../api/jobs/schemas.js';
import type { VarloomClient } from '../../client/client.js';
import { invalidField, Problem } from '../../common/problem.js';
import { ProgressBar } from './progress-bar.js';
import { type ServerOptions, withClient, withServerOptions } from './server.js';

type ListedFile = JobView['files'][number];

function chosenFiles(job: JobView, names: string[]): ListedFile[] {
  const has = `The job is ${job.status} and has: ${job.files.map(({ name }) => name).join(', ') || 'no file'}.`;
  const results = job.files.filter(({ kind }) => kind !== 'original');
  if (names.length === 0 && results.length === 0)
    throw new Problem('not_found', `There are no results. ${has}`);
  if (names.length === 0) return results;
  return names.map((name) => {
    const file = job.files.find((listed) => listed.name === name);
    if (file === undefined) throw new Problem('not_found', `There is no file named ${name}. ${has}`);
    return file;
  });
}

/** It tries to write, since permissions do not show a read-only disk, and a recursive `mkdir` there may never end. */
async function requireWritable(folder: string): Promise<void> {
  let nearest = resolve(folder);
  while (!existsSync(nearest)) nearest = dirname(nearest);
  await mkdtemp(join(nearest, '.varloom-')).then(rmdir, ({ code }: NodeJS.ErrnoException) => {
    throw invalidField('--output', `nothing can be written in ${nearest} (${code}). Name another folder.`);
  });
}

/** The file gets its name only once its checksum is right. */
async function save(client: VarloomClient, jobId: string, file: ListedFile, path: string): Promise<void> {
  const bar = new ProgressBar();
  const hash = createHash('sha256');
  async function* measured(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
    let received = 0;
    for await (const chunk of chunks) {
      hash.update(chunk);
      bar.show(file.name, (received += chunk.length) / file.bytes);
      yield chunk;
    }
  }
  const partial = `${path}.partial`;
  try {
    const { body } = await client.jobs.file(jobId, file.name);
    await bar.during(pipeline(measured(body!), createWriteStream(partial)));
    if (hash.digest('hex') !== file.sha256)
      throw new Problem('download_failed', `${file.name} arrived damaged. Try again.`);
    await rename(partial, path);
  } finally {
    await rm(partial, { force: true });
  }
}

export function registerDownload(program: Command): void {
  withServerOptions(program.command('download'))
    .description("save a job's results, or the files named, and print their paths")
    .argument('<job>')
    .argument('[names...]')
    .option('-o, --output <folder>', 'where to save them', '.')
    .action((jobId: string, names: string[], options: ServerOptions & { output: string }) =>
      withClient(options, async (client) => {
        await requireWritable(options.output);
        const files = chosenFiles(await client.jobs.get(jobId), names);
        await mkdir(options.output, { recursive: true });
        for (const file of files) {
          const path = join(options.output, basename(file.name));
          // Every job's results have the same names.
          if (existsSync(path)) console.error(`warning: replacing ${path}`);
          await save(client, jobId, file, path);
          console.log(path);
        }
      }),
    );
}
