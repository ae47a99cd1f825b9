import { readFileSync } from 'node:fs';
import { join, parse } from 'node:path';
import type { WorkOptions } from '../../../common/work.js';
import { VcfHeader } from '../../formats/vcf/header.js';
import { writePartSummary } from '../part-summary.js';
import { HEADER_FILE, readShardFile, tablePartFile } from '../shard-file.js';
import type { Shard, ShardRequest, ShardResult } from '../types.js';
import { type Engines, loadEngines } from './engines.js';
import { type OutputHeader, outputHeader } from './output-header.js';
import { PartFile } from './part-file.js';
import { ShardLines } from './shard-lines.js';
import { ShardLoop } from './shard-loop.js';

export interface ShardTask extends ShardRequest {
  shard: Shard;
  directory: string;
  pinnedTranscripts: string[];
  /** False gives plain text, and no index. */
  compressed: boolean;
}

const RECORDS_PER_REPORT = 1024;

let lastHeaders:
  { text: string; engines: Engines | null; header: VcfHeader; output: OutputHeader } | undefined;

/** A thread's next shard is mostly of the same file, whose header may list thousands of contigs. */
function headersOf(text: string, engines: Engines | null): { header: VcfHeader; output: OutputHeader } {
  if (lastHeaders?.text !== text || lastHeaders.engines !== engines) {
    const header = VcfHeader.parse(text);
    const output = outputHeader(header, engines?.headerLines ?? [], engines?.bundle ?? null);
    lastHeaders = { text, engines, header, output };
  }
  return lastHeaders;
}

/** `annotateShard` on the calling thread. */
export async function annotatePart(task: ShardTask, work: WorkOptions): Promise<ShardResult> {
  const { shard, directory, assembly } = task;

  const engines = task.annotation && (await loadEngines(task.annotation, task.pinnedTranscripts));
  const { header, output } = headersOf(readFileSync(join(directory, HEADER_FILE), 'utf8'), engines);
  const trackColumns = engines?.small?.annotator.trackColumns;
  const rowModule = task.rows ? await import('../../rows/row-writer.js') : null;
  const table = { path: join(directory, tablePartFile(shard.index)), firstRecord: shard.firstRecord };
  const rows = rowModule && new rowModule.RowWriter({ ...table, header, assembly, trackColumns });
  const lines = new ShardLines(readShardFile(join(directory, shard.files[0])));
  if (lines.count !== shard.records)
    throw new Error(`${shard.files[0]} has ${lines.count} records, not ${shard.records}.`);

  const { name } = parse(shard.files[0]);
  const files = [`${name}.part`, `${name}.summary.json`];
  const part = new PartFile(join(directory, files[0]), task.compressed);
  try {
    const loop = new ShardLoop({ assembly, header, output, engines, rows, lines, part });
    for (let first = 0; first < lines.count; first += RECORDS_PER_REPORT) {
      work.signal?.throwIfAborted();
      work.onProgress?.(first / lines.count);
      loop.annotate(first, Math.min(first + RECORDS_PER_REPORT, lines.count));
    }
    const written = rows?.close();
    const summary = loop.finish();
    summary.warnings.push(...(written?.warnings ?? []));
    writePartSummary(join(directory, files[1]), {
      ...summary,
      header: shard.index === 0 ? output.header.toString() : null,
    });
    return { index: shard.index, files, rows: written?.rows ?? 0 };
  } finally {
    part.close();
  }
}
