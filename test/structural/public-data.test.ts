import { beforeAll, expect, test } from 'vitest';
import { accuracyOf, rankTruthSet } from '../../bench/structural/truth.js';
import { textFile } from '../../genomics/formats/text/lines.js';
import { tableRows } from '../../genomics/formats/text/rows.js';
import { constraintLayer } from '../../genomics/reference/layers/constraint/index.js';
import { isStructural, StructuralAnnotator } from '../../genomics/structural/annotator.js';
import { vcfRecords } from '../../genomics/reference/intervals/known-variants.js';
import { sharedBundle } from '../support/bundles.js';
import { describeWithData, sharedData } from '../support/shared-data.js';
import { record } from './toy.js';

describeWithData('structural variants on real data', () => {
  const bundles = {};
  const annotators = {};
  beforeAll(async () => {
    for (const assembly of ['GRCh38', 'GRCh37']) {
      bundles[assembly] = await sharedBundle(assembly);
      annotators[assembly] = new StructuralAnnotator(bundles[assembly]);
    }
  }, 600_000);
  const annotate = (assembly, text) => annotators[assembly].annotate(record(text), 0);

  test("ClinVar's copy-number variants are ranked within the targets", { timeout: 120_000 }, async () => {
    const rows = await rankTruthSet(bundles.GRCh38, sharedData('truth/sv/clinvar_cnv.tsv.gz'));
    const accuracy = accuracyOf(
      rows.filter(({ label }) => label === 1 || label === 5),
      'varloom',
    );
    expect(accuracy.pathogenic).toBeGreaterThanOrEqual(0.68);
    expect(accuracy.benign).toBeGreaterThanOrEqual(0.11);
    expect(accuracy.opposite).toBeLessThanOrEqual(0.0065);
  });

  test("every caller's records are understood", { timeout: 120_000 }, async () => {
    const notAnnotated = [];
    let records = 0;
    const manifest = textFile(sharedData('truth/sv/vcf/MANIFEST.tsv'));
    for await (const { file, assembly } of tableRows(manifest, { required: ['file'] })) {
      const readAs = assembly in annotators ? assembly : 'GRCh37';
      const annotator = annotators[readAs];
      for await (const line of vcfRecords(textFile(sharedData('truth/sv/vcf', file)), readAs)) {
        records++;
        // A few records have lost their REF, and are turned away before they get here.
        if (line.ref === '') continue;
        for (const [index, alt] of line.alts.entries()) {
          const result = isStructural(line, index) ? annotator.annotate(line, index) : { code: 'small' };
          if (result.code && result.code !== 'unknown_contig')
            notAnnotated.push(`${file} ${alt} ${result.code}`);
        }
      }
    }
    expect(records).toBe(18_324);
    expect(notAnnotated).toEqual(['longranger_colo829.vcf.gz <UNK> unknown_sv_type']);
  });

  test.each([
    ['GRCh38', '17 43040000 N <DEL> END=43130000'],
    ['GRCh37', '17 41190000 N <DEL> END=41280000'],
  ])('a deletion of BRCA1 is pathogenic on %s', (assembly, text) => {
    const { sv } = annotate(assembly, text);
    expect(sv.rank).toBe(5);
    expect(sv.genes[0]).toMatchObject({ symbol: 'BRCA1', coding_fraction: 1, haploinsufficiency: 3 });
  });

  test('the Philadelphia chromosome fuses BCR to ABL1 in frame', () => {
    expect(annotate('GRCh38', '22 23291000 N N[9:130840000[').sv.fusions).toEqual([
      {
        five_prime_gene: 'BCR',
        three_prime_gene: 'ABL1',
        five_prime_location: 'intron 14',
        three_prime_location: 'intron 1',
        frame: 'in_frame',
      },
    ]);
  });

  test('the loss of SMN1 is not benign for being common', () => {
    expect(annotate('GRCh38', '5 70925000 N <DEL> END=70954000').sv.rank).toBe(3);
  });

  test('a whole chromosome has true totals in a row of bounded size', () => {
    const { sv, geneSymbols } = annotate('GRCh38', '1 1 N <DEL> END=248956422');
    expect(sv.gene_count).toBeGreaterThan(1900);
    expect(geneSymbols).toHaveLength(sv.gene_count);
    expect(sv.genes[0].haploinsufficiency).toBe(3);
    expect(JSON.stringify(sv).length).toBeLessThan(50_000);
  });

  test('constraint is found under the symbol that the gene models use', () => {
    expect(bundles.GRCh38.layer(constraintLayer).gene('H1-4')?.pli).toBeTypeOf('number');
  });
});
