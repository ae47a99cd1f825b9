import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { annotateShard } from '../../genomics/pipeline/annotate-shard.js';
import { planVariantFile } from '../../genomics/pipeline/plan.js';
import { tablePartFile } from '../../genomics/pipeline/shard-file.js';
import { describeWithData, sharedData } from '../support/shared-data.js';
import { temporaryDirectory } from '../support/temporary.js';
import { openTable } from './support.js';

async function rowsOf(input, assembly) {
  const directory = temporaryDirectory();
  const options = { assembly, annotation: null, rows: true };
  const { shards } = await planVariantFile(input, directory, options);
  await annotateShard(shards[0], directory, options);
  return openTable(join(directory, tablePartFile(0))).rows({}, { limit: 5000 });
}

describeWithData("real producers' files", () => {
  test.each([
    ['gatk-haplotypecaller.g.vcf', 'GRCh37'],
    ['freebayes-trio.vcf', 'GRCh37'],
    ['mutect2-tumour-normal.vcf', 'GRCh38'],
  ])('%s gives the alleles and read counts that bcftools splits it into', async (file, assembly) => {
    const input = execFileSync('bcftools', ['norm', '-m-', '--force', sharedData('formats/vcf', file)], {
      stdio: 'pipe',
    });
    const split = execFileSync('bcftools', ['query', '-f', '%POS %ALT[ %AD]\n'], { input })
      .toString()
      .trim()
      .split('\n');
    const rows = await rowsOf(sharedData('formats/vcf', file), assembly);
    const lines = rows.map(({ pos, alt, genotypes }) =>
      [pos, alt, ...Object.values(genotypes).map(({ ad }) => ad ?? '.')].join(' '),
    );
    expect(lines).toEqual(split.filter((line) => !line.includes('<NON_REF>')));
  });

  test("Strelka's tumour has allele fractions, though no genotypes", async () => {
    const passing = (await rowsOf(sharedData('formats/vcf/strelka2-somatic-snvs.vcf.gz'), 'GRCh38')).filter(
      ({ filter }) => filter === 'PASS',
    );
    expect(passing).toHaveLength(150);
    for (const {
      genotypes: { TUMOR, NORMAL },
    } of passing) {
      expect(TUMOR).toMatchObject({ gt: null, zygosity: 'not_genotyped' });
      expect(TUMOR.allele_fraction).toBeGreaterThan(NORMAL.allele_fraction);
    }
  });
});

test("a table's rows keep their other columns, also those that name no allele", async () => {
  const path = join(temporaryDirectory(), 'table.csv');
  writeFileSync(path, 'chrom,pos,ref,alt,note\n1,29,C,T,"1-Mar; a|b"\n1,30,C,A,\n1,,,,lost\n');
  expect(await rowsOf(path, 'GRCh38')).toMatchObject([
    { pos: 29, extra: { note: '1-Mar; a|b' } },
    { pos: 30, extra: { note: null } },
    {
      chrom: null,
      pos: null,
      alt: null,
      extra: { note: 'lost' },
      not_annotated: { detail: expect.any(String) },
    },
  ]);
});
