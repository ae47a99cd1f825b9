import { execFileSync } from 'node:child_process';
import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { END_OF_FILE } from '../../genomics/formats/bgzf/block.js';
import { bgzfBlocks } from '../../genomics/formats/bgzf/writer.js';
import { annotateShard } from '../../genomics/pipeline/annotate-shard.js';
import { joinShards } from '../../genomics/pipeline/join.js';
import { planVariantFile } from '../../genomics/pipeline/plan.js';
import { temporaryDirectory } from '../support/temporary.js';

/** A VCF from records written `CHROM POS REF ALT [INFO [FORMAT samples…]]`. */
export function vcfText(records, { meta = [], samples = [] } = {}) {
  const columns = [
    '#CHROM POS ID REF ALT QUAL FILTER INFO'.split(' '),
    samples.length ? ['FORMAT', ...samples] : [],
  ];
  const lines = records.map((record) => {
    const [chrom, pos, ref, alt, info = '.', ...genotypes] = record.split(' ');
    return [chrom, pos, '.', ref, alt, '.', '.', info, ...genotypes].join('\t');
  });
  return ['##fileformat=VCFv4.2', ...meta, columns.flat().join('\t'), ...lines, ''].join('\n');
}

export function bgzip(text) {
  return Buffer.concat([bgzfBlocks(Buffer.from(text)), END_OF_FILE]);
}

export function fileOf(content, name = 'input') {
  const path = join(temporaryDirectory(), name);
  writeFileSync(path, content);
  return path;
}

export function annotationOf(bundle, more = {}) {
  return {
    bundleDirectory: bundle.directory,
    smallVariants: true,
    structuralVariants: false,
    scores: false,
    ...more,
  };
}

function carried(files, from, to = temporaryDirectory()) {
  for (const file of files) copyFileSync(join(from, file), join(to, file));
  return to;
}

/** Runs the steps as separate machines would: each in a folder that has only the files it names. */
export async function runSteps(
  content,
  { assembly = 'GRCh38', annotation = null, rows = false, ...options } = {},
) {
  const planned = temporaryDirectory();
  const plan = await planVariantFile(content.path ?? fileOf(content), planned, {
    assembly,
    annotation,
    ...options,
  });
  const joining = temporaryDirectory();
  const results = await Promise.all(
    plan.shards.map(async (shard) => {
      const directory = carried(shard.files, planned);
      const result = await annotateShard(shard, directory, { assembly, annotation, rows });
      carried(result.files, directory, joining);
      return result;
    }),
  );
  const joined = await joinShards(results, joining);
  const path = join(joining, joined.vcfFile);
  const warnings = [...plan.warnings, ...joined.warnings];
  return {
    ...joined,
    ...readVcf(path),
    plan,
    results,
    path,
    warnings,
    codes: warnings.map(({ code }) => code),
  };
}

export function readVcf(path) {
  const text = gunzipSync(readFileSync(path)).toString();
  const lines = text.split('\n').slice(0, -1);
  const records = lines.filter((line) => !line.startsWith('#'));
  return {
    text,
    header: lines.filter((line) => line.startsWith('#')),
    records,
    infos: records.map((line) => line.split('\t')[7]),
  };
}

export function problemOf(promise) {
  return promise.then(
    () => null,
    (error) => error.data ?? Promise.reject(error),
  );
}

export function linesOf(program, ...args) {
  const output = execFileSync(program, args, { encoding: 'utf8', maxBuffer: 2 ** 28, stdio: 'pipe' });
  return output.split('\n').slice(0, -1);
}
