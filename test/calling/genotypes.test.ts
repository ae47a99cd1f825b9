import { beforeAll, describe, expect, test } from 'vitest';
import { sampleNamed } from '../../bench/calling/truth-sets.js';
import { VcfHeader } from '../../genomics/formats/vcf/header.js';
import { VcfRecord } from '../../genomics/formats/vcf/record.js';
import { allowForSlippage } from '../../genomics/calling/calls/slippage.js';
import { RelatednessTally } from '../../genomics/calling/qc/relatedness.js';
import { relatednessWarnings } from '../../genomics/inheritance/relatedness.js';
import { RoleTally } from '../../genomics/calling/qc/roles.js';
import { toyBundle } from '../support/bundles.js';

const trio = ['proband', 'mother', 'father'].map((relationship) =>
  sampleNamed(relationship, { relationship }),
);

describe('a heterozygous HiFi deletion', () => {
  let genome;
  beforeAll(async () => {
    ({ genome } = await toyBundle({ fasta: `>a\nC${'A'.repeat(14)}GTTC\n` }));
  });

  test.each([
    ['in a long homopolymer', '20,20', 1, 'CA', '0/1'],
    ['in a long homopolymer', '5,35', 1, 'CA', '1/1'],
    ['in a long homopolymer', '40,9', 1, 'CA', undefined],
    ['elsewhere', '40,9', 16, 'GT', '0/1'],
  ])('%s, with reads of %s', (_where, AD, pos, ref, expected) => {
    const call = {
      contig: genome.contigs[0],
      pos,
      ref,
      alt: ref[0],
      quality: 90,
      samples: [{ GT: '0/1', AD }],
    };
    expect(allowForSlippage(genome, call)?.samples[0].GT).toBe(expected);
  });
});

describe('the relatedness of a trio', () => {
  const header = VcfHeader.parse(
    '#CHROM\tPOS\tID\tREF\tALT\tQUAL\tFILTER\tINFO\tFORMAT\tproband\tmother\tfather',
  );

  /** Each key is the genotypes of child, mother and father, and its value how many sites have them. */
  function messagesFor(sites, depth = 30) {
    const tally = new RelatednessTally(trio);
    for (const [genotypes, count] of Object.entries(sites)) {
      const cells = genotypes.split(' ').map((genotype) => `${genotype}:${depth}:50`);
      const record = VcfRecord.fromLine(
        ['1', 1, '.', 'A', 'C', 50, 'PASS', '.', 'GT:DP:GQ', ...cells].join('\t'),
        header,
      );
      for (let site = 0; site < count; site++) tally.add(record);
    }
    return relatednessWarnings(tally.finish()).map(({ message }) => message.split(':')[0]);
  }
  const family = { '0/1 0/0 0/1': 150, '0/1 1/1 0/0': 150 };

  test('tolerates a few errors, and ignores shallow sites', () => {
    expect(messagesFor({ ...family, '0/1 0/0 0/0': 4 })).toEqual([]);
    expect(messagesFor({ ...family, '1/1 0/1 0/0': 40 }, 5)).toEqual([]);
  });

  test('names a wrong father', () => {
    expect(messagesFor({ ...family, '1/1 0/1 0/0': 40 })).toEqual([
      'father does not look like a parent of proband',
      'mother and father do not look like the parents of proband',
    ]);
  });

  test("names a child's reads sent as the mother's too", () => {
    expect(messagesFor({ '0/1 0/1 0/0': 150, '1/1 1/1 0/1': 150 })).toEqual([
      'mother and proband look like one person',
    ]);
  });
});

test.each([
  ['swapped', { normalReads: '30,10', somatic: 1 }, ['tumor_normal_swapped']],
  ['a pure tumour that has lost alleles', { normalReads: '20,20', somatic: 1 }, []],
  ['as noisy in the tumour as in the normal', { normalReads: '30,10', somatic: 20 }, []],
])('the roles of a pair that is %s', (_, { normalReads, somatic }, expected) => {
  const header = VcfHeader.parse('#CHROM\tPOS\tID\tREF\tALT\tQUAL\tFILTER\tINFO\tFORMAT\tnormal\ttumor');
  const tally = new RoleTally(['normal', 'tumor'].map((role) => sampleNamed(role, { role })));
  const add = (count, filter, ...cells) => {
    const record = VcfRecord.fromLine(
      ['1', 1, '.', 'A', 'C', 70, filter, '.', 'AD', ...cells].join('\t'),
      header,
    );
    for (let site = 0; site < count; site++) tally.add(record);
  };
  add(20, 'germline', normalReads, '40,0');
  add(somatic, 'PASS', '40,0', '30,10');
  expect(tally.warnings().map(({ code }) => code)).toEqual(expected);
});
