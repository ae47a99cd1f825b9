import { expect, test } from 'vitest';
import { Random } from '../../common/random.js';
import { ERROR_RATE, estimateContamination } from '../../genomics/calling/qc/contamination.js';

/** The sites of a person mixed with a stranger, both drawn from the same allele frequencies. */
function* mixture(fraction, { count = 3000, depth = 30, error = 0.001, spacing = 1000 } = {}) {
  const random = new Random(3);
  const draws = (times, chance) => Array.from({ length: times }).filter(() => random.next() < chance).length;
  for (let site = 0; site < count; site++) {
    const frequency = random.next();
    const [own, other] = [draws(2, frequency), draws(2, frequency)];
    const share = ((1 - fraction) * own + fraction * other) / 2;
    const alternate = draws(depth, share * (1 - 2 * error) + error);
    if (own > 0) yield { chrom: '1', pos: site * spacing, depths: [depth - alternate, alternate] };
  }
}

test.each([
  [0, {}, 'clean'],
  [0.005, {}, 'clean'],
  [0.05, {}, 'contaminated'],
  [0.05, { depth: 600, count: 300 }, 'contaminated'],
  [0, { depth: 600, count: 300 }, 'clean'],
  [0.25, {}, 'contaminated'],
])('a share of %d of foreign reads is estimated, with %o', (fraction, options, verdict) => {
  const found = estimateContamination(mixture(fraction, options));
  expect(found.verdict).toBe(verdict);
  expect(Math.abs(found.fraction - fraction)).toBeLessThanOrEqual(0.006 + fraction / 5);
});

test("a nanopore's errors are not taken for a stranger", () => {
  expect(estimateContamination(mixture(0, { error: 0.02 }), ERROR_RATE.nanopore).verdict).toBe('clean');
});

test.each([
  ['few sites', mixture(0, { count: 20 })],
  ['shallow sites', mixture(0.05, { depth: 6 })],
  ['crowded sites', mixture(0.2, { spacing: 2 })],
])('%s give no verdict', (_name, sites) => {
  expect(estimateContamination(sites)).toMatchObject({ fraction: null, verdict: 'too_few_sites' });
});
