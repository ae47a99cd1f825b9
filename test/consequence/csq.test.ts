import { execFileSync, spawnSync } from 'node:child_process';
import { beforeAll, expect, it } from 'vitest';
import { AlleleAnnotator } from '../../genomics/annotation/annotator.js';
import { CsqWriter } from '../../genomics/annotation/csq.js';
import { ByteWriter } from '../../genomics/formats/byte-writer.js';
import { toyBundle } from '../support/bundles.js';
import { fasta, PLUS, toyAnnotator, vcf } from './toy.js';

const CONTIGS = { P: PLUS, EMPTY: PLUS, MT: PLUS, GAP: 'N'.repeat(20) + PLUS };
const hasBcftools = spawnSync('bcftools', ['plugin', '-l']).stdout?.includes('split-vep');

let annotator;
beforeAll(async () => {
  const transcripts = [
    { id: 'coding', gene: 'A%2CB%3BC', exons: [[1, 53]], cds: [11, 43] },
    {
      id: 'rna',
      exons: [
        [1, 3],
        [51, 53],
      ],
    },
    { id: 'near', exons: [[45, 53]] },
  ];
  const gnomad = vcf(
    ['AF', 'nhomalt', 'sift_max', 'revel_max'],
    'P 29 . C T . PASS AF=0.25;nhomalt=3;sift_max=0.01;revel_max=0.95',
  );
  ({ annotator } = await toyAnnotator(CONTIGS, transcripts, {
    options: { scores: true },
    gnomad: { text: gnomad, covers: 'P\t10\t43\n' },
    clinvar: vcf(
      ['CLNSIG', 'CLNREVSTAT'],
      'P 25 77 G GCAG . . CLNSIG=Pathogenic|risk_factor;CLNREVSTAT=reviewed_by_expert_panel',
    ),
    alphamissense: '#CHROM\tPOS\tREF\tALT\tam_pathogenicity\tam_class\nP\t29\tC\tT\t0.05\tlikely_benign\n',
  }));
});

function csqOf(record, using = annotator, writer = new CsqWriter({ scores: true })) {
  const [chrom, pos, ref, alt] = record.split(' ');
  const alts = alt.split(',');
  const out = new ByteWriter(16);
  writer.write(
    out,
    ref,
    alts,
    alts.map((one) => using.annotate(chrom, Number(pos), ref, one)),
  );
  return out.toString();
}

function entries(record, using = annotator) {
  const fields = /Format: (.*)"/.exec(new CsqWriter({ scores: true }).headerLines[0])[1].split('|');
  return csqOf(record, using)
    .split(',')
    .map((entry) => {
      const values = entry.split('|');
      expect(values).toHaveLength(fields.length);
      return Object.fromEntries(fields.map((field, index) => [field, values[index]]));
    });
}

it('has an entry for each transcript, with the allele’s data on all', () => {
  const shared = { gnomAD_AF: '0.25', gnomAD_nhomalt: '3', gnomAD_status: 'found', HGVSg: 'P:g.29C>T' };
  const scores = { REVEL: '0.95', REVEL_ACMG: 'PP3_Strong', am_ACMG: 'BP4_Moderate', SpliceAI: '' };
  expect(entries('P 29 C T')).toMatchObject([
    { ...shared, ...scores, SYMBOL: 'A&B%3BC', Amino_acids: 'P/S', SIFT: 'deleterious(0.01)', PICK: '1' },
    { ...shared, INTRON: '1/1', HGVSc: 'rna:n.4-22C>T', STRAND: '1', PICK: '' },
    { ...shared, Consequence: 'upstream_gene_variant', DISTANCE: '16', HGVSc: '' },
  ]);
});

it('tells absent from not covered', () => {
  expect(entries('P 30 C A')[0]).toMatchObject({ gnomAD_AF: '', gnomAD_status: 'absent' });
  expect(entries('P 5 G A')[0]).toMatchObject({ gnomAD_AF: '', gnomAD_status: 'not_covered' });
});

it('finds one ClinVar record under every spelling', () => {
  for (const record of ['P 16 A ACAG', 'P 16 ACAGCAGCAG ACAGCAGCAGCAG']) {
    expect(entries(record)[0]).toMatchObject({
      CLIN_SIG: 'Pathogenic&risk_factor',
      ClinVar_stars: '3',
      ClinVar_id: '77',
    });
  }
});

it('spells and numbers the alleles of a record as VEP does', () => {
  const picked = entries('P 16 ACAG A,*,GCAG,ACAGCAG').filter(({ PICK }) => PICK);
  expect(picked.map(({ Allele, ALLELE_NUM }) => `${ALLELE_NUM} ${Allele}`)).toEqual([
    '1 A',
    '3 GCAG',
    '4 ACAGCAG',
  ]);
  expect(entries('P 16 ACAG A,*')[0].Allele).toBe('-');
  expect(entries('P 16 A G')[0].HGVSp).toBe('p.Lys2%3D');
  expect(csqOf('P 29 G T,*')).toBe('');
});

it('says intergenic only where gene models could have said otherwise', async () => {
  expect(entries('EMPTY 29 C T')).toMatchObject([{ Consequence: 'intergenic_variant', WARNING: '' }]);
  expect(entries('GAP 3 C T')).toMatchObject([{ Consequence: 'intergenic_variant', WARNING: 'no_sequence' }]);
  expect(entries('MT 29 C T')).toMatchObject([{ Consequence: '' }]);
  const bare = new AlleleAnnotator(await toyBundle({ fasta: fasta(CONTIGS) }));
  expect(entries('P 29 C T', bare)).toMatchObject([{ Consequence: '', gnomAD_status: '' }]);
});

it('does not depend on the order of the records', () => {
  const records = [...PLUS].flatMap((ref, at) => [`P ${at + 1} ${ref} ${ref}TT`, `EMPTY ${at + 1} ${ref} N`]);
  const writer = new CsqWriter({ scores: true });
  const backwards = records.toReversed().map((record) => csqOf(record, annotator, writer));
  expect(backwards.reverse()).toEqual(records.map((record) => csqOf(record)));
});

it.skipIf(!hasBcftools)('is read by bcftools +split-vep', () => {
  const header = ['##fileformat=VCFv4.2', '##contig=<ID=P>', ...new CsqWriter({ scores: true }).headerLines];
  const lines = ['#CHROM POS ID REF ALT QUAL FILTER INFO', `P 29 . C T . . CSQ=${csqOf('P 29 C T')}`];
  const input = [...header, ...lines.map((line) => line.replaceAll(' ', '\t')), ''].join('\n');
  const format = '%Consequence %HGVSp %gnomAD_AF %gnomAD_status\n';
  const output = execFileSync('bcftools', ['+split-vep', '-s', 'worst', '-f', format, '-'], { input });
  expect(output.toString()).toBe('missense_variant p.Pro7Ser 0.25 found\n');
});
