import { randomUUID } from 'node:crypto';
import { createWriteStream } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import type { Assembly } from '../../../common/assembly.js';
import { readBed } from '../../formats/bed/reader.js';
import { decompressed } from '../../formats/text/decompress.js';
import { lines } from '../../formats/text/lines.js';
import type { Genome } from '../genome.js';
import type { NamedSpan, SourcePlan } from '../install/plan.js';
import type { Source } from '../layer.js';
import { Regions } from '../regions.js';
import { type SequenceSource, wholeFasta } from '../sequence/build-genome.js';
import { localFile, type StoredFile } from './stored-file.js';

export interface SourceEnvironment {
  assembly: Assembly;
  /** For downloads and unpacked copies, which last until their layer is built. */
  scratch: string;
  signal: AbortSignal;
}

/** A source that was found to exist, and has not been read yet. */
export class LocatedSource {
  /** Told the share of the source that has been read. */
  onProgress: (fraction: number) => void = () => {};

  private constructor(
    private readonly plan: SourcePlan,
    private readonly file: StoredFile,
    private readonly coversFile: StoredFile | null,
    private readonly environment: SourceEnvironment,
  ) {}

  static async locate(plan: SourcePlan, environment: SourceEnvironment): Promise<LocatedSource> {
    const find = (location: string): Promise<StoredFile> => localFile(location, environment.signal);
    const file = await find(plan.location);
    return new LocatedSource(
      plan,
      file,
      typeof plan.covers === 'string' ? await find(plan.covers) : null,
      environment,
    );
  }

  get name(): string {
    return this.file.name;
  }

  /** How many bytes reading it will take, as far as that is known. */
  get bytes(): number {
    return this.file.size ?? 0;
  }

  /** Whatever, on changing, changes what is built from it. */
  get identity(): unknown {
    return [this.name, this.file.version, this.coversFile?.version ?? this.plan.covers];
  }

  asSequence(): SequenceSource {
    return wholeFasta(this.name, () => this.stored());
  }

  async asSource(genome: Genome): Promise<Source> {
    const spans = await this.coveredSpans();
    const source: Source = {
      name: this.name,
      covers: spans && regionsOf(genome, spans),
      stream: () => decompressed(this.stored(), this.name),
      lines: () => lines(source),
      localFile: () => this.unpack(source),
    };
    return source;
  }

  private stored(): AsyncIterable<Buffer> {
    return this.file.read((position) => this.onProgress(position / Math.max(position, this.bytes)));
  }

  private async coveredSpans(): Promise<NamedSpan[] | null> {
    const { coversFile, plan } = this;
    if (coversFile === null) return Array.isArray(plan.covers) ? plan.covers : null;
    const { name } = coversFile;
    const spans: NamedSpan[] = [];
    for await (const span of readBed({ name, stream: () => decompressed(coversFile.read(), name) }))
      spans.push(span);
    return spans;
  }

  private async unpack(source: Source): Promise<string> {
    const { scratch, signal } = this.environment;
    await mkdir(scratch, { recursive: true });
    const path = join(scratch, randomUUID());
    await pipeline(source.stream(), createWriteStream(path), { signal });
    return path;
  }
}

export function regionsOf(genome: Genome, spans: readonly NamedSpan[]): Regions {
  return Regions.from(
    spans.flatMap(({ chrom, start, end }) => {
      const contig = genome.contig(chrom);
      return contig === null ? [] : { contig, start, end };
    }),
  );
}
