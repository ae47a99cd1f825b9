import type { Bundle } from '../../reference/bundle.js';
import type { Assay, Sample } from '../assay.js';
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
  /** Names the index in a bundle's cache. Aligners with the same name share it. */
  indexName: string;
  buildIndex(fasta: string, index: string): Command;
  /** Prints SAM, with mates next to each other. */
  align(input: AlignInput): Command;
}

export interface AlignedSample extends Sample {
  /** An indexed BAM whose one read group has the sample's `id`. */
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
  /** Gives the path of a VCF with a column for each sample `id`. It need not be sorted or normalised. */
  call(task: CallTask): Promise<string>;
}
