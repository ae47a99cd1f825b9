import { open, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Contig, Genome } from '../../reference/genome.js';
import type { Regions } from '../../reference/regions.js';

/** A stretch of a contig. With no contig, only its name and length matter, and it takes no room on the disk. */
export interface FastaSequence {
  name: string;
  contig: Contig | null;
  start: number;
  length: number;
}

interface FastaSource {
  genome: Genome;
  /** Every other base is written as N. */
  known: Regions;
  signal?: AbortSignal;
}

export const FASTA_FILE = 'genome.fa';
const WRITE_BASES = 2 ** 22;

/** Writes an indexed FASTA into the folder, and gives its path. A sequence takes one line, so the index is plain arithmetic. */
export async function writeFasta(
  folder: string,
  sequences: FastaSequence[],
  { genome, known, signal }: FastaSource,
): Promise<string> {
  const path = join(folder, FASTA_FILE);
  const file = await open(path, 'w');
  const put = async (bytes: Buffer, position: number): Promise<void> => {
    for (let done = 0; done < bytes.length;)
      done += (await file.write(bytes, done, bytes.length - done, position + done)).bytesWritten;
  };
  let index = '';
  let offset = 0;
  try {
    for (const { name, contig, start, length } of sequences) {
      const heading = Buffer.from(`>${name}\n`);
      await put(heading, offset);
      offset += heading.length;
      index += `${name}\t${length}\t${offset}\t${length}\t${length + 1}\n`;
      for (let done = 0; contig !== null && done < length; done += WRITE_BASES) {
        signal?.throwIfAborted();
        const from = start + done;
        const bases = Buffer.alloc(Math.min(WRITE_BASES, length - done), 'N');
        for (const span of known.spans(contig, from, from + bases.length - 1))
          genome.bytes(contig, span.start, span.end).copy(bases, span.start - from);
        await put(bases, offset + done);
      }
      await put(Buffer.from('\n'), offset + length);
      offset += length + 1;
    }
  } finally {
    await file.close();
  }
  await writeFile(`${path}.fai`, index);
  return path;
}
