import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { beforeAll, describe, expect, test } from 'vitest';
import { randomBases } from '../../bench/calling/simulate.js';
import { Random } from '../../common/random.js';
import { sampleIds } from '../../genomics/calling/assay.js';
import { splitHaplotype } from '../../genomics/calling/calls/haplotype.js';
import { CoverageTally } from '../../genomics/calling/qc/coverage.js';
import { subtractSpans } from '../../genomics/calling/reference/layout.js';
import { readTargets } from '../../genomics/calling/targets.js';
import { Regions } from '../../genomics/reference/regions.js';
import { toyBundle } from '../support/bundles.js';
import { temporaryDirectory } from '../support/temporary.js';

let bundle;
beforeAll(async () => {
  const bases = randomBases(new Random(1), 90);
  bundle = await toyBundle({ fasta: `>chr1\nGCATTTTGCA${bases}${'N'.repeat(100)}\n>chr2\n${bases}\n` });
});

const positionsOf = (spans) =>
  spans.flatMap(({ start, end }) => Array.from({ length: end - start + 1 }, (_, step) => start + step));
const anySpan = fc
  .tuple(fc.integer({ min: 1, max: 50 }), fc.nat(15))
  .map(([start, more]) => ({ start, end: start + more }));

describe('an interval file', () => {
  function read(content) {
    const path = join(temporaryDirectory(), 'targets.bed');
    writeFileSync(path, content);
    return readTargets(path, bundle);
  }

  test('may be gzipped, unsorted and overlapping, with headers and any spelling of a contig', async () => {
    const { targets, warnings } = await read(
      gzipSync('track name=kit\r\n# note\r\n1\t20\t30\tb\r\nchr1 0 25\r\n'),
    );
    expect(targets.spans(bundle.genome.contigs[0])).toEqual([{ start: 1, end: 30 }]);
    expect(warnings).toEqual([]);
  });

  test('may reach beyond a partial bundle, with a warning', async () => {
    const { warnings } = await read('chr1\t0\t10\nchr7\t0\t10\nchr1\t150\t160\n');
    expect(warnings).toMatchObject([{ code: 'targets_without_sequence', count: 2, line: 2 }]);
  });

  test.each([
    ['', 1, 'no regions'],
    ['# only a comment\n', 1, 'no regions'],
    ['chrZ\t0\t53\n', 1, '"chrZ" is no contig'],
    ['chr1\t0\t10\nchrZ\t0\t53\n', 2, '"chrZ" is no contig'],
    ['chr1\t0\t10\nchr1\tten\t20\n', 2, 'start'],
    ['chr1\t20\t10\n', 1, 'end'],
    ['chr1\t0\t201\n', 1, 'beyond chr1'],
    ['# kit\nchr7\t0\t10\nchr1\t150\t160\n', 2, 'no sequence'],
  ])('%j is refused at line %i', async (content, line, cause) => {
    await expect(read(content)).rejects.toMatchObject({
      data: { code: 'invalid_intervals', line, detail: expect.stringContaining(cause) },
    });
  });
});

test('subtracting spans agrees with subtracting positions', () => {
  const [contig] = bundle.genome.contigs;
  const agrees = fc.property(anySpan, fc.array(anySpan, { maxLength: 4 }), (span, others) => {
    const holes = Regions.from(others.map((other) => ({ contig, ...other }))).spans(contig);
    expect(positionsOf(subtractSpans(span, holes))).toEqual(
      positionsOf([span]).filter((pos) => !positionsOf(holes).includes(pos)),
    );
  });
  fc.assert(agrees, { seed: 1 });
});

test('coverage agrees with looking at every target base', () => {
  const { contigs } = bundle.genome;
  const perContig = fc.record({
    spans: fc.array(anySpan, { maxLength: 4 }),
    depths: fc.array(fc.constantFrom(0, 0, 3, 12), { maxLength: 70, size: 'max' }),
  });
  const agrees = fc.property(fc.tuple(perContig, perContig), (given) => {
    const targets = Regions.from(
      contigs.flatMap((contig) => given[contig.index].spans.map((span) => ({ contig, ...span }))),
    );
    const tally = new CoverageTally(bundle, targets);
    for (const contig of contigs)
      given[contig.index].depths.forEach((depth, at) => tally.add(contig, at + 1, depth));
    const { gaps, zones, histogram } = tally.finish();

    const bases = contigs.flatMap((contig) =>
      positionsOf(targets.spans(contig)).map((pos) => ({
        place: `${contig.name}:${pos}`,
        depth: given[contig.index].depths[pos - 1] ?? 0,
      })),
    );
    const listed = gaps.flatMap((gap) => positionsOf([gap]).map((pos) => `${gap.chrom}:${pos}`));
    expect(listed).toEqual(bases.filter(({ depth }) => depth < 10).map(({ place }) => place));
    expect(zones.autosomal.depthSum).toBe(bases.reduce((sum, { depth }) => sum + depth, 0));
    expect(histogram[3] ?? 0).toBe(bases.filter(({ depth }) => depth === 3).length);
  });
  fc.assert(agrees, { seed: 1 });
});

test.each([
  ['GCA', 'TCG', '1X1M1X', ['1 G T', '3 A G']],
  ['GCATTTTG', 'GGATTTG', '1M1X4M1D1M', ['2 C G', '3 AT A']],
  ['GCATTTTG', 'GCATTTTTTG', '7M2I1M', ['3 A ATT']],
  ['GCATTTTG', 'GCATTG', undefined, ['3 ATT A']],
])('the haplotype %s>%s (%s) splits into %j', (ref, alt, cigar, expected) => {
  const changes = splitHaplotype(
    bundle.genome,
    { contig: bundle.genome.contigs[0], pos: 1, ref, alt },
    cigar,
  );
  expect(changes.map((change) => `${change.pos} ${change.ref} ${change.alt}`)).toEqual(expected);
});

test('any labels give distinct ids that are safe as file names and arguments', () => {
  const labels = fc.uniqueArray(fc.string({ minLength: 1, unit: fc.constantFrom(...'aA -/.\\é') }), {
    maxLength: 16,
  });
  const areSafe = fc.property(labels, (given) => {
    const ids = sampleIds(given);
    expect(new Set(ids.map((id) => id.toLowerCase())).size).toBe(given.length);
    for (const id of ids) expect(id).toMatch(/^[a-z\d][\w.-]*$/i);
  });
  fc.assert(areSafe, { seed: 1 });
});
