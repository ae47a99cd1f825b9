import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import { Random } from '../../../common/random.js';
import { reverseComplement } from '../../consequence/genetic-code.js';
import { FIXED_COLUMNS } from '../../formats/vcf/header.js';
import { demoGenome } from './genome.js';
import { table } from './sources.js';
import { demoDeletions, type DemoVariant, demoVariants, inGenomicOrder, TRIO } from './variants.js';

const FIELD_DEFINITIONS = [
  '##ALT=<ID=DEL,Description="Deletion">',
  '##INFO=<ID=SVTYPE,Number=1,Type=String,Description="Type of structural variant">',
  '##INFO=<ID=END,Number=1,Type=Integer,Description="Last base of the variant">',
  '##FORMAT=<ID=GT,Number=1,Type=String,Description="Genotype">',
  '##FORMAT=<ID=AD,Number=R,Type=Integer,Description="Reads of each allele">',
  '##FORMAT=<ID=DP,Number=1,Type=Integer,Description="Read depth">',
  '##FORMAT=<ID=GQ,Number=1,Type=Integer,Description="Genotype quality">',
];
const READ_LENGTH = 150;
const ERROR_RATE = 0.001;

/** The calls of a trio (`proband`, `mother`, `father`) on the demo genome: small variants and two deletions. */
export async function writeDemoVcf(path: string): Promise<void> {
  const genome = demoGenome();
  const random = new Random(3);
  const deletions = demoDeletions(genome).map((deletion) => ({
    ...deletion,
    ref: genome.contigs[deletion.chrom][deletion.pos - 1],
    alt: '<DEL>',
    info: `SVTYPE=DEL;END=${deletion.end}`,
  }));
  const records = [...demoVariants(genome).map((variant) => ({ ...variant, info: '.' })), ...deletions]
    .filter(({ genotypes }) => genotypes.flat().includes(1))
    .sort(inGenomicOrder)
    .map(({ chrom, pos, ref, alt, info, genotypes }) => [
      ...[chrom, pos, '.', ref, alt, random.between(300, 900), 'PASS', info, 'GT:AD:DP:GQ'],
      ...genotypes.map((genotype) => sampleColumn(random, genotype)),
    ]);
  const contigs = Object.entries(genome.contigs).map(
    ([name, { length }]) => `##contig=<ID=${name},length=${length}>`,
  );
  const header = [
    '##fileformat=VCFv4.2',
    '##source=Varloom synthetic demo',
    ...contigs,
    ...FIELD_DEFINITIONS,
  ];
  await writeFile(
    path,
    table([...header.map((line) => [line]), [...FIXED_COLUMNS, 'FORMAT', ...TRIO], ...records]),
  );
}

function sampleColumn(random: Random, genotype: [number, number]): string {
  const depth = random.between(28, 46);
  const copies = genotype[0] + genotype[1];
  const altReads = Math.round((depth * copies) / 2) + (copies === 1 ? random.between(-3, 3) : 0);
  return `${genotype.toSorted().join('/')}:${depth - altReads},${altReads}:${depth}:99`;
}

export interface DemoReads {
  sample: (typeof TRIO)[number];
  r1: string;
  r2: string;
}

/** Paired, gzipped reads of the trio. They carry the small variants of `writeDemoVcf`, not its deletions. */
export async function writeDemoReads(directory: string, depth = 30): Promise<DemoReads[]> {
  const genome = demoGenome();
  const variants = demoVariants(genome);
  await mkdir(directory, { recursive: true });
  const files: DemoReads[] = [];
  for (const [member, sample] of TRIO.entries()) {
    const random = new Random(4 + member);
    const pairs = Object.entries(genome.contigs).flatMap(([chrom, sequence]) =>
      [0, 1].flatMap((copy) => {
        const carried = variants.filter(
          (variant) => variant.chrom === chrom && variant.genotypes[member][copy] === 1,
        );
        return readPairs(random, withVariants(sequence, carried), depth / 2);
      }),
    );
    const [r1, r2] = [1, 2].map((mate) => join(directory, `${sample}_R${mate}.fastq.gz`));
    for (const [mate, path] of [r1, r2].entries()) {
      const records = pairs.map(
        (pair, at) => `@${sample}:${at + 1}\n${pair[mate]}\n+\n${'F'.repeat(READ_LENGTH)}\n`,
      );
      await writeFile(path, await promisify(gzip)(records.join(''), { level: 1 }));
    }
    files.push({ sample, r1, r2 });
  }
  return files;
}

function withVariants(sequence: string, variants: DemoVariant[]): string {
  return variants.reduceRight(
    (bases, { pos, ref, alt }) => bases.slice(0, pos - 1) + alt + bases.slice(pos - 1 + ref.length),
    sequence,
  );
}

function readPairs(random: Random, haplotype: string, depth: number): string[][] {
  const strands = [haplotype, reverseComplement(haplotype)];
  return Array.from({ length: Math.round((haplotype.length * depth) / (2 * READ_LENGTH)) }, () => {
    const length = random.between(320, 480);
    const start = random.between(0, haplotype.length - length);
    const starts = [start, haplotype.length - start - length];
    const reads = strands.map((strand, side) =>
      withError(random, strand.slice(starts[side], starts[side] + READ_LENGTH)),
    );
    return random.next() < 0.5 ? reads : reads.reverse();
  });
}

function withError(random: Random, read: string): string {
  if (random.next() >= ERROR_RATE * READ_LENGTH) return read;
  const at = random.between(0, READ_LENGTH - 1);
  return read.slice(0, at) + random.pick('ACGT'.replace(read[at], '')) + read.slice(at + 1);
}
