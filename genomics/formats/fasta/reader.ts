import { Problem } from '../../../common/problem.js';
import { BLOCK_HEADER_BYTES, blockSize } from '../bgzf/block.js';
import { compressedBlocks, inflateBlock } from '../text/blocks.js';
import { decompressed, peek, requiringEndMarker } from '../text/decompress.js';

export interface FastaHandler {
  startContig(name: string): void;
  /** Letters of the current contig, with the line ends between them. */
  append(bytes: Uint8Array, start: number, end: number): void;
  /** A run of N. */
  skip(unknownBases: number): void;
}

const HEADER_START = '>'.charCodeAt(0);
const NEWLINE = 10;
const MAX_HEADER_LENGTH = 100_000;
/** A BGZF block of N compresses to less than this. */
const SMALL_BLOCK_BYTES = 600;
const REMEMBERED_BLOCKS = 4096;

/** Reads a plain, gzipped or bgzipped FASTA from its bytes as stored. */
export async function readFasta(
  stored: AsyncIterable<Buffer>,
  name: string,
  handler: FastaHandler,
): Promise<void> {
  const parser = new FastaParser(name, handler);
  const { head, whole } = await peek(stored, BLOCK_HEADER_BYTES);
  if (blockSize(head) === null) for await (const text of decompressed(whole, name)) parser.text(text);
  else await readBlocks(requiringEndMarker(whole, name), name, parser);
  parser.end();
}

/** A genome padded with N repeats a few blocks thousands of times, so each of those is inflated once. */
async function readBlocks(input: AsyncIterable<Buffer>, name: string, parser: FastaParser): Promise<void> {
  const unknownBasesByBlock = new Map<string, number>();
  for await (const block of compressedBlocks(input, name)) {
    const key = block.length < SMALL_BLOCK_BYTES && parser.inSequence ? block.toString('latin1') : null;
    const unknownBases = key === null ? undefined : unknownBasesByBlock.get(key);
    if (unknownBases !== undefined) {
      parser.handler.skip(unknownBases);
      continue;
    }
    const text = inflateBlock(block, name);
    parser.text(text);
    if (key === null || unknownBasesByBlock.size >= REMEMBERED_BLOCKS) continue;
    const letters = text.toString('latin1').replace(/[\r\n]/g, '');
    if (!/[^Nn]/.test(letters)) unknownBasesByBlock.set(key, letters.length);
  }
}

class FastaParser {
  /** The header line so far, while within one. */
  private header: string | null = null;
  private started = false;

  constructor(
    private readonly name: string,
    readonly handler: FastaHandler,
  ) {}

  get inSequence(): boolean {
    return this.started && this.header === null;
  }

  text(bytes: Buffer): void {
    for (let at = 0; at < bytes.length;) {
      const found = bytes.indexOf(this.header === null ? HEADER_START : NEWLINE, at);
      const end = found < 0 ? bytes.length : found;
      if (this.header !== null) this.header += bytes.toString('latin1', at, end);
      else if (this.started) this.handler.append(bytes, at, end);
      else if (bytes.toString('utf8', at, end).trim() !== '')
        throw this.invalid('it does not begin with ">"');
      if ((this.header?.length ?? 0) > MAX_HEADER_LENGTH) throw this.invalid('a header line does not end');
      if (found >= 0 && this.header === null) this.header = '';
      else if (found >= 0) this.endHeader();
      at = end + 1;
    }
  }

  end(): void {
    if (this.header !== null) this.endHeader();
    if (!this.started) throw this.invalid('it is empty');
  }

  private endHeader(): void {
    const [contigName] = this.header!.trim().split(/\s/, 1);
    if (contigName === '') throw this.invalid('a sequence has no name');
    this.handler.startContig(contigName);
    this.header = null;
    this.started = true;
  }

  private invalid(cause: string): Problem {
    return new Problem(
      'invalid_reference_source',
      `${this.name} cannot be read as a FASTA: ${cause}. Check the file.`,
    );
  }
}
