import { randomUUID } from 'node:crypto';
import { createWriteStream } from 'node:fs';
import { mkdir, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import type { Assembly } from '../../../common/assembly.js';
import { readBed } from '../../formats/bed/reader.js';
import { BLOCK_HEADER_BYTES, blockSize } from '../../formats/bgzf/block.js';
import { type FastaHandler, readFasta } from '../../formats/fasta/reader.js';
import { decompressed, peek } from '../../formats/text/decompress.js';
import { lines, type TextSource } from '../../formats/text/lines.js';
import { unzipped } from '../../formats/text/zip.js';
import type { Genome } from '../genome.js';
import { indexesOf, isUrl, type NamedSpan, type SourcePlan } from '../install/plan.js';
import type { Source, TextPiece } from '../layer.js';
import { Regions } from '../regions.js';
import type { SequenceSource } from '../sequence/build-genome.js';
import { bgzfPieces } from './bgzf-pieces.js';
import { IndexedVcf } from './indexed-vcf.js';
import { MaskingHandler, readIndexedFasta } from './partial-fasta.js';
import { ServedFile, type ServedFileOptions } from './served-file.js';
import { type ByteCounter, localFile, type StoredFile } from './stored-file.js';

export interface SourceEnvironment {
  assembly: Assembly;
  /** For downloads and unpacked copies, which last until their source is released. */
  downloads: string;
  signal: AbortSignal;
}

/** What another thread needs to read a source that was found. */
export interface SourceAddress extends Omit<SourceEnvironment, 'signal'> {
  plan: SourcePlan;
  version: string;
}

const COMPRESSED_BYTES_PER_BASE = 0.3;

/** A source that was found to exist, and has not been read yet. */
export class LocatedSource implements TextSource, SequenceSource {
  /** Told the share of the source that has been read. */
  onProgress: (fraction: number) => void = () => {};
  /** How many bytes reading it will take, as far as that is known. */
  readonly bytes: number;
  private readonly unpacked: string[] = [];

  private constructor(
    private readonly plan: SourcePlan,
    private readonly environment: SourceEnvironment,
    private readonly file: StoredFile,
    private readonly indexes: StoredFile[],
    private readonly coversFile: StoredFile | null,
    private readonly indexedVcf: IndexedVcf | null,
  ) {
    const wantedBases = (plan.regions ?? []).reduce((sum, { start, end }) => sum + end - start + 1, 0);
    this.bytes =
      indexedVcf?.bytes ?? (indexes.length > 0 ? wantedBases * COMPRESSED_BYTES_PER_BASE : (file.size ?? 0));
  }

  static async locate(
    plan: SourcePlan,
    environment: SourceEnvironment,
    knownVersion?: string,
  ): Promise<LocatedSource> {
    const { assembly, signal } = environment;
    const { regions } = plan;
    const find = (location: string, options: Partial<ServedFileOptions>): Promise<StoredFile> =>
      isUrl(location)
        ? ServedFile.find(location, { ...environment, ...options })
        : localFile(location, signal, options.knownVersion);
    const index = regions && plan.index;
    const file = await find(plan.location, {
      streamed: index ? true : plan.streamed,
      knownVersion,
      md5: index ? undefined : plan.md5,
    });
    const indexes = await Promise.all(indexesOf(plan).map((location) => find(location, { streamed: true })));
    const coversFile = typeof plan.covers === 'string' ? await find(plan.covers, { streamed: true }) : null;
    const indexedVcf = index === 'tabix' ? await IndexedVcf.open(file, indexes[0], assembly, regions!) : null;
    return new LocatedSource(plan, environment, file, indexes, coversFile, indexedVcf);
  }

  static locateAgain(
    { plan, version, ...environment }: SourceAddress,
    signal: AbortSignal,
  ): Promise<LocatedSource> {
    return LocatedSource.locate(plan, { ...environment, signal }, version);
  }

  get address(): SourceAddress {
    const { assembly, downloads } = this.environment;
    return { assembly, downloads, plan: this.plan, version: this.file.version };
  }

  get name(): string {
    return this.file.name;
  }

  get scratchBytes(): number {
    return this.file.scratchBytes;
  }

  /** Whatever, on changing, changes what is built from it. */
  get identity(): unknown {
    const { covers, regions, withheldFields } = this.plan;
    return [this.name, this.file.version, this.coversFile?.version ?? covers, regions, withheldFields];
  }

  async *stream(): AsyncGenerator<Buffer> {
    for await (const { text } of this.pieces(0)) yield text;
  }

  readSequence(handler: FastaHandler): Promise<void> {
    const { assembly } = this.environment;
    const { regions } = this.plan;
    if (regions === undefined) return readFasta(this.stored(), this.name, handler);
    if (this.indexes.length === 0)
      return readFasta(this.stored(), this.name, new MaskingHandler({ assembly, regions }, handler));
    return readIndexedFasta([this.file, ...this.indexes], { assembly, regions }, handler, (bases) =>
      this.reached(bases * COMPRESSED_BYTES_PER_BASE),
    );
  }

  async asSource(genome: Genome): Promise<Source> {
    const spans = await this.coveredSpans();
    return {
      name: this.name,
      published: this.file.published,
      wanted: this.plan.regions ? regionsOf(genome, this.plan.regions) : null,
      covers: spans && regionsOf(genome, spans),
      coversArePresumed: this.plan.coversArePresumed ?? false,
      withheldFields: this.plan.withheldFields ?? [],
      stream: () => this.stream(),
      pieces: (resumeAt) => this.pieces(resumeAt),
      lines: () => lines(this),
      localFile: () => this.unpack(),
    };
  }

  /** Deletes its unpacked copies and, unless a later attempt can use it, its download. */
  async release({ keepDownload = false } = {}): Promise<void> {
    for (const path of this.unpacked.splice(0)) await rm(path, { force: true });
    if (!keepDownload) await this.file.release();
  }

  private async *pieces(resumeAt: number): AsyncGenerator<TextPiece> {
    const onBytes = (position: number): void => this.reached(position);
    if (this.indexedVcf) return yield* this.indexedVcf.pieces(resumeAt, onBytes);
    if (resumeAt > 0) return yield* bgzfPieces(this.file.read(onBytes, resumeAt), resumeAt, this.name);
    const { head, whole } = await peek(this.file.read(onBytes), BLOCK_HEADER_BYTES);
    if (blockSize(head) !== null) return yield* bgzfPieces(whole, 0, this.name);
    const stored = unzipped(whole, this.name, () => this.file.localPath(onBytes));
    for await (const text of decompressed(stored, this.name)) yield { text, resumeAt: null };
  }

  private stored(): AsyncIterable<Buffer> {
    return readUnzipped(this.file, (position) => this.reached(position));
  }

  private reached(position: number): void {
    this.onProgress(position / Math.max(position, this.bytes));
  }

  private async coveredSpans(): Promise<readonly NamedSpan[] | null> {
    const { coversFile, plan } = this;
    if (coversFile === null) return typeof plan.covers === 'object' ? plan.covers : null;
    const { name } = coversFile;
    const spans: NamedSpan[] = [];
    for await (const span of readBed({ name, stream: () => decompressed(readUnzipped(coversFile), name) }))
      spans.push(span);
    return spans;
  }

  private async unpack(): Promise<string> {
    const { downloads, signal } = this.environment;
    const path = join(downloads, randomUUID());
    this.unpacked.push(path);
    await mkdir(dirname(path), { recursive: true });
    await pipeline(this.stream(), createWriteStream(path), { signal });
    return path;
  }
}

function readUnzipped(file: StoredFile, onBytes?: ByteCounter): AsyncIterable<Buffer> {
  return unzipped(file.read(onBytes), file.name, () => file.localPath(onBytes));
}

function regionsOf(genome: Genome, spans: readonly NamedSpan[]): Regions {
  return Regions.from(
    spans.flatMap(({ chrom, start, end }) => {
      const contig = genome.contig(chrom);
      return contig === null ? [] : { contig, start, end };
    }),
  );
}
