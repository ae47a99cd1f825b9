import { beforeAll, describe, expect, it } from 'vitest';
import { toyGenes, vcfText } from '../variant/toy.js';
import { converted } from './read-back.js';

let bundle;
beforeAll(async () => {
  bundle = await toyGenes({
    dbsnp: vcfText('P 29 rs2 C A,T . . RS=2', 'P 16 rs5 A ACAG . . RS=5', 'P 31 rs6 AGAA A . . RS=6'),
  });
});

describe('an rsID with alleles of its own', () => {
  it.each([
    ['rs2', 'CT', 'P 29 C T', '0/1'],
    ['rs2', 'AA', 'P 29 C A', '1/1'],
    ['rs5', 'DI', 'P 16 A ACAG', '0/1'],
    ['rs6', 'DD', 'P 30 CAGA C', '1/1'],
    ['rs2', 'CC', 'variant_not_found'],
    ['rs5', 'DD', 'variant_not_found'],
    ['rs6', 'II', 'variant_not_found'],
    ['rs5', '--', 'variant_not_found'],
    ['rs2', 'GG', 'ambiguous_variant'],
  ])('%s %s is %s', async (rsid, genotype, site, call) => {
    for (const text of [
      `# rsid\tchromosome\tposition\tgenotype\n${rsid}\t1\t5\t${genotype}`,
      `RSID,CHROMOSOME,POSITION,RESULT\n${rsid},1,5,${genotype}`,
      `rsid,allele1,allele2\n${rsid},${[...genotype]}\nrs2,C,C`,
    ]) {
      const { sites, calls } = await converted(text, { bundle });
      expect(sites[0]).toBe(site);
      if (call) expect(calls[0]).toBe(`${call}:.:.`);
    }
  });

  it('takes PLINK’s two alleles in either order, as no one’s genotype', async () => {
    const { sites, samples } = await converted('SNP,A1,A2\nrs2,T,C\nrs2,C,T\nrs2,0,C\nrs6,0,I', { bundle });
    expect(sites).toEqual(['P 29 C T', 'P 29 C T', 'variant_not_found', 'variant_not_found']);
    expect(samples).toEqual([]);
  });

  it('is not expanded to an insertion where the row has a deletion', async () => {
    const { sites } = await converted('rsid,ref,alt\nrs5,-,CAG\nrs5,CAG,-', { bundle });
    expect(sites).toEqual(['P 16 A ACAG', 'ambiguous_variant']);
  });
});

describe('a copy-number result', () => {
  const read = (name) => converted(`n\tresult\n1\t${name}`, { bundle });

  it.each([
    ['arr[GRCh38] 22q11.21(1001_9000)x1 dn', '22 1000 N <CNV>', 'END=9000;IMPRECISE;CN=1'],
    ['arr[hg38] Xp22.33p22.2(1,001-9,000)×3mat', 'X 1000 N <CNV>', 'END=9000;IMPRECISE;CN=3'],
    ['arr 7q11.23(1001_9000)x1~2', '7 1000 N <CNV>', 'END=9000;IMPRECISE;CN=1.5'],
    ['arr[GRCh38] 15q11.2(1001_9000)x2 hmz', '15 1000 N <LOH>', 'END=9000;IMPRECISE;CN=2'],
    ['NM_3.1:c.(17+1_18-1)_(*5_?)del', 'S 46 A <DEL>', 'END=68;IMPRECISE;CIPOS=-19,0'],
    ['NM_3.1:c.18-?_*5dup', 'S 46 A <DUP>', 'END=68;IMPRECISE'],
    ['NM_2.1:c.(1_4)_(10_20)del', 'R 33 T <DEL>', 'END=40;IMPRECISE;CIPOS=-10,0;CIEND=0,3'],
    ['P:g.(?_11)_(43_50)del', 'P 10 C <DEL>', 'END=43;IMPRECISE;CIEND=0,7'],
  ])('%s is a structural row', async (name, site, info) => {
    expect(await read(name)).toMatchObject({ sites: [site], infos: [info] });
  });

  it.each([
    ['arr[GRCh37] 22q11.21(1001_9000)x1', 'assembly_mismatch', 'GRCh37'],
    ['arr[GRCh38] 1p36(1_90)x1,2q37(5_90)x3', 'unsupported_variant', 'a row of its own'],
    ['SPLICED deletion of exon 2', 'ambiguous_variant', 'NM_3.1:c.(17+1_18-1)_(*5_?)del'],
  ])('%s is refused as %s', async (name, code, words) => {
    expect((await read(name)).reasons).toEqual([{ code, detail: expect.stringContaining(words) }]);
  });

  it('may have its total under ClinCNV’s header', async () => {
    const { infos } = await converted('#chr\tstart\tend\tCN_change\nP\t11\t43\t1', { bundle });
    expect(infos).toEqual(['END=43;CN=1']);
  });
});
