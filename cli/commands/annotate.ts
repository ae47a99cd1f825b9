import {
  accessSync,
  constants as fileAccess,
  createReadStream,
  createWriteStream,
  mkdtempSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
} from 'node:fs';
import { constants, tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import type { Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { setFlagsFromString } from 'node:v8';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { ASSEMBLIES, type Assembly, otherAssembly } from '../../common/assembly.js';
import { varloomHome } from '../../common/paths.js';
import { messageOf, Problem } from '../../common/problem.js';
import { readSettings } from '../../common/settings.js';
import { freeBuffersPromptly } from '../../common/v8-flags.js';
import type { Warning } from '../../common/warning.js';
import { annotationSettings } from '../../genomics/annotation/settings.js';
import { planAndAnnotate } from '../../genomics/pipeline/annotate-file.js';
import { combineParts } from '../../genomics/pipeline/join/combine.js';
import { joinParts } from '../../genomics/pipeline/join/join-parts.js';
import { pipelineSettings, planSettings } from '../../genomics/pipeline/settings.js';
import type { RecordCounts, ShardResult } from '../../genomics/pipeline/types.js';
import { currentBundleDirectory } from '../../genomics/reference/library.js';

interface AnnotateOptions {
  output: string;
  assembly: Assembly;
  sv?: boolean;
  scores?: boolean;
  threads?: number;
}

interface Totals {
  counts: RecordCounts;
  warnings: Warning[];
}

const STANDARD_STREAM = '-';
const INDEX_EXTENSIONS = ['.tbi', '.csi'];

export function register(program: Command): void {
  program
    .command('annotate')
    .description('annotate a variant file, with no server')
    .argument('<input>', 'a VCF, CSV or TSV file, plain or gzipped; - for standard input')
    .option(
      '-o, --output <file>',
      'the VCF to write: bgzipped and indexed if it ends in .gz or .bgz',
      STANDARD_STREAM,
    )
    .addOption(new Option('--assembly <name>', "the input's assembly").choices(ASSEMBLIES).default('GRCh38'))
    .option('--sv', 'annotate structural variants as well as small ones')
    .option('--scores', 'add AlphaMissense, REVEL and SpliceAI, where installed')
    .option('--threads <count>', 'threads to use (default: one for each core)', threadCount)
    .action(annotate);
}

function threadCount(text: string): number {
  if (/^[1-9]\d{0,2}$/.test(text)) return Number(text);
  throw new InvalidArgumentError('Expected a whole number from 1 to 999.');
}

async function annotate(
  input: string,
  { output, assembly, sv = false, scores = false, threads }: AnnotateOptions,
): Promise<void> {
  // Every thread compiles the same code for itself, and these make that cost a tenth less of a short run.
  setFlagsFromString('--max-inlined-bytecode-size-cumulative=300');
  setFlagsFromString('--always-sparkplug');
  freeBuffersPromptly();
  const bundleDirectory = currentBundleDirectory(varloomHome(), assembly);
  if (bundleDirectory === null) {
    throw new Problem(
      'reference_not_installed',
      `No ${assembly} reference data is installed. Run "varloom data install --assembly ${assembly}".`,
    );
  }
  const target = outputFile(output);
  const compressed = target !== null && /\.b?gz$/i.test(output);
  const directory = scratchDirectory(target);
  const { plan, results } = await planAndAnnotate(
    {
      inputPath: await readableTwice(input, directory),
      directory,
      assembly,
      annotation: { bundleDirectory, smallVariants: true, structuralVariants: sv, scores },
      otherBundleDirectory: currentBundleDirectory(varloomHome(), otherAssembly(assembly)),
      ...planSettings(),
      pinnedTranscripts: readSettings(annotationSettings).VARLOOM_PINNED_TRANSCRIPTS,
      threads: threads ?? readSettings(pipelineSettings).VARLOOM_THREADS,
      compressed,
    },
    { onProgress: process.stderr.isTTY ? showProgress : undefined },
  );

  let totals: Totals;
  if (target === null) {
    totals = await writePlain(
      results,
      directory,
      output === STANDARD_STREAM ? process.stdout : createWriteStream(output),
    );
  } else if (compressed) {
    totals = publishIndexed(results, directory, target);
  } else {
    const draft = join(directory, 'variants.vcf');
    totals = await writePlain(results, directory, createWriteStream(draft));
    renameSync(draft, target);
  }
  report({ counts: totals.counts, warnings: [...plan.warnings, ...totals.warnings] }, plan.columnsUsed);
}

/** These may lead to a file that the shell has opened, which must be written to and not replaced. */
const OPEN_DESCRIPTOR = /^\/dev\/(stdout$|stderr$|fd\/)/;

/** The path to replace once the output is whole. Null for standard output, a pipe or a device. */
function outputFile(output: string): string | null {
  if (output === STANDARD_STREAM) return null;
  if (/\.bcf$/i.test(output))
    throw new Problem('invalid_request', 'The output is VCF. Name it .vcf or .vcf.gz.');
  const existing = statSync(output, { throwIfNoEntry: false });
  if (!existing) return resolve(output);
  if (existing.isDirectory())
    throw new Problem('invalid_request', `${output} is a folder. Name a file to write.`);
  return existing.isFile() && !OPEN_DESCRIPTOR.test(output) ? realpathSync(output) : null;
}

/** Beside the output, so that publishing is a rename. It is removed however the process ends, short of a kill. */
function scratchDirectory(target: string | null): string {
  const parent = target === null ? tmpdir() : dirname(target);
  let directory: string;
  try {
    directory = mkdtempSync(join(parent, '.varloom-'));
  } catch (error) {
    throw new Problem('invalid_request', `Cannot write in ${parent} (${messageOf(error)}).`);
  }
  process.on('exit', () => rmSync(directory, { recursive: true, force: true, maxRetries: 3 }));
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
    process.on(signal, () => process.exit(128 + constants.signals[signal]));
  }
  return directory;
}

/** An unsorted file is read again to sort it, so a pipe is copied to a file first. */
async function readableTwice(input: string, directory: string): Promise<string> {
  if (input !== STANDARD_STREAM) {
    try {
      accessSync(input, fileAccess.R_OK);
    } catch (error) {
      throw new Problem('not_found', `Cannot read ${input} (${messageOf(error)}).`);
    }
    const found = statSync(input);
    if (found.isFile()) return input;
    if (found.isDirectory())
      throw new Problem('invalid_request', `${input} is a folder. Name a variant file.`);
  }
  const copy = join(directory, 'piped-input');
  await pipeline(
    input === STANDARD_STREAM ? process.stdin : createReadStream(input),
    createWriteStream(copy),
  );
  return copy;
}

function publishIndexed(results: ShardResult[], directory: string, target: string): Totals {
  const { vcfFile, indexFile, ...totals } = joinParts({ results, directory }, {});
  for (const extension of INDEX_EXTENSIONS) rmSync(target + extension, { force: true });
  renameSync(join(directory, vcfFile), target);
  renameSync(join(directory, indexFile), target + indexFile.slice(vcfFile.length));
  return totals;
}

async function writePlain(results: ShardResult[], directory: string, destination: Writable): Promise<Totals> {
  const { header, parts, ...totals } = combineParts(results, directory);
  await pipeline(async function* () {
    yield header;
    for (const { path } of parts) {
      yield* createReadStream(path, { highWaterMark: 1 << 20 });
      rmSync(path);
    }
  }, destination);
  return totals;
}

function showProgress(fraction: number): void {
  process.stderr.write(`\r\x1b[K${fraction < 1 ? `annotating: ${Math.floor(100 * fraction)}%` : ''}`);
}

function report({ counts, warnings }: Totals, columnsUsed: Record<string, string> | null): void {
  const listed = (entries: Record<string, string | number>): string =>
    Object.entries(entries)
      .map(([name, value]) => `${name}: ${value}`)
      .join(', ');
  const withReasons = (text: string, reasons: Record<string, number>): string =>
    listed(reasons) ? `${text} (${listed(reasons)})` : text;
  if (columnsUsed) console.error(`columns used: ${listed(columnsUsed)}`);
  for (const { code, message, count, line } of warnings) {
    const particulars = { ...(count !== undefined && { count }), ...(line !== undefined && { line }) };
    console.error(`warning: ${withReasons(message, particulars)} [${code}]`);
  }
  console.error(
    `${counts.records} record${counts.records === 1 ? '' : 's'}: ${counts.annotated} annotated,`,
    `${withReasons(`${counts.passed_through} passed through`, counts.passed_through_reasons)},`,
    withReasons(`${counts.rejected} rejected`, counts.rejected_reasons),
  );
}
