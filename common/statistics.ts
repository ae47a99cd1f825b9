export function sum(numbers: readonly number[]): number {
  return numbers.reduce((total, number) => total + number, 0);
}

export function rounded(value: number, decimals: number): number {
  return Number(value.toFixed(decimals));
}

/** The log10 chance of the reads, in a given order, where each shows the allele with chance `fraction`. */
export function logLikelihood(reads: number, depth: number, fraction: number): number {
  return reads * Math.log10(fraction) + (depth - reads) * Math.log10(1 - fraction);
}

/** The same where the fraction is any one of several. */
export function meanLogLikelihood(reads: number, depth: number, fractions: number[]): number {
  const each = fractions.map((fraction) => logLikelihood(reads, depth, fraction));
  const best = Math.max(...each);
  return best + Math.log10(sum(each.map((value) => 10 ** (value - best))) / each.length);
}

/** Fisher's exact test, two-sided, of the table with rows `[a, b]` and `[c, d]`. */
export function fisherTest([a, b]: [number, number], [c, d]: [number, number]): number {
  const lowest = Math.max(0, a - d);
  const highest = a + Math.min(b, c);
  // Each table's chance follows from the one before, so no factorial is needed.
  const logWeights = [0];
  for (let cell = lowest; cell < highest; cell++) {
    const ratio = ((a + b - cell) * (a + c - cell)) / ((cell + 1) * (d - a + cell + 1));
    logWeights.push(logWeights.at(-1)! + Math.log(ratio));
  }
  const peak = logWeights.reduce((most, value) => Math.max(most, value));
  const weights = logWeights.map((value) => Math.exp(value - peak));
  const observed = weights[a - lowest] * (1 + 1e-7);
  return sum(weights.filter((weight) => weight <= observed)) / sum(weights);
}

/** NaN for no numbers. */
export function median(numbers: readonly number[]): number {
  const sorted = Float64Array.from(numbers).sort();
  return (sorted[sorted.length >> 1] + sorted[(sorted.length - 1) >> 1]) / 2;
}
