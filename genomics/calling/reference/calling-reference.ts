import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { Problem } from '../../../common/problem.js';
import type { Bundle } from '../../reference/bundle.js';
import { Workspace } from '../process/workspace.js';
import type { Aligner } from '../recipes/recipe.js';
import { sum } from '../../../common/statistics.js';
import { buildOnce } from './build-once.js';
import { FASTA_FILE, type FastaSequence, writeFasta } from './fasta.js';
import { genomeDirectory, genomeId } from './genome-cache.js';
import { type AlignerLayout, alignerLayout } from './layout.js';

/** Where machines keep the indexes that they have built for each other. */
export interface IndexShare {
  /** Fills the folder, or gives false where no machine has built that index. */
  fetch(name: string, directory: string, signal?: AbortSignal): Promise<boolean>;
  publish(name: string, directory: string, signal?: AbortSignal): Promise<void>;
}

/** A bundle's genome as the files that aligners and callers need, each built on first use. */
export class CallingReference {
  readonly layout: AlignerLayout;

  /** The files are kept in the cache of `home`, where bundles with the same genome share them. */
  constructor(
    readonly bundle: Bundle,
    private readonly home: string,
    private readonly share?: IndexShare,
  ) {
    this.layout = alignerLayout(bundle);
    if (this.layout.segments.length === 0) {
      throw new Problem(
        'reference_not_installed',
        `Bundle ${bundle.id} has no sequence to align reads to. Run "varloom data install".`,
      );
    }
  }

  /** How many bases an aligner's index holds. */
  get indexedBases(): number {
    return sum(this.layout.segments.map(({ start, end }) => end - start + 1));
  }

  /** An indexed FASTA of all the bundle's contigs, with N wherever reads are not aligned. */
  async fasta(signal?: AbortSignal): Promise<string> {
    const folder = join(genomeDirectory(this.home, await genomeId(this.home, this.bundle)), 'fasta');
    const aligned = new Set(this.layout.segments.map(({ contig }) => contig));
    const sequences = this.bundle.genome.contigs.map((contig) => ({
      name: contig.name,
      contig: aligned.has(contig) ? contig : null,
      start: 1,
      length: contig.length,
    }));
    await buildOnce(folder, (unfinished) => this.write(unfinished, sequences, signal), signal);
    return join(folder, FASTA_FILE);
  }

  /** The path that the aligner is given as its index. */
  async index(aligner: Aligner, signal?: AbortSignal): Promise<string> {
    const id = await genomeId(this.home, this.bundle);
    const folder = join(genomeDirectory(this.home, id), aligner.indexName);
    const sharedName = `${id}/${aligner.indexName}`;
    const build = async (unfinished: string): Promise<void> => {
      if (await this.share?.fetch(sharedName, unfinished, signal)) return;
      const segments = this.layout.segments.map((each) => ({ ...each, length: each.end - each.start + 1 }));
      const fasta = await this.write(unfinished, segments, signal);
      await new Workspace(unfinished, signal).run(aligner.buildIndex(FASTA_FILE, 'index'));
      await rm(fasta);
    };
    await buildOnce(folder, build, signal);
    await this.share?.publish(sharedName, folder, signal);
    return join(folder, 'index');
  }

  private write(folder: string, sequences: FastaSequence[], signal?: AbortSignal): Promise<string> {
    return writeFasta(folder, sequences, { genome: this.bundle.genome, known: this.layout.sequence, signal });
  }
}
