import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { beforeAll, describe, expect, test } from 'vitest';
import { Random } from '../../common/random.js';
import { END_OF_FILE } from '../../genomics/formats/bgzf/block.js';
import { bgzfBlocks } from '../../genomics/formats/bgzf/writer.js';
import { canonicalContigName, isPseudoautosomal } from '../../genomics/reference/assemblies.js';
import { randomBases } from '../../genomics/reference/demo/genome.js';
import { normalizeAllele } from '../../genomics/reference/allele.js';
import { toyBundle } from '../support/bundles.js';
import { alleleOf, TOY_SEQUENCE } from './toy-data.js';

const random = new Random(7);
// Known stretches that cross pages, between runs of N long enough to fill BGZF blocks.
const WRITTEN = `${randomBases(random, 70_001)}${'N'.repeat(400_000)}acgtRYn${randomBases(random, 131_000).toLowerCase()}${'N'.repeat(200_000)}`;
const EXPECTED = WRITTEN.toUpperCase().replace(/[^ACGT]/g, 'N');
const TEXT = Buffer.from(`>chr1 a description\n${WRITTEN.replace(/.{63}/g, '$&\n')}\n>chrM\r\nACGT\r\nAC`);

describe.each([
  ['plain', TEXT],
  ['gzipped', gzipSync(TEXT)],
  ['bgzipped', Buffer.concat([bgzfBlocks(TEXT), END_OF_FILE])],
])('a %s FASTA', (_form, fasta) => {
  test('reads back in upper case, with N for whatever is unknown', async () => {
    const { genome } = await toyBundle({ fasta });
    const contig = genome.contig('1');
    expect(genome.contigs).toEqual([
      { index: 0, name: 'chr1', length: WRITTEN.length, mitochondrial: false },
      { index: 1, name: 'chrM', length: 6, mitochondrial: true },
    ]);
    expect(genome.bases(contig, 1, contig.length) === EXPECTED).toBe(true);
    expect(genome.bases(genome.contig('MT'), -1, 8)).toBe('NNACGTACNN');
    expect(genome.sequenceRegions(contig)).toEqual([
      { start: 1, end: 70_001 },
      { start: 470_002, end: 470_005 },
      { start: 470_009, end: 601_008 },
    ]);
    const nearAnEdge = fc.tuple(
      fc.constantFrom(65_536, 70_001, 470_005, 524_288, 601_008),
      fc.integer({ min: -40, max: 40 }),
    );
    fc.assert(
      fc.property(nearAnEdge, fc.integer({ min: 1, max: 60 }), ([edge, offset], length) => {
        const [start, end] = [edge + offset, edge + offset + length - 1];
        const expected = EXPECTED.slice(start - 1, end);
        expect(genome.bases(contig, start, end)).toBe(expected);
        expect(genome.baseAt(contig, start)).toBe(expected.charCodeAt(0));
        expect(genome.hasSequence(contig, start, end)).toBe(!expected.includes('N'));
      }),
      { seed: 1 },
    );
  });
});

test.each([
  ['##fileformat=VCFv4.2\n', /does not begin with ">"/],
  ['', /is empty/],
  [gzipSync(TEXT).subarray(0, 5000), /cut short or corrupt/],
  [bgzfBlocks(TEXT), /no BGZF end marker/],
  [`>chrM\n${'A'.repeat(16571)}`, /UCSC hg19/],
])('a FASTA that cannot serve is refused (%#)', async (fasta, message) => {
  await expect(toyBundle({ fasta })).rejects.toThrow(message);
});

test("a contig's spellings agree, but not with the other assembly's accession", () => {
  const canonical = (name) => canonicalContigName('GRCh38', name);
  expect(['17', 'chr17', 'Chr17', 'NC_000017.11'].map(canonical)).toEqual(['17', '17', '17', '17']);
  expect(['M', 'chrM', 'MT', 'NC_012920.1'].map(canonical)).toEqual(['MT', 'MT', 'MT', 'MT']);
  expect(canonical('NC_000017.10')).toBe('NC_000017.10');
  expect([10000, 10001].map((pos) => isPseudoautosomal('GRCh38', 'chrX', pos))).toEqual([false, true]);
});

describe('normalising', () => {
  const REPEATS = 'AAACACACGGTTTTTGCAGCAGCAGA';
  let bundle;
  beforeAll(
    async () => (bundle = await toyBundle({ fasta: `>P\n${TOY_SEQUENCE}\n>S\n${REPEATS}\n>G\nNNNNAAAC\n` })),
  );

  test.each([
    ['P 25 G GCAG', 'P 16 A ACAG'],
    ['P 16 ACAGCAGCAG ACAGCAGCAGCAG', 'P 16 A ACAG'],
    ['P 28 GCC GTC', 'P 29 C T'],
    ['P 28 GCCA GTTA', 'P 29 CC TT'],
    ['P 23 CAG ', 'P 16 ACAG A'],
    ['S 2 AA A', 'S 1 AA A'],
    ['G 6 AA A', 'G 5 AA A'],
    ['G 2 TCC TC', 'G 2 TC T'],
  ])('%s becomes %s', (given, expected) => {
    expect(normalizeAllele(bundle.genome, alleleOf(bundle, given))).toEqual(alleleOf(bundle, expected));
  });

  test('keeps the change, and gives every spelling of it one form', () => {
    const applied = ({ pos, ref, alt }) =>
      REPEATS.slice(0, pos - 1) + alt + REPEATS.slice(pos - 1 + ref.length);
    const contig = bundle.genome.contig('S');
    const inserted = fc.string({ unit: fc.constantFrom(...'ACGT'), maxLength: 4 });
    fc.assert(
      fc.property(fc.integer({ min: 1, max: REPEATS.length }), fc.nat(6), inserted, (pos, length, alt) => {
        const allele = { contig, pos, ref: REPEATS.slice(pos - 1, pos - 1 + length), alt };
        fc.pre(allele.ref !== alt);
        const normalised = normalizeAllele(bundle.genome, allele);
        expect(applied(normalised)).toBe(applied(allele));
        expect(
          normalizeAllele(bundle.genome, { contig, pos: 1, ref: REPEATS, alt: applied(allele) }),
        ).toEqual(normalised);
      }),
      { seed: 1, numRuns: 500 },
    );
  });
});
