import { createReadStream } from 'node:fs';
import { beforeAll, describe, expect, it } from 'vitest';
import { sharedBundle } from '../support/bundles.js';
import { describeWithData, sharedData } from '../support/shared-data.js';
import { toyGenes } from '../variant/toy.js';
import { converted } from './read-back.js';

const MAF = 'Chromosome,Start_Position,End_Position,Reference_Allele,Tumor_Seq_Allele1,Tumor_Seq_Allele2';

let bundle;
beforeAll(async () => {
  bundle = await toyGenes();
});

describe('rows as variants', () => {
  it.each([
    [
      'MAF',
      `${MAF}\nP,26,27,TG,TG,-\nP,26,27,-,-,AA\nP,29,29,C,T,C`,
      ['P 25 GTG G', 'P 26 T TAA', 'P 29 C T'],
    ],
    [
      'ANNOVAR',
      'Chr,Start,End,Ref,Alt\nP,26,26,-,AA\nP,26,27,0,-\nP,2,52,0,-',
      ['P 26 T TAA', 'P 25 GTG G', 'P 1 G <DEL>'],
    ],
    ['Ensembl', 'chr,start,end,ref,alt\nP,27,26,-,AA\nP,1,1,G,-', ['P 26 T TAA', 'P 1 GC C']],
    [
      'VEP',
      '#Location,Allele\nP:29,T\nP:26-27,-\nP:26-27,AA',
      ['P 29 C T', 'P 25 GTG G', 'ambiguous_variant'],
    ],
    ['numbered sex chromosomes', 'chr,pos,ref,alt\n23,5,A,C\n24,5,A,C', ['X 5 A C', 'Y 5 A C']],
    ['BED-like', 'chrom,start,end,ref,alt\nP,28,29,C,T', ['ambiguous_variant']],
    ['a BED-like deletion', 'chrom,start,end,ref,alt\nP,25,27,TG,-', ['ambiguous_variant']],
    ['BED’s headers', 'chrom,chromStart,chromEnd,ref,alt\nP,28,29,C,T', ['P 29 C T']],
    [
      'a place in the cDNA beside the start',
      'Position,Chr,Start,Ref,Alt\n18,P,28,G,A\n16,P,26,T,C',
      ['P 28 G A', 'P 26 T C'],
    ],
    [
      'ANNOVAR’s alleles beside the VCF’s',
      'Chr,Start,End,Ref,Alt,CHROM,POS,REF,ALT\nP,26,27,TG,-,P,25,GTG,G',
      ['P 25 GTG G'],
    ],
    [
      'a build in two spellings',
      'chr,pos,ref,alt,build\nP,29,C,T,GRCh37/hg19\nP,29,C,T,19\nP,29,C,T,hg38 (GRCh38)',
      ['assembly_mismatch', 'assembly_mismatch', 'P 29 C T'],
    ],
    ['names before intervals', 'chr,start,end,type,name\nP,29,29,Deletion,NM_2.1:c.19C>T', ['R 25 G A']],
    ['spaces', 'chrom pos  ref alt\nP     29   C   T', ['P 29 C T']],
    ['joined ids', 'what\nP-29-C-T\nP:28 G>A', ['P 29 C T', 'P 28 G A']],
    [
      'HGVS',
      'n,Name\n1,NM_2.1:c.19C>T\n2,NM_2.1:c.19G>T\n3,',
      ['R 25 G A', 'ref_mismatch', 'invalid_variant'],
    ],
    ['split HGVS', 'Gene,Transcript,cDNA\nPLUS,NM_2.1,c.19C>T\nPLUS,,c.19C>T', ['R 25 G A', 'P 29 C T']],
    ['rsIDs', 'rsid\nrs1\nrs2\nrs9', ['P 28 G A', 'ambiguous_variant', 'variant_not_found']],
    ['rsIDs with an allele', 'SNP,alt\nrs2,T\nrs1,C', ['P 29 C T', 'ambiguous_variant']],
    [
      'a name where the position is empty',
      'chrom,pos,ref,alt,rsid\n,,,,rs1\nP,x,C,T,rs1',
      ['P 28 G A', 'invalid_variant'],
    ],
    [
      'no rsID in place of a failed name',
      'rsid,hgvs\nrs1,NM_9.1:c.1A>G\nrs1,',
      ['unknown_transcript', 'P 28 G A'],
    ],
    [
      'bad cells',
      'chrom,pos,ref,alt\nP,29,C,TRUE\nP,1.000,C,T\n,29,C,T\nP,0,C,T',
      Array(4).fill('invalid_variant'),
    ],
  ])('reads %s', async (_, text, sites) =>
    expect((await converted(`${text}\n`, { bundle })).sites).toEqual(sites),
  );

  it('warns of a gene that became a date, and refuses a position that may have lost digits', async () => {
    const result = await converted('\ufeffchrom,pos,ref,alt,gene\r\nP,29,C,T,1-Mar\r\nP,2.9E+01,C,T,X\r\n', {
      bundle,
    });
    expect(result).toMatchObject({
      sites: ['P 29 C T', 'invalid_variant'],
      extras: [{ gene: '1-Mar' }, { gene: 'X' }],
      unresolved_rows: 1,
      columns_used: { chrom: 'chrom', pos: 'pos', ref: 'ref', alt: 'alt' },
      warnings: [
        { code: 'gene_turned_into_date', line: 2 },
        { code: 'unresolved_rows', line: 3 },
      ],
    });
    expect(result.reasons[1].detail).toMatch(/^Line 3 \(chrom=P, pos=2.9E\+01, ref=C, alt=T\).*scientific/);
  });

  it('keeps what needs reference data when there is none, and says so', async () => {
    const dashes = await converted(`${MAF}\n17,26,27,TG,TG,-\n`);
    expect([dashes.sites, dashes.warnings[0].code]).toEqual([['17 25 NTG N'], 'anchor_base_unknown']);
    const names = await converted(
      'variant\nrs1\nNC_000017.11:g.29C>T\nNC_000017.11:28:C:T\nNC_000017.10:28:C:T\n',
    );
    expect(names.sites).toEqual(['reference_not_installed', '17 29 C T', '17 29 C T', 'assembly_mismatch']);
  });

  it('stores a table without variants, and refuses only to annotate it', async () => {
    const text = 'Clinic list\nname;age;score\nA;41;1,5\nB;7;2,5\n';
    expect(await converted(text)).toMatchObject({
      extras: [{ name: 'A', age: '41', score: '1,5' }, { name: 'B' }],
      sites: ['no_variant_columns', 'no_variant_columns'],
    });
    await expect(converted(text, { requireVariants: true })).rejects.toMatchObject({
      code: 'no_variant_columns',
      message: expect.stringMatching(/Found: name, age, score\. Expected: chrom, pos/),
    });
  });
});

describe("a table's own assembly", () => {
  it.each([
    'chrom,pos,ref,alt,NCBI_Build\nP,26,T,-,37\n',
    'chrom,pos (hg19),ref,alt\nP,26,T,-\n',
    '## assembly version GRCh37.p13\nchrom,pos,ref,alt\nP,26,T,-\n',
  ])('stops annotation on another, and lends it no bases: %j', async (text) => {
    await expect(converted(text, { bundle, requireVariants: true })).rejects.toThrow(/with assembly GRCh37/);
    const { sites, warnings } = await converted(text, { bundle });
    expect([sites, warnings[0].code]).toEqual([['P 25 NT N'], 'assembly_mismatch']);
  });

  it('chooses among columns and among rows', async () => {
    const columns = 'chrom,GRCh37 position,GRCh38 position,ref,alt\n1,5,7,A,C\n';
    expect((await converted(columns)).sites).toEqual(['1 7 A C']);
    expect((await converted(columns, { assembly: 'GRCh37' })).sites).toEqual(['1 5 A C']);
    const rows = 'Assembly,chrom,pos,ref,alt\nGRCh37,1,5,A,C\nGRCh38,1,7,A,C\nhg18,1,9,A,C\n';
    expect((await converted(rows)).sites).toEqual(['assembly_mismatch', '1 7 A C', 'assembly_mismatch']);
  });
});

describe('samples', () => {
  it('gives each barcode of a MAF a column', async () => {
    const text = `${MAF},Tumor_Sample_Barcode,t_ref_count,t_alt_count\nP,29,29,C,C,T,one,7,3\nP,28,28,G,A,A,two,,\n`;
    expect(await converted(text)).toMatchObject({
      samples: ['one', 'two'],
      calls: ['0/1:7,3:. ./.', './. 1/1:.:.'],
    });
  });

  it('does not make up a zygosity', async () => {
    const { calls } = await converted(
      'chrom,pos,ref,alt,sample,zygosity\nP,29,C,T,one,Heterozygous\nP,28,G,A,one,\nP,26,T,C,one,absent\n',
    );
    expect(calls).toEqual(['0/1:.:.', './1:.:.', './.']);
  });

  it('reads genotypes written as bases', async () => {
    const { samples, calls } = await converted(
      'CHROM\tPOS\tREF\tALT\ta.GT\ta.AD\tb.GT\nP\t29\tC\tA,T\tC|T\t5,0,4\tNA\n',
    );
    expect([samples, calls]).toEqual([['a', 'b'], ['0|2:5,0,4:. ./.:.:.']]);
  });

  it('leaves a large cohort in extra', async () => {
    const rows = Array.from({ length: 1001 }, (_, index) => `P,29,C,T,s${index}\n`);
    const { samples, extras, warnings } = await converted(`chrom,pos,ref,alt,sample\n${rows.join('')}`);
    expect([samples, extras[1000], warnings[0].code]).toEqual([
      [],
      { sample: 's1000' },
      'samples_not_separated',
    ]);
  });
});

describeWithData('tables as their producers write them', () => {
  const bundles = {};

  it.each([
    ['annovar.hg19_multianno.csv', 'GRCh37', 15, 0],
    ['tcga-laml.maf', 'GRCh37', 2207, 193],
    ['cbioportal-data_mutations.txt', 'GRCh37', 36, 21],
    ['clinvar-search-export.txt', 'GRCh37', 46, 0],
    ['clinvar-search-export.txt', 'GRCh38', 46, 0],
    ['vcf2maf-grch38.maf', 'GRCh38', 25, 1],
    ['gnomad-v4.1-browser-export.csv', 'GRCh38', 1722, 0],
    ['vep-default-output.txt', 'GRCh38', 13, 0],
    ['gatk-variantstotable.tsv', 'GRCh38', 1140, 4],
  ])('%s on %s has %i variants and %i samples', async (name, assembly, rows, sampleCount) => {
    bundles[assembly] ??= await sharedBundle(assembly);
    const options = { assembly, bundle: bundles[assembly], requireVariants: true };
    const result = await converted(createReadStream(sharedData('formats/tables', name)), options);
    expect([result.rows, result.unresolved_rows, result.samples.length]).toEqual([rows, 0, sampleCount]);
  });
});

describe('what a table leaves in doubt', () => {
  const codes = ({ warnings }) => warnings.map(({ code }) => code);

  it('warns of two positions where no genome decides between them', async () => {
    const table = 'Position,Chr,Start,Ref,Alt\n18,P,28,G,A';
    expect(codes(await converted(table))).toEqual(['ambiguous_columns']);
    expect(codes(await converted(table, { bundle }))).toEqual([]);
  });

  it.each(['Genome build: hg19', '# reference=human_g1k_v37.fasta', 'Assembly,GRCh37 (hg19)'])(
    'takes the assembly from the title %s',
    async (title) => {
      const sent = converted(`${title}\nchr,pos,ref,alt\n1,5,A,C`, { requireVariants: true });
      await expect(sent).rejects.toMatchObject({ code: 'assembly_mismatch' });
    },
  );

  it('reads zygosity as people write it, and takes no count of copies for a haploid call', async () => {
    const words = ['Homo', 'HOM_VAR', 'compound het', 'heterozygote', 'CT', '1', 'hemi'];
    const rows = words.map((word) => `a,P,29,C,T,${word}`);
    const { calls } = await converted(['sample,chr,pos,ref,alt,zygosity', ...rows].join('\n'));
    expect(calls.map((call) => call.split(':')[0])).toEqual(['1/1', '1/1', '0/1', '0/1', '0/1', './1', '1']);
  });

  it('reads counts of reads as spreadsheets and data frames write them', async () => {
    const { calls } = await converted(
      'sample;chr;pos;ref;alt;t_ref_count;t_alt_count;t_depth\na;P;29;C;T;1,160;40.0;1 200',
    );
    expect(calls).toEqual(['./1:1160,40:1200']);
  });

  it('warns of rows whose genotype is the reference', async () => {
    const { warnings } = await converted('rsid,genotype\nrs1,GA\nrs1,GG', { bundle });
    expect(warnings).toMatchObject([{ code: 'reference_genotypes', count: 1, line: 3 }]);
  });
});

describe('rows as structural variants', () => {
  it.each([
    ['chrom,start,end,svtype\nP,11,43,DEL', 'P 10 C <DEL> END=43'],
    ['chrom,chromStart,chromEnd,type\nP,10,43,Loss', 'P 10 C <DEL> END=43'],
    ['CHROM,POS,END,SVTYPE\nP,10,43,DEL', 'P 10 C <DEL> END=43'],
    ['CHROM,POS,REF,ALT,SVLEN\nP,10,C,<DEL>,-33', 'P 10 C <DEL> SVLEN=33'],
    ['Chr,Start,End,Ref,Alt,Type\nP,11,43,0,0,deletion', 'P 10 C <DEL> END=43'],
    ['Location,Allele\nP:11-43,duplication', 'P 10 C <DUP> END=43'],
    ['Region,Event\nP:11-43,CN Gain', 'P 10 C <DUP> END=43'],
    ['Chromosome;Start;Stop;Copy number\nP;11;43;1,5', 'P 10 C <CNV> END=43;CN=1.5'],
    ['SV_chrom,SV_start,SV_end,SV_length,SV_type\nP,29,30,300,INS', 'P 29 C <INS> SVLEN=300'],
    ['chr,start,end,type,chr2\nP,11,30,INV,R', 'P 10 C <INV> END=30;CHR2=R'],
    ['chr,start,end,type,chr2\nP,29,30,TRA,R', 'P 29 C <BND> CHR2=R;POS2=30'],
    ['Chr,Start,End,Ref,Alt,Variant_Type\nP,26,27,TG,-,DEL', 'P 25 GTG G '],
  ])('reads %j', async (text, expected) => {
    const { sites, infos } = await converted(text, { bundle, requireVariants: true });
    expect(`${sites[0]} ${infos[0]}`).toBe(expected);
  });

  it('keeps a row that cannot be placed, and says how starts were counted', async () => {
    const rows = ['P,11,43,DEL', 'P,11,43,UNK', 'P,43,11,DUP', 'P,11,,INV', 'P,11,43,TRA'];
    const { sites, warnings } = await converted(['chrom,start,end,svtype', ...rows].join('\n'), { bundle });
    expect(sites).toEqual(['P 10 C <DEL>', ...Array(4).fill('invalid_variant')]);
    expect(warnings.map(({ code }) => code)).toContain('start_counted_from_one');
  });
});
