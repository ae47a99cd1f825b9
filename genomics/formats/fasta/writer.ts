import { createWriteStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import type { Genome } from '../../reference/genome.js';

const LINE_BASES = 60;
const LINES_PER_CHUNK = 20_000;

/** A bundle's genome as a plain FASTA, for programs that need one. Unknown bases are N. */
export async function writeFasta(genome: Genome, path: string, signal?: AbortSignal): Promise<void> {
  await pipeline(fastaChunks(genome), createWriteStream(path), { signal });
}

function* fastaChunks(genome: Genome): Generator<Buffer> {
  for (const contig of genome.contigs) {
    yield Buffer.from(`>${contig.name}\n`);
    for (let start = 1; start <= contig.length; start += LINE_BASES * LINES_PER_CHUNK) {
      const bases = genome.bytes(
        contig,
        start,
        Math.min(contig.length, start + LINE_BASES * LINES_PER_CHUNK - 1),
      );
      const text = Buffer.alloc(bases.length + Math.ceil(bases.length / LINE_BASES), '\n');
      for (let at = 0; at < bases.length; at += LINE_BASES)
        bases.copy(text, at + at / LINE_BASES, at, at + LINE_BASES);
      yield text;
    }
  }
}
