import { open, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Problem } from '../../../common/problem.js';
import type { Bundle } from '../../reference/bundle.js';
import { Workspace } from '../process/workspace.js';
import type { Aligner } from '../recipes/recipe.js';
import { buildOnce } from './build-once.js';
import { type AlignerLayout, alignerLayout, type Region, type Segment } from './layout.js';

/** Part of the folder's name, so that a new layout is built afresh and an old one is never misread. */
const CACHE_FORMAT = 1;
const FASTA_FILE = 'genome.fa';
const WRITE_BASES = 2 ** 22;

/** Callers look a little beyond the last read. */
const TRAILING_BASES = 100_000;

/** A bundle's genome as the files that aligners and callers need, each built on first use. */
export class CallingReference {
  readonly layout: AlignerLayout;
  private readonly directory: string;

  /** `cacheDirectory` belongs to this bundle alone. */
  constructor(
    readonly bundle: Bundle,
    cacheDirectory: string,
  ) {
    this.layout = alignerLayout(bundle);
    this.directory = join(cacheDirectory, `calling-${CACHE_FORMAT}`);
    if (this.layout.segments.length === 0) {
      throw new Problem(
        'reference_not_installed',
        `Bundle ${bundle.id} has no sequence to align reads to. Run "varloom data install".`,
      );
    }
  }

  /** An indexed FASTA in true coordinates. It ends each contig soon after its last known base. */
  async fasta(signal?: AbortSignal): Promise<string> {
    const folder = join(this.directory, 'fasta');
    const lastSegments = new Map(this.layout.segments.map((segment) => [segment.contig, segment]));
    const contigs = [...lastSegments].map(([contig, last]) => ({
      contig,
      name: contig.name,
      start: 1,
      end: Math.min(contig.length, last.end + TRAILING_BASES),
    }));
    await buildOnce(folder, (unfinished) => this.writeFasta(unfinished, contigs, signal), signal);
    return join(folder, FASTA_FILE);
  }

  /** The path that the aligner is given as its index. */
  async index(aligner: Aligner, signal?: AbortSignal): Promise<string> {
    const folder = join(this.directory, aligner.indexName);
    const build = async (unfinished: string): Promise<void> => {
      await this.writeFasta(unfinished, this.layout.segments, signal);
      await new Workspace(unfinished, signal).run(aligner.buildIndex(FASTA_FILE, 'index'));
      await rm(join(unfinished, FASTA_FILE));
    };
    await buildOnce(folder, build, signal);
    return join(folder, 'index');
  }

  /** Each sequence takes one line, which makes its `.fai` entry plain arithmetic. */
  private async writeFasta(folder: string, sequences: Segment[], signal?: AbortSignal): Promise<void> {
    const file = await open(join(folder, FASTA_FILE), 'w');
    let index = '';
    let offset = 0;
    try {
      for (const { name, contig, start, end } of sequences) {
        const heading = `>${name}\n`;
        const length = end - start + 1;
        offset += Buffer.byteLength(heading);
        index += `${name}\t${length}\t${offset}\t${length}\t${length + 1}\n`;
        offset += length + 1;
        await file.appendFile(heading);
        for (let from = start; from <= end; from += WRITE_BASES) {
          signal?.throwIfAborted();
          await file.appendFile(
            this.maskedBases({ contig, start: from, end: Math.min(end, from + WRITE_BASES - 1) }),
          );
        }
        await file.appendFile('\n');
      }
    } finally {
      await file.close();
    }
    await writeFile(join(folder, `${FASTA_FILE}.fai`), index);
  }

  private maskedBases({ contig, start, end }: Region): Buffer {
    const bases = Buffer.alloc(end - start + 1, 'N');
    for (const span of this.layout.sequence.spans(contig, start, end)) {
      this.bundle.genome.bytes(contig, span.start, span.end).copy(bases, span.start - start);
    }
    return bases;
  }
}
