import type { Assembly } from '../../common/assembly.js';
import type { TextSource } from '../formats/text/lines.js';
import type { Genome } from './genome.js';
import type { SourcePlan } from './install/plan.js';
import type { Download } from './providers/download.js';
import type { Regions } from './regions.js';

/** One kind of reference data: how to convert its sources, and how to read the result. */
export interface Layer<Reader> {
  /** Its key in a manifest. */
  readonly name: string;
  /** Of the stored format. Raising it makes the next install build the layer again. */
  readonly version: number;
  /** The oldest format that `open` still reads, since a released bundle must stay usable. By default, `version`. */
  readonly oldestVersion?: number;
  /** Without it, only a manifest can install the layer. */
  readonly download?: Download;
  /** Its files hold no bases to compare with the genome, so only their names can show a wrong assembly. */
  readonly uncheckedAssembly?: boolean;
  /** `build` does nothing but `buildParts` and reads no other layer, so each source can have a thread. */
  readonly independentSources?: boolean;
  /** Writes into `context.directory` and reports on each source, in their order. */
  build(context: BuildContext): Promise<SourceReport[]>;
  /** Takes milliseconds: anything large is read on first use. */
  open(context: OpenContext): Reader;
}

export interface OpenContext {
  /** The layer's own folder. */
  readonly directory: string;
  /** The format in which it is stored. */
  readonly version: number;
  readonly assembly: Assembly;
  readonly genome: Genome;
  /** Another layer, or null where it is not installed. While building, only earlier layers exist. */
  layer<Reader>(layer: Layer<Reader>): Reader | null;
}

export interface BuildContext extends OpenContext {
  /** In the manifest's order: where they overlap, the earlier one wins. */
  readonly sources: readonly Source[];
  readonly signal: AbortSignal;
  /**
   * Fills a numbered folder from each source alone, or with what an earlier install made of the same source.
   * So an install that stopped at the twentieth chromosome takes up there.
   */
  buildParts(build: (source: Source, directory: string) => Promise<SourceReport>): Promise<SourceReport[]>;
}

/** A file or URL. Reading it reports progress and obeys the signal. */
export interface Source
  extends TextSource, Required<Pick<SourcePlan, 'coversArePresumed' | 'withheldFields'>> {
  /** The file's name without folders, for messages and reports. */
  readonly name: string;
  /** The day on which its server says that it last changed, for a file that states no release. */
  readonly published: string | null;
  /** Where only part of it is to be installed, the regions outside which records may be dropped. */
  readonly wanted: Regions | null;
  /** Outside these regions, absence from this source means "unknown". Null where it is complete. */
  readonly covers: Regions | null;
  /** Its bytes, decompressed where they are compressed. Each call starts at the beginning. */
  stream(): AsyncIterable<Buffer>;
  /** The same bytes, from the beginning or from the `resumeAt` of a piece that was read before. */
  pieces(resumeAt: number): AsyncIterable<TextPiece>;
  /** Its lines, without their endings. For millions of them, `lineBatches(source)` is faster. */
  lines(): AsyncIterable<string>;
  /** A path to its decompressed bytes, valid during the build, for formats such as SQLite. */
  localFile(): Promise<string>;
}

export interface TextPiece {
  text: Buffer;
  /** Where the text after it can be read from. Null where the file can be read only from its beginning. */
  resumeAt: number | null;
}

export interface SourceReport {
  /** The provider's version or date, where the file or its name states one. */
  release: string | null;
  /** How many records were kept. */
  records: number;
  /** How many were left out, by snake_case reason. */
  skipped?: Record<string, number>;
}
