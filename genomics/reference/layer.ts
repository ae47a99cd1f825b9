import type { Assembly } from '../../common/assembly.js';
import type { TextSource } from '../formats/text/lines.js';
import type { Genome } from './genome.js';
import type { Regions } from './regions.js';

/** One kind of reference data: how to convert its sources, and how to read the result. */
export interface Layer<Reader> {
  /** Its key in a manifest. */
  readonly name: string;
  /** Of the stored format. A bundle that holds another version must be installed again. */
  readonly version: number;
  /** Whether `build` can carry on in the folder that an interrupted build left. Otherwise it is emptied. */
  readonly resumable?: boolean;
  /** Writes into `context.directory` and reports on each source, in their order. */
  build(context: BuildContext): Promise<SourceReport[]>;
  /** Takes milliseconds: anything large is read on first use. */
  open(context: OpenContext): Reader;
}

export interface OpenContext {
  /** The layer's own folder. */
  readonly directory: string;
  readonly assembly: Assembly;
  readonly genome: Genome;
  /** Another layer, or null where it is not installed. While building, only earlier layers exist. */
  layer<Reader>(layer: Layer<Reader>): Reader | null;
}

export interface BuildContext extends OpenContext {
  /** In the manifest's order: where they overlap, the earlier one wins. */
  readonly sources: readonly Source[];
  /** The regions of a gene panel, outside which records may be dropped. Null for a whole genome. */
  readonly panel: Regions | null;
  readonly signal: AbortSignal;
}

/** A file or URL. Reading it reports progress and obeys the signal. */
export interface Source extends TextSource {
  /** The file's name without folders, for messages and reports. */
  readonly name: string;
  /** Outside these regions, absence from this source means "unknown". Null where it is complete. */
  readonly covers: Regions | null;
  /** Its bytes, decompressed where they are compressed. Each call starts at the beginning. */
  stream(): AsyncIterable<Buffer>;
  /** Its lines, without their endings. For millions of them, `lineBatches(source)` is faster. */
  lines(): AsyncIterable<string>;
  /** A path to its decompressed bytes, valid during the build, for formats such as SQLite. */
  localFile(): Promise<string>;
}

export interface SourceReport {
  /** The provider's version or date, where the file or its name states one. */
  release: string | null;
  /** How many records were kept. */
  records: number;
  /** How many were left out, by snake_case reason. */
  skipped?: Record<string, number>;
}
