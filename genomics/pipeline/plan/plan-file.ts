import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { Problem } from '../../../common/problem.js';
import type { Warning } from '../../../common/warning.js';
import type { WorkOptions } from '../../../common/work.js';
import { lastRefBase } from '../../formats/vcf/alleles.js';
import { NEWLINE } from '../../formats/vcf/bytes.js';
import { headerWarnings } from '../../formats/vcf/header-check.js';
import type { VcfHeader } from '../../formats/vcf/header.js';
import { sampleRoles } from '../../formats/vcf/sample-roles.js';
import { VcfRecord } from '../../formats/vcf/record.js';
import type { Bundle } from '../../reference/bundle.js';
import { transcriptsLayer } from '../../reference/layers/transcripts/index.js';
import { cachedBundle } from '../bundle-cache.js';
import { HEADER_FILE } from '../shard-file.js';
import type { FileLimits, PlanRequest, Shard, VariantFilePlan } from '../types.js';
import {
  checkContigLengths,
  mitochondrionWarnings,
  RefCheck,
  unconfirmedAssemblyWarnings,
} from './assembly-check.js';
import { CodonGuard } from './codon-guard.js';
import { inflatedChunks, recogniseInput, scanVcf, type VariantInput } from './input.js';
import { RecordSorter } from './record-sorter.js';
import { ShardCutter } from './shard-cutter.js';
import { Survey } from './survey.js';

export interface PlanTask extends PlanRequest {
  inputPath: string;
  directory: string;
  limits: FileLimits;
  sizing?: ShardSizing;
}

export interface ShardSizing {
  shardsWanted: number;
  smallestBytes: number;
}

export interface PlanWork extends WorkOptions {
  /** Sees each shard once it is written. */
  onShard?: (shard: Shard) => void;
  /** Says that the shards so far are void, and that they will start again from the first. */
  onUnsorted?: () => void;
}

type VcfPlan = Omit<VariantFilePlan, 'format' | 'columnsUsed'>;

const MEBIBYTE = 2 ** 20;
/** Enough shards to keep several machines evenly busy, each large enough to be worth its trip. */
const SIZING_FOR_MACHINES: ShardSizing = { shardsWanted: 24, smallestBytes: 2 * MEBIBYTE };
const LARGEST_CHOSEN_BYTES = 32 * MEBIBYTE;

/** `planVariantFile` on the calling thread. */
export async function planFile(task: PlanTask, work: PlanWork): Promise<VariantFilePlan> {
  const input = await recogniseInput(task.inputPath, task.limits);
  if (input.kind === 'table') return planTable(input, task, work);
  return { format: 'vcf', columnsUsed: null, ...(await new VcfPlanner(input, task, work).plan()) };
}

async function planTable(input: VariantInput, task: PlanTask, work: PlanWork): Promise<VariantFilePlan> {
  const { convertTable } = await import('../../formats/table/convert.js');
  const bundleDirectory = task.annotation?.bundleDirectory ?? task.bundleDirectory;
  const path = join(task.directory, 'table.vcf');
  async function* bytes(): AsyncGenerator<Buffer> {
    for await (const { text, progress } of inflatedChunks(input)) {
      work.onProgress?.(progress / 2);
      yield text;
    }
  }
  try {
    const table = await convertTable(bytes(), path, {
      assembly: task.assembly,
      bundle: bundleDirectory ? cachedBundle(bundleDirectory) : null,
      requireVariants: task.annotation !== null,
      signal: work.signal,
    });
    const converted = await recogniseInput(path, task.limits);
    const onProgress = (fraction: number): void => work.onProgress?.((1 + fraction) / 2);
    // What is said of the converted file's lines would mean nothing to the table's sender.
    const plan = await new VcfPlanner(converted, task, { ...work, onProgress }, table.assembly_is_known)
      .plan()
      .catch((error: unknown) => {
        throw error instanceof Problem ? Problem.fromData({ ...error.data, line: undefined }) : error;
      });
    const warnings = [...table.warnings, ...plan.warnings.filter(({ line }) => line === undefined)];
    return { ...plan, format: 'table', columnsUsed: table.columns_used, warnings };
  } finally {
    rmSync(path, { force: true });
  }
}

/** Checks and cuts a VCF in one pass. Only a file that proves unsorted is read again. */
class VcfPlanner {
  private readonly bundle: Bundle | null;
  private readonly survey: Survey;
  private readonly warnings: Warning[] = [];
  private header!: VcfHeader;
  private progress = 0;

  constructor(
    private readonly input: VariantInput,
    private readonly task: PlanTask,
    private readonly work: PlanWork,
    private readonly assemblyIsKnown = false,
  ) {
    this.bundle = task.annotation && cachedBundle(task.annotation.bundleDirectory);
    this.survey = new Survey(task.limits.maxContigs);
  }

  async plan(): Promise<VcfPlan> {
    const { survey, warnings } = this;
    let cutter = await this.checkAndCut();
    if (survey.unsortedLine !== null) {
      const message = `The file is not sorted (line ${survey.unsortedLine} is the first out of order), so its records were sorted.`;
      warnings.push({ code: 'unsorted_input', message, line: survey.unsortedLine });
      this.work.onUnsorted?.();
      cutter.discard();
      cutter = await this.sortAndCut();
    }
    cutter.finish();
    if (cutter.forcedCuts > 0) {
      const message =
        'Records lie so densely that some codons were split between shards. Their joint effects are not flagged.';
      warnings.push({ code: 'codon_split', message, count: cutter.forcedCuts });
    }
    if (survey.records === 0)
      warnings.push({ code: 'no_records', message: 'The file has a header but no records.' });
    const { samples } = this.header;
    return {
      samples,
      roles: sampleRoles(this.header),
      records: survey.records,
      shards: cutter.shards,
      warnings,
    };
  }

  private async checkAndCut(): Promise<ShardCutter> {
    const { bundle, survey, task, warnings } = this;
    const other = bundle && task.otherBundleDirectory ? cachedBundle(task.otherBundleDirectory) : null;
    const refCheck = bundle && new RefCheck(task.assembly, bundle.genome, other?.genome ?? null);
    let cutter!: ShardCutter;
    const lineWarnings = await scanVcf(this.input, {
      chunk: (chunk) => {
        cutter ??= this.newCutter('input', chunk.text.length / chunk.progress);
        if (survey.unsortedLine === null) cutter.addChunk(chunk);
        this.report(survey.unsortedLine === null ? chunk.progress : chunk.progress / 4);
      },
      header: (header, lineNumbers) => {
        this.header = header;
        warnings.push(
          ...checkContigLengths(header, lineNumbers, task.assembly),
          ...headerWarnings(header, lineNumbers),
        );
        writeFileSync(join(task.directory, HEADER_FILE), header.toString());
      },
      record: (record, line, offset) => {
        survey.add(record, line);
        refCheck?.add(record, line);
        if (survey.unsortedLine === null)
          cutter.addRecord(record.chrom, record.pos, lastRefBase(record), offset);
      },
    });
    if (bundle) {
      survey.requireContigIn(bundle);
      warnings.push(...mitochondrionWarnings(this.header, task.assembly, survey.contigs));
    }
    const doubts = refCheck?.finish() ?? [];
    if (doubts.length === 0 && !refCheck?.confirmsAssembly) {
      // A file that is only stored has no results that its assembly could make wrong.
      const annotated =
        bundle && !bundle.synthetic && !this.assemblyIsKnown ? survey.contigs : new Set<string>();
      doubts.push(...unconfirmedAssemblyWarnings(this.header, task.assembly, annotated));
    }
    warnings.unshift(...doubts);
    warnings.push(...lineWarnings, ...survey.fieldWarnings());
    return cutter;
  }

  private async sortAndCut(): Promise<ShardCutter> {
    const sorter = new RecordSorter(
      join(this.task.directory, 'sorting.runs'),
      this.survey.contigRanks(this.header),
    );
    try {
      let textBytes = 0;
      await scanVcf(this.input, {
        chunk: ({ text, progress }) => {
          textBytes += text.length;
          this.report((1 + 2 * progress) / 4);
        },
        record: (record) => sorter.add(record),
      });
      return await this.cutSorted(sorter, textBytes);
    } finally {
      sorter.close();
    }
  }

  private async cutSorted(sorter: RecordSorter, textBytes: number): Promise<ShardCutter> {
    const cutter = this.newCutter('sorted', textBytes);
    const record = new VcfRecord(this.header);
    let offset = 0;
    for (const text of sorter.merge()) {
      cutter.addChunk({ text, blocks: null });
      for (let start = 0; start < text.length; start = record.end + 1) {
        record.read(text, start, text.indexOf(NEWLINE, start));
        cutter.addRecord(record.chrom, record.pos, lastRefBase(record), offset + start);
      }
      offset += text.length;
      this.report((3 + offset / textBytes) / 4);
      // Lets the caller hand out the shards that are ready.
      await setImmediate();
    }
    return cutter;
  }

  private newCutter(prefix: string, textBytes: number): ShardCutter {
    const { bundle, task } = this;
    const { shardsWanted, smallestBytes } = task.sizing ?? SIZING_FOR_MACHINES;
    const transcripts = task.annotation?.smallVariants ? bundle?.layer(transcriptsLayer) : null;
    return new ShardCutter({
      directory: task.directory,
      prefix,
      shardBytes:
        task.shardBytes ?? Math.min(Math.max(textBytes / shardsWanted, smallestBytes), LARGEST_CHOSEN_BYTES),
      guard: bundle && transcripts ? new CodonGuard(bundle.genome, transcripts) : null,
      onShard: this.work.onShard,
    });
  }

  private report(fraction: number): void {
    this.work.signal?.throwIfAborted();
    this.work.onProgress?.((this.progress = Math.max(this.progress, Math.min(fraction, 1))));
  }
}
