import { Problem } from '../../../common/problem.js';
import { textDecoder, type TextEncoding } from '../../../common/text.js';
import { readInflated, type TextChunk } from '../../formats/bgzf/reader.js';
import { notAVariantFile, sniff, SNIFF_BYTES } from '../../formats/sniff.js';
import { CARRIAGE_RETURN, NEWLINE } from '../../formats/vcf/bytes.js';
import { type ScanVisitor, VcfScanner } from '../../formats/vcf/scanner.js';
import type { Warning } from '../../../common/warning.js';
import type { FileLimits } from '../types.js';

/** A file that has been recognised as variants. */
export interface VariantInput {
  path: string;
  kind: 'vcf' | 'table';
  encoding: TextEncoding;
  /** Lines end with a carriage return alone, as old Macs and Excel for Mac write them. */
  carriageReturnsOnly: boolean;
  limits: FileLimits;
}

export async function recogniseInput(path: string, limits: FileLimits): Promise<VariantInput> {
  let head = Buffer.alloc(0);
  for await (const { text } of readInflated(path)) {
    head = Buffer.concat([head, text]);
    if (head.length >= SNIFF_BYTES) break;
  }
  const sniffed = sniff(head);
  if (sniffed.kind === 'empty')
    throw new Problem('invalid_file', 'The file is empty. Send a VCF, CSV or TSV file.', { line: 1 });
  if (!('encoding' in sniffed)) throw notAVariantFile(sniffed);
  return {
    path,
    ...sniffed,
    carriageReturnsOnly: head.includes(CARRIAGE_RETURN) && !head.includes(NEWLINE),
    limits,
  };
}

/** The file's bytes once inflated, up to the limit. */
export async function* inflatedChunks({ path, limits }: VariantInput): AsyncGenerator<TextChunk> {
  let total = 0;
  for await (const chunk of readInflated(path)) {
    total += chunk.text.length;
    if (total > limits.maxInflatedBytes) {
      throw new Problem(
        'too_large',
        `The file holds more than ${limits.maxInflatedBytes} bytes of text. Split it, or raise VARLOOM_MAX_INFLATED_BYTES.`,
      );
    }
    yield chunk;
  }
}

/** The same as UTF-8 with a newline after each line. */
async function* vcfChunks(input: VariantInput): AsyncGenerator<TextChunk> {
  if (input.encoding !== 'utf-16' && !input.carriageReturnsOnly) return yield* inflatedChunks(input);
  const decode = textDecoder(input.encoding);
  for await (const { text, progress } of inflatedChunks(input)) {
    const bytes = input.encoding === 'utf-16' ? Buffer.from(decode(text)) : text;
    yield {
      text: input.carriageReturnsOnly
        ? Buffer.from(bytes.toString('latin1').replaceAll('\r', '\n'), 'latin1')
        : bytes,
      blocks: null,
      progress,
    };
  }
}

export interface ChunkVisitor extends ScanVisitor {
  /** Sees each chunk before the records that end in it. */
  chunk(chunk: TextChunk): void;
}

/** Reads a whole VCF. Throws where its structure is broken, and gives the warnings about its lines. */
export async function scanVcf(input: VariantInput, visitor: ChunkVisitor): Promise<Warning[]> {
  const scanner = new VcfScanner(visitor, input.limits);
  try {
    for await (const chunk of vcfChunks(input)) {
      visitor.chunk(chunk);
      scanner.push(chunk.text);
    }
  } catch (error) {
    const isOfStream =
      error instanceof Problem && (error.code === 'truncated_file' || error.code === 'invalid_file');
    throw isOfStream ? Problem.fromData({ line: scanner.line + 1, ...error.data }) : error;
  }
  scanner.finish();
  return scanner.warnings.list();
}
