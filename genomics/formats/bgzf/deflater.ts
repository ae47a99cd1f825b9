import { type Deflate, zlibDeflate } from './block.js';
import { bitsOf, type Code, code, huffmanCodes, lengthOf, withExtraBits } from './huffman.js';

const END_OF_BLOCK = 256;
const FIRST_LENGTH_SYMBOL = 257;
const LENGTH_SYMBOLS = 29;
const DISTANCE_SYMBOLS = 30;
const LONGEST_MATCH = 258;
const FURTHEST_MATCH = 32768;
/** The order in which a block's header lists the codes of the code lengths. */
const HEADER_ORDER = [16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15];

const HASH_BITS = 13;
const HASHED_BYTES = 8;
const BLOCKS_PER_TRAINING = 64;
/** V8 optimises a function that returns often far better than one that it has to enter in mid-loop. */
const STRETCH_BYTES = 1024;
const MOST_TEXT_BYTES = 1 << 16;

// Scratch space that all deflaters of a thread share. Fixed arrays let the compiler drop their checks.
const input = new Uint8Array(MOST_TEXT_BYTES + LONGEST_MATCH + HASHED_BYTES);
const inputWords = new DataView(input.buffer);
const output = new Uint8Array(2 * MOST_TEXT_BYTES + 1024);
const outputWords = new DataView(output.buffer);
const lastSeen = new Uint16Array(1 << HASH_BITS);

/**
 * Deflate (RFC 1951) for annotated records, where most of a line repeats the text just before it. It takes the
 * first match that it finds, and writes it at once with codes learnt from earlier blocks.
 */
export class Deflater {
  private readonly literalCounts = new Int32Array(END_OF_BLOCK);
  private readonly lengthCounts = new Int32Array(LONGEST_MATCH + 1);
  private readonly distanceCounts = new Int32Array(DISTANCE_SYMBOLS);
  private readonly literalCodes = new Int32Array(END_OF_BLOCK + 1);
  private readonly lengthCodes = new Int32Array(LONGEST_MATCH + 1);
  private readonly distanceCodes = new Int32Array(DISTANCE_SYMBOLS);
  private header: Code[] = [];
  private blocks = 0;
  private written = 0;
  /** Those of the output byte that is not yet full. */
  private bits = 0;
  private bitCount = 0;

  /** At most 64 KiB of text as one final block. The result is valid until any deflater is used again. */
  readonly deflate: Deflate = (text) => {
    input.set(text);
    // The first block has nothing to learn from, so it is encoded once just to count its symbols.
    if (this.blocks === 0) this.encode(text.length);
    if (this.blocks++ % BLOCKS_PER_TRAINING === 0) this.train();
    const size = this.encode(text.length);
    return size < text.length ? output.subarray(0, size) : zlibDeflate(text);
  };

  private encode(end: number): number {
    lastSeen.fill(0);
    this.written = this.bits = this.bitCount = 0;
    for (const next of this.header) this.write(next);
    for (let at = 0; at < end;) at = this.encodeStretch(at, Math.min(at + STRETCH_BYTES, end), end);
    this.write(this.literalCodes[END_OF_BLOCK]);
    return this.written + (this.bitCount > 0 ? 1 : 0);
  }

  /** Encodes from `start` to `stop`, or beyond it to finish a match, and says how far it got. */
  private encodeStretch(start: number, stop: number, end: number): number {
    const { literalCodes, lengthCodes, distanceCodes, literalCounts, lengthCounts, distanceCounts } = this;
    let at = start;
    while (at < stop) {
      const word = inputWords.getInt32(at, true);
      const slot =
        Math.imul(word ^ Math.imul(inputWords.getInt32(at + 4, true), 0x2545f491), 0x9e3779b1) >>>
        (32 - HASH_BITS);
      const from = lastSeen[slot];
      const distance = at - from;
      lastSeen[slot] = at;
      if (
        inputWords.getInt32(from, true) !== word ||
        distance === 0 ||
        distance > FURTHEST_MATCH ||
        at + 4 > end
      ) {
        this.write(literalCodes[word & 0xff]);
        literalCounts[word & 0xff]++;
        at++;
        continue;
      }
      const length = matchLength(from, at, Math.min(LONGEST_MATCH, end - at));
      const extra = Math.max(0, 30 - Math.clz32(distance - 1));
      const symbol = 2 * extra + ((distance - 1) >> extra);
      this.write(lengthCodes[length]);
      this.write(withExtraBits(distanceCodes[symbol], (distance - 1) & ((1 << extra) - 1), extra));
      lengthCounts[length]++;
      distanceCounts[symbol]++;
      at += length;
    }
    return at;
  }

  private write(next: Code): void {
    const bits = this.bits | (bitsOf(next) << this.bitCount);
    const bitCount = this.bitCount + lengthOf(next);
    outputWords.setInt32(this.written, bits, true);
    this.written += bitCount >> 3;
    this.bits = bits >> (bitCount & ~7);
    this.bitCount = bitCount & 7;
  }

  /** Makes codes from the symbols counted since the last time. None is over 24 bits with its extra bits. */
  private train(): void {
    const counts = [...this.literalCounts, 1, ...new Array<number>(LENGTH_SYMBOLS).fill(0)];
    for (const { length, symbol } of MATCH_LENGTHS) counts[symbol] += this.lengthCounts[length];
    const codes = huffmanCodes(counts, 15);
    const distanceCodes = huffmanCodes(this.distanceCounts, 11);
    this.literalCodes.set(codes.slice(0, END_OF_BLOCK + 1));
    this.distanceCodes.set(distanceCodes);
    for (const { length, symbol, bits, extra } of MATCH_LENGTHS)
      this.lengthCodes[length] = withExtraBits(codes[symbol], bits, extra);
    this.header = blockHeader([...codes, ...distanceCodes].map(lengthOf));
    for (const counted of [this.literalCounts, this.lengthCounts, this.distanceCounts]) counted.fill(0);
  }
}

/** Each length of a match as its symbol and extra bits. */
const MATCH_LENGTHS = Array.from({ length: LONGEST_MATCH - 2 }, (_, above) => {
  const length = above + 3;
  if (length === LONGEST_MATCH)
    return { length, symbol: FIRST_LENGTH_SYMBOL + LENGTH_SYMBOLS - 1, bits: 0, extra: 0 };
  const extra = Math.max(0, 29 - Math.clz32(above));
  return {
    length,
    symbol: FIRST_LENGTH_SYMBOL + 4 * extra + (above >> extra),
    bits: above & ((1 << extra) - 1),
    extra,
  };
});

/** Of two places whose first four bytes agree. */
function matchLength(from: number, at: number, most: number): number {
  let length = 4;
  for (; length < most; length += 4) {
    const difference = inputWords.getInt32(from + length, true) ^ inputWords.getInt32(at + length, true);
    if (difference === 0) continue;
    length += (31 - Math.clz32(difference & -difference)) >> 3;
    break;
  }
  return Math.min(length, most);
}

function blockHeader(codeLengths: number[]): Code[] {
  const counts = new Int32Array(16);
  for (const length of codeLengths) counts[length]++;
  const codes = huffmanCodes(counts, 7);
  return [
    // The final block, with dynamic codes; then how many codes of each of the three kinds follow.
    code(1, 1),
    code(2, 2),
    code(LENGTH_SYMBOLS, 5),
    code(DISTANCE_SYMBOLS - 1, 5),
    code(HEADER_ORDER.length - 4, 4),
    ...HEADER_ORDER.map((symbol) => code(lengthOf(codes[symbol] ?? 0), 3)),
    ...codeLengths.map((length) => codes[length]),
  ];
}
