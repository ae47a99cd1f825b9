import fc from 'fast-check';
import { expect, test } from 'vitest';
import { constraintLayer } from '../../genomics/reference/layers/constraint/index.js';
import { dosageLayer } from '../../genomics/reference/layers/dosage/index.js';
import { regulatoryLayer } from '../../genomics/reference/layers/regulatory/index.js';
import { StructuralAnnotator } from '../../genomics/structural/annotator.js';
import { toyBundle } from '../support/bundles.js';
import { describeWithData, sharedData } from '../support/shared-data.js';
import { curationList, fasta, record, sitesVcf, table } from './toy.js';

const GENOME = fasta({ chr1: 400_000, chr2: 100 });

async function annotatorOf(sources) {
  const annotator = new StructuralAnnotator(await toyBundle({ fasta: GENOME, ...sources }));
  return (text) => annotator.annotate(record(text), 0).sv;
}

test('a track finds what a scan finds', async () => {
  const span = fc
    .tuple(fc.integer({ min: 1, max: 300_000 }), fc.nat(16), fc.integer({ min: -1, max: 1 }))
    .map(([start, power, nudge]) => [start, start + Math.max(0, 2 ** power - 1 + nudge)]);
  const spans = fc.sample(span, { seed: 1, numRuns: 2000 });
  const bundle = await toyBundle({
    fasta: GENOME,
    regulatory: table(...spans.map(([start, end], index) => ['1', start - 1, end, index])),
  });
  const entries = bundle.layer(regulatoryLayer).track.on(bundle.genome.contig('1'));
  const atAnEnd = fc.constantFrom(...spans).map(([, end]) => [end, end]);
  fc.assert(
    fc.property(fc.oneof(span, atAnEnd), fc.nat(300), fc.nat(100_000), ([start, end], shortest, longest) => {
      const fits = ([from, to]) =>
        from <= end && to >= start && to - from + 1 >= shortest && to - from + 1 <= longest;
      const found = entries
        .overlapping(start, end, shortest, longest)
        .map((index) => parseInt(entries.label(index)));
      expect(found.sort()).toEqual([...spans.keys()].filter((index) => fits(spans[index])).sort());
    }),
    { seed: 2, numRuns: 300 },
  );
});

test('constraint is merged field by field, from the main transcript', async () => {
  const bundle = await toyBundle({
    fasta: GENOME,
    constraint: [
      table(
        ['gene', 'transcript', 'canonical', 'mane_select', 'lof.pLI', 'lof.oe_ci.upper', 'mis.z_score'],
        ['A', 'ENST1', 'false', 'false', 0.1, 0.1, 0.1],
        ['A', 'ENST2', 'true', 'true', 0, 'NA', 'NA'],
      ),
      table(['gene', 'pLI', 'oe_lof_upper'], ['A', 0.5, 0.4]),
      table(['gene', 'mis_z', 'pLI'], ['A', -2.5, 0.7]),
    ],
  });
  expect(bundle.layer(constraintLayer).gene('A')).toEqual({
    pli: 0,
    loeuf: 0.4,
    loeufLimit: 0.35,
    missenseZ: -2.5,
  });
  expect(bundle.layer(constraintLayer).gene('constructor')).toBeNull();
});

test("ClinGen's tracks and lists are merged, the earlier winning", async () => {
  const bundle = await toyBundle({
    fasta: GENOME,
    dosage: [
      table(["track name='Haploinsufficiency Scores'"], ['chr1', 99, 200, 'A', 3]),
      curationList('gene', ['A', 'chr1:100-200', 1, 40], ['B', 'tbd', 30, 'Not yet evaluated']),
    ],
  });
  const dosage = bundle.layer(dosageLayer);
  expect(dosage.gene('A')).toMatchObject({ haploinsufficiency: 3, triplosensitivity: 40 });
  expect(dosage.gene('B')).toMatchObject({ haploinsufficiency: 30, triplosensitivity: null });
  expect(dosage.overlapping(bundle.genome.contig('1'), 1, 100)).toMatchObject([
    { id: 'A', start: 100, end: 200 },
  ]);
});

test.each([
  ['dosage', `#Genomic Locations are reported on GRCh37 (hg19)\n${curationList('gene')}`, /is on GRCh37/],
  ['dosage', table(['chr1', 1, 2, 'A', 3]), /which score/],
  ['constraint', table(['gene', 'other'], ['A', 1]), /no pLI/],
  ['gnomad_sv', table(['1', 1, 2]), /no header/],
  ['regulatory', 'some text\n', /neither BED nor GFF/],
])('a wrong file for %s is refused', async (layer, text, message) => {
  await expect(toyBundle({ fasta: GENOME, [layer]: text })).rejects.toThrow(message);
});

test('absence counts only within what a source covers, and the earlier source wins', async () => {
  const annotate = await annotatorOf({
    gnomad_sv: [
      { text: sitesVcf('1 1000 <DEL> END=2100;AF=0.1'), covers: table(['1', 0, 10_000]) },
      { text: sitesVcf('1 1000 <DEL> END=2000;AF=0.2'), covers: table(['1', 0, 10_000]) },
    ],
  });
  expect(annotate('1 1000 N <DEL> END=2000').gnomad_af).toBe(0.1);
  expect(annotate('1 5000 N <DEL> END=6000').gnomad_status).toBe('absent');
  for (const unknown of ['1 9000 N <DEL> END=11000', '1 5000 N <INV> END=6000', '1 5000 N <DEL> END=5020']) {
    expect(annotate(unknown).gnomad_status).toBe('not_covered');
  }
});

test("ENCODE's elements are typed, with promoters first", async () => {
  const annotate = await annotatorOf({
    regulatory: table(['chr1', 100, 200, 'D1', 'E1', 'dELS'], ['chr1', 300, 400, 'D2', 'E2', 'PLS']),
  });
  expect(annotate('1 50 N <DEL> END=500').regulatory).toEqual([
    { id: 'E2', type: 'promoter', start: 301, end: 400 },
    { id: 'E1', type: 'enhancer', start: 101, end: 200 },
  ]);
});

describeWithData("the providers' own formats", () => {
  const excerpt = (name) => ({ path: sharedData('reference/upstream-excerpts', name) });

  test('gnomAD-SV v4', async () => {
    const annotate = await annotatorOf({ gnomad_sv: excerpt('gnomad.v4.0.sv.chr1.vcf.gz') });
    expect(annotate('1 61310 N <INS:ME:ALU> SVLEN=281').gnomad_af).toBe(8e-6);
    expect(annotate('1 12000 N <DEL> END=32000').gnomad_af).toBe(0.09501);
    expect(annotate('1 12000 N <DUP> END=32000').gnomad_af).toBeCloseTo(0.329061 - 0.09501, 4);
  });

  test('gnomAD-SV v2', async () => {
    const annotate = await annotatorOf({
      assembly: 'GRCh37',
      gnomad_sv: excerpt('gnomad_v2.1_sv.sites.GRCh37.vcf.gz'),
    });
    expect(annotate('1 40000 N <DUP> END=47200').population).toMatchObject([
      { af: 0.068963, overlap: 1, reliable: false },
    ]);
    expect(annotate('1 46000 N <DEL> END=111250').gnomad_af).toBeCloseTo(0.09479 + 0.270108);
  });

  test("DGV, and dbVar's layout of ClinVar", async () => {
    const annotator = new StructuralAnnotator(
      await toyBundle({
        fasta: fasta({ chr1: 3_000_000 }),
        dgv: excerpt('DGV.GRCh38_hg38_variants.txt'),
        clinvar_sv: excerpt('dbVar.GRCh38.variant_call.vcf.gz'),
      }),
    );
    const annotate = (text) => annotator.annotate(record(text), 0).sv;
    expect(annotate('1 10000 N <DUP> END=22118').dgv_af).toBeCloseTo(10 / 97);
    expect(annotate('1 10000 N <DEL> END=2649537').clinvar[0]).toMatchObject({
      id: 'RCV003226604',
      significance: 'Pathogenic',
      stars: null,
      overlap: 1,
    });
  });
});
