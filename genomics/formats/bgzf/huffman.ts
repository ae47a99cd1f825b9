/** A symbol's code in one number: its bits, lowest first as deflate wants them, above five bits of length. */
export type Code = number;

export function code(bits: number, length: number): Code {
  return (bits << 5) | length;
}

export function bitsOf(packed: Code): number {
  return packed >> 5;
}

export function lengthOf(packed: Code): number {
  return packed & 31;
}

/** The code followed by `length` more bits. */
export function withExtraBits(first: Code, bits: number, length: number): Code {
  return first + code(bits << lengthOf(first), length);
}

/** Canonical Huffman codes of at most `longest` bits. Every symbol gets one, even if it was never counted. */
export function huffmanCodes(counts: ArrayLike<number>, longest: number): Code[] {
  let lengths: number[];
  // Raising the weight of rare symbols flattens the tree until it fits.
  let floor = Math.max(1, Array.from(counts).reduce((sum, count) => sum + count) / 2 ** longest);
  do {
    lengths = treeDepths(Array.from(counts, (count) => Math.max(count, floor)));
    floor *= 2;
  } while (Math.max(...lengths) > longest);

  const codes: Code[] = [];
  for (let length = 1, next = 0; length <= longest; length++, next <<= 1) {
    for (let symbol = lengths.indexOf(length); symbol >= 0; symbol = lengths.indexOf(length, symbol + 1)) {
      codes[symbol] = code(reversed(next++, length), length);
    }
  }
  return codes;
}

/** Huffman's algorithm with two queues: the leaves by weight, and the joined nodes as they are made. */
function treeDepths(weights: number[]): number[] {
  const leafCount = weights.length;
  const leaves = weights.map((_, leaf) => leaf).sort((first, second) => weights[first] - weights[second]);
  const parents = new Int32Array(2 * leafCount - 1);
  let nextLeaf = 0;
  let nextJoined = leafCount;
  const takeLightest = (): number => {
    const isLeaf =
      nextLeaf < leafCount &&
      (nextJoined === weights.length || weights[leaves[nextLeaf]] <= weights[nextJoined]);
    const node = isLeaf ? leaves[nextLeaf++] : nextJoined++;
    parents[node] = weights.length;
    return weights[node];
  };
  while (weights.length < parents.length) weights.push(takeLightest() + takeLightest());
  const depths = new Uint16Array(parents.length);
  for (let node = parents.length - 2; node >= 0; node--) depths[node] = depths[parents[node]] + 1;
  return Array.from(depths.subarray(0, leafCount));
}

function reversed(bits: number, length: number): number {
  let result = 0;
  for (let bit = 0; bit < length; bit++) result = (result << 1) | ((bits >> bit) & 1);
  return result;
}
