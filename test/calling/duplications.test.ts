import fc from 'fast-check';
import { beforeAll, expect, test } from 'vitest';
import { otherBase, randomBases } from '../../bench/calling/simulate.js';
import { Random } from '../../common/random.js';
import { duplicatedRegion, joinDuplications } from '../../genomics/calling/structural/duplications.js';
import { toyBundle } from '../support/bundles.js';

const bases = randomBases(new Random(1), 10_000);
let bundle, contig;
beforeAll(async () => {
  bundle = await toyBundle({ fasta: `>chr1\n${bases}\n` });
  [contig] = bundle.genome.contigs;
});

test('a noisy copy is placed on its source, wherever along it the aligner put the insertion', () => {
  const sizes = [fc.integer({ min: 1, max: 5000 }), fc.integer({ min: 500, max: 4000 }), fc.nat(4000)];
  fc.assert(
    fc.property(...sizes, (start, length, shift) => {
      const source = bases.slice(start - 1, start - 1 + length);
      const cut = shift % length;
      const inserted = [...source.slice(cut), ...source.slice(0, cut)].map((base, at) =>
        at % 50 === 25 ? otherBase(base) : base,
      );
      const found = duplicatedRegion(bundle, contig, start - 1 + cut, inserted.join(''));
      expect(Math.abs(found.start - start)).toBeLessThanOrEqual(30);
      expect(found.end - found.start + 1).toBe(length);
    }),
    { seed: 1, numRuns: 50 },
  );
});

test('bases from elsewhere stay an insertion', () => {
  expect(duplicatedRegion(bundle, contig, 2000, bases.slice(7000, 8000))).toBeNull();
});

test('weak pieces of one duplication make one passing call, which a relative without reads does not carry', () => {
  const piece = (pos, reads) => ({
    contig,
    type: 'DUP',
    pos,
    end: pos + 2000,
    info: {},
    filters: ['weak_support'],
    samples: [reads, 0].map((count) => ({ GT: '0/0', AD: `${30 - count},${count}`, DP: 30, GQ: 20 })),
  });
  const task = { bundle, samples: [{ sex: null }, { sex: null }] };
  expect(joinDuplications([piece(1000, 3), piece(1010, 3), piece(6000, 2)], task)).toMatchObject([
    { pos: 1000, filters: [], samples: [{ GT: '0/1', AD: '24,6' }, { GT: '0/0' }] },
    { pos: 6000, filters: ['weak_support'], samples: [{ GT: '0/0' }, { GT: '0/0' }] },
  ]);
});
