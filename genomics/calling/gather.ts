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
  /** What `callStructural` wrote. */
  structural?: string;
}

/** Joins the shards' VCFs and the structural calls, in order, under one header that names the samples by their labels. */
export async function gatherShards(
  shardFiles: string[],
  output: string,
  options: GatherOptions,
): Promise<void> {
  const { bundle, structural } = options;
  const placeOf = (line: string): number => {
    const [chrom, pos] = line.split('\t', 2);
    return bundle.genome.contig(chrom)!.index * 2 ** 32 + Number(pos);
  };
  const waiting: { line: string; place: number }[] = [];
  for await (const line of structural ? lines(textFile(structural)) : [])
    if (!line.startsWith('#')) waiting.push({ line: `${line}\n`, place: placeOf(line) });
  waiting.reverse();
  const structuralBefore = (place: number): string => {
    let text = '';
    while (waiting.length > 0 && waiting.at(-1)!.place < place) text += waiting.pop()!.line;
    return text;
  };

  async function* text(): AsyncGenerator<string> {
    yield await gatheredHeader([shardFiles[0], ...(structural ? [structural] : [])], options);
    for (const [index, file] of shardFiles.entries()) {
      for await (const batch of lineBatches(textFile(file))) {
        yield batch
          .map((line) => (line.startsWith('#') ? '' : `${structuralBefore(placeOf(line))}${line}\n`))
          .join('');
      }
      options.onProgress?.((index + 1) / shardFiles.length);
    }
    yield structuralBefore(Infinity);
  }
  await pipeline(text(), createWriteStream(output), { signal: options.signal });
}

async function gatheredHeader(
  files: string[],
  { bundle, samples, recipe, programs }: GatherOptions,
): Promise<string> {
  const definitions = new Map<string, string>();
  for (const file of files) {
    for await (const line of lines(textFile(file))) {
      if (!line.startsWith('##')) break;
      const key = /^##(INFO|FORMAT|FILTER|ALT)=<ID=[^,>]+/.exec(line)?.[0];
      if (key && !definitions.has(key)) definitions.set(key, line);
    }
  }
  return [
    '##fileformat=VCFv4.2',
    `##source=Varloom ${recipe}`,
    `##reference=${bundle.assembly}`,
    ...contigLines(bundle.genome.contigs),
    ...definitions.values(),
    ...samples.flatMap(({ role, label }) => (role === null ? [] : [`##${role}_sample=${label}`])),
    ...programs.map(
      (run) =>
        `##varloom_program=${run.program} (${run.version ?? 'unknown version'}) ${run.arguments.join(' ')}`,
    ),
    [...FIXED_COLUMNS, 'FORMAT', ...samples.map(({ label }) => label)].join('\t'),
    '',
  ].join('\n');
}
