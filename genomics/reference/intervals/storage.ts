import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { ByteWriter } from '../../formats/byte-writer.js';
import type { Contig, Span } from '../genome.js';
import { readStoredJson } from '../json-file.js';
import type { BuildContext, OpenContext, Source, SourceReport } from '../layer.js';
import { Coverage, type SourceCoverage } from './coverage.js';
import { LENGTH_CLASSES, lengthClass, Track, trackFile } from './track.js';

const COVERAGE_FILE = 'coverage.json';

/** Every track has these columns besides its own. */
export type BaseColumn = 'kind' | 'source';

export type TrackEntry<Column extends string> = Span & { kind: number; label: string } & Record<
    Column,
    number
  >;

/** Takes the entries of one source. */
export interface EntrySink<Column extends string> {
  /** An entry on a contig that the genome lacks, or with an impossible span, is counted as skipped. */
  add(chrom: string, entry: TrackEntry<Column>): void;
  skip(reason: string): void;
}

export interface StoredTrack<Column extends string> {
  track: Track<Column | BaseColumn>;
  coverage: Coverage;
}

/** Stores what `read` finds in each source. `read` returns the source's release. */
export async function buildTrack<Column extends string>(
  { directory, genome, sources }: BuildContext,
  columns: readonly Column[],
  read: (source: Source, sink: EntrySink<Column>) => Promise<string | null>,
): Promise<SourceReport[]> {
  const pending = new Map<Contig, PendingEntries>();
  const reports: SourceReport[] = [];
  const coverage: SourceCoverage[] = [];
  for (const [sourceIndex, source] of sources.entries()) {
    const skipped: Record<string, number> = {};
    const contigs = new Set<number>();
    const kinds = new Set<number>();
    let records = 0;
    const skip = (reason: string): void => void (skipped[reason] = (skipped[reason] ?? 0) + 1);
    const add = (chrom: string, entry: TrackEntry<Column>): void => {
      const contig = genome.contig(chrom);
      if (contig === null) return skip('unknown_contig');
      const { start, end, kind } = entry;
      if (!(start >= 1 && start <= end && start <= contig.length)) return skip('invalid_position');
      if (!pending.has(contig)) pending.set(contig, new PendingEntries());
      const values = [kind, sourceIndex, ...columns.map((column) => entry[column])];
      pending.get(contig)!.add(start, Math.min(end, contig.length), values, entry.label);
      contigs.add(contig.index);
      kinds.add(kind);
      records++;
    };
    const release = await read(source, { add, skip });
    reports.push({ release, records, skipped });
    coverage.push({ covers: source.covers?.toJSON() ?? null, contigs: [...contigs], kinds: [...kinds] });
  }
  for (const [contig, entries] of pending)
    await writeFile(trackFile(directory, contig.index), entries.encode());
  await writeFile(join(directory, COVERAGE_FILE), JSON.stringify(coverage));
  return reports;
}

export function openTrack<Column extends string>(
  { directory }: OpenContext,
  columns: readonly Column[],
): StoredTrack<Column> {
  const sources: SourceCoverage[] = readStoredJson(join(directory, COVERAGE_FILE));
  const contigs = new Set(sources.flatMap((source) => source.contigs));
  return {
    track: new Track<Column | BaseColumn>(directory, ['kind', 'source', ...columns], contigs),
    coverage: new Coverage(sources),
  };
}

/** The entries of a contig, column by column. Labels are copied, so that they keep no source line alive. */
class PendingEntries {
  private readonly starts: number[] = [];
  private readonly ends: number[] = [];
  private readonly columns: number[][] = [];
  private readonly labelOffsets = [0];
  private readonly labels = new ByteWriter(256);

  add(start: number, end: number, values: number[], label: string): void {
    this.starts.push(start);
    this.ends.push(end);
    values.forEach((value, column) => (this.columns[column] ??= []).push(value));
    this.labels.text(label);
    this.labelOffsets.push(this.labels.length);
  }

  encode(): Buffer {
    const { starts, ends } = this;
    const classes = starts.map((start, index) => lengthClass(ends[index] - start + 1));
    const order = [...starts.keys()].sort((a, b) => classes[a] - classes[b] || starts[a] - starts[b]);
    const classOffsets = new Int32Array(LENGTH_CLASSES + 1);
    for (const group of classes) classOffsets[group + 1]++;
    for (let group = 0; group < LENGTH_CLASSES; group++) classOffsets[group + 1] += classOffsets[group];

    const labels = new ByteWriter();
    const labelOffsets = new Int32Array(order.length + 1);
    order.forEach((index, place) => {
      labels.copy(this.labels.buffer, this.labelOffsets[index], this.labelOffsets[index + 1]);
      labelOffsets[place + 1] = labels.length;
    });
    const positions = [starts, ends].map((values) => Int32Array.from(order, (index) => values[index]));
    const integers = Buffer.concat([classOffsets, ...positions, labelOffsets].map(bytesOf));
    const columns = this.columns.map((values) => bytesOf(Float64Array.from(order, (index) => values[index])));
    return Buffer.concat([integers, Buffer.alloc(integers.length % 8), ...columns, labels.view()]);
  }
}

function bytesOf(values: Int32Array | Float64Array): Uint8Array {
  return new Uint8Array(values.buffer);
}
