import type { Bundle } from '../../reference/bundle.js';
import type { Assay, Sample } from '../assay.js';
import type { Needs } from '../../../common/budget.js';
import type { Command } from '../process/pipe.js';
import type { Workspace } from '../process/workspace.js';

export interface AlignInput {
  /** What `buildIndex` made. */
  index: string;
  /** A SAM `@RG` line with `\t` spelt out, as aligners take it. */
  readGroup: string;
  /** A FASTQ file, or `-` for standard input. */
  reads: string;
  /** Whether mates alternate in `reads`. */
  interleaved: boolean;
  threads: number;
}

export interface Aligner {
  /** Names the index among a genome's. Aligners with the same name share it. */
  indexName: string;
  /** The memory that its index takes, for each base of the genome. */
  bytesPerBase: number;
  buildIndex(fasta: string, index: string): Command;
  /** Prints SAM, with mates next to each other. */
  align(input: AlignInput): Command;
}

export interface AlignedSample extends Sample {
  /** An indexed BAM whose read groups have the sample's `id` as their `SM`. */
  alignment: string;
  /** Copies of this shard's regions: 0 for a female's Y. */
  ploidy: 0 | 1 | 2;
}

/** One shard's work. Relative paths are in the workspace, where programs run. */
export interface CallTask {
  assay: Assay;
  samples: AlignedSample[];
  bundle: Bundle;
  /** Uncompressed and indexed. */
  fasta: string;
  /** A BED file of where to call. */
  regions: string;
  /** What the recipe's `depthLimit` gave, except on the mitochondrion. */
  depthLimit: number | null;
  /** As many as the recipe's `needs` asked for. */
  threads: number;
  workspace: Workspace;
}

/** How one kind of reads becomes variants. */
export interface Recipe {
  /** Results record it. */
  name: string;
  /** What `call` starts. A job is refused while one is missing. */
  programs: string[];
  supports(assay: Assay): boolean;
  aligner(assay: Assay): Aligner;
  /** What `call` takes of a worker that has this many threads. Default: one thread and 1 GB. */
  needs?(threads: number): Needs;
  /** The depth, over all samples, above which `call` skips a position. `depth` is the usual one. */
  depthLimit?(assay: Assay, depth: number): number | null;
  /** Gives the path of a VCF with a column for each sample `id`. It need not be sorted or normalised. */
  call(task: CallTask): Promise<string>;
}
