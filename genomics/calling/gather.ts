import { createWriteStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import type { WorkOptions } from '../../common/work.js';
import { lineBatches, lines, textFile } from '../formats/text/lines.js';
import { FIXED_COLUMNS } from '../formats/vcf/header.js';
import type { Bundle } from '../reference/bundle.js';
import type { Sample } from './assay.js';
import { contigLines } from './calls/call.js';
import type { ProgramRun } from './process/workspace.js';

export interface GatherOptions extends WorkOptions {
  bundle: Bundle;
  samples: Sample[];
  recipe: string;
  programs: ProgramRun[];
}

/** Joins the shards' VCFs, in order, under one header that names the samples by their labels. */
export async function gatherShards(
  shardFiles: string[],
  output: string,
  options: GatherOptions,
): Promise<void> {
  async function* text(): AsyncGenerator<string> {
    yield await gatheredHeader(shardFiles[0], options);
    for (const [index, file] of shardFiles.entries()) {
      for await (const batch of lineBatches(textFile(file))) {
        yield batch.map((line) => (line.startsWith('#') ? '' : `${line}\n`)).join('');
      }
      options.onProgress?.((index + 1) / shardFiles.length);
    }
  }
  await pipeline(text(), createWriteStream(output), { signal: options.signal });
}

async function gatheredHeader(
  firstShard: string,
  { bundle, samples, recipe, programs }: GatherOptions,
): Promise<string> {
  const definitions: string[] = [];
  for await (const line of lines(textFile(firstShard))) {
    if (!line.startsWith('##')) break;
    if (/^##(INFO|FORMAT|FILTER|ALT)=/.test(line)) definitions.push(line);
  }
  return [
    '##fileformat=VCFv4.2',
    `##source=Varloom ${recipe}`,
    `##reference=${bundle.assembly}`,
    ...contigLines(bundle.genome.contigs),
    ...definitions,
    ...samples.flatMap(({ role, label }) => (role === null ? [] : [`##${role}_sample=${label}`])),
    ...programs.map(
      (run) =>
        `##varloom_program=${run.program} (${run.version ?? 'unknown version'}) ${run.arguments.join(' ')}`,
    ),
    [...FIXED_COLUMNS, 'FORMAT', ...samples.map(({ label }) => label)].join('\t'),
    '',
  ].join('\n');
}
