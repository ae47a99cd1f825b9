import { Random } from '../../../common/random.js';
import { reverseComplement, translate } from '../../consequence/genetic-code.js';
import { type DemoGene, type DemoGenome, positionOf, randomBases } from './genome.js';

export const TRIO = ['proband', 'mother', 'father'] as const;

interface Change {
  chrom: string;
  pos: number;
  ref: string;
  alt: string;
}

export interface DemoVariant extends Change {
  /** Of the trio, in order. The proband's first allele is the mother's. */
  genotypes: [number, number][];
  /** Null where the population lacks it. */
  af: number | null;
  clinvar?: [significance: string, reviewStatus: string];
  gene?: string;
  /** How damaging the predictors find a missense change, from 0 to 1. */
  damage?: number;
}

const PANEL = 'reviewed_by_expert_panel';
const AGREED = 'criteria_provided,_multiple_submitters,_no_conflicts';
const SINGLE = 'criteria_provided,_single_submitter';
const CONFLICT: DemoVariant['clinvar'] = [
  'Conflicting_classifications_of_pathogenicity',
  'criteria_provided,_conflicting_classifications',
];
const FREE_FLANK = 60;

/** The trio's small variants, and a few that only the databases hold, in genomic order. */
export function demoVariants(genome: DemoGenome): DemoVariant[] {
  const findings = plantedFindings(genome);
  const isApart = ({ chrom, pos }: Change): boolean =>
    findings.every((other) => other.chrom !== chrom || Math.abs(other.pos - pos) > FREE_FLANK);
  return [...findings, ...polymorphisms(genome).filter(isApart)].sort(inGenomicOrder);
}

export function inGenomicOrder(a: { chrom: string; pos: number }, b: { chrom: string; pos: number }): number {
  return a.chrom.localeCompare(b.chrom) || a.pos - b.pos;
}

function plantedFindings(genome: DemoGenome): DemoVariant[] {
  const { DEMO1, DEMO2, DEMO3, DEMO4, DEMO5 } = genome.genes;
  const donor = DEMO3.exons[1].end + 1;
  const deletion = (gene: DemoGene, cdsPosition: number, length: number): Change & { gene: string } => {
    const pos = positionOf(gene, cdsPosition);
    const ref = genome.contigs[gene.chrom].slice(pos - 1, pos + length);
    return { gene: gene.symbol, chrom: gene.chrom, pos, ref, alt: ref[0] };
  };
  return [
    // The diagnosis: a de novo stop in a haploinsufficient gene.
    {
      ...substitution(DEMO1, 70, 'stop'),
      genotypes: trio('01 00 00'),
      af: null,
      clinvar: ['Pathogenic', PANEL],
    },
    {
      ...substitution(DEMO1, 130, 'missense'),
      genotypes: trio('00 00 00'),
      af: null,
      clinvar: ['Pathogenic', AGREED],
      damage: 0.97,
    },
    {
      ...substitution(DEMO1, 200, 'synonymous'),
      genotypes: trio('10 10 00'),
      af: 0.012,
      clinvar: ['Likely_benign', SINGLE],
    },
    // A compound heterozygote, and a homozygote of carrier parents.
    { ...deletion(DEMO2, 230, 2), genotypes: trio('10 10 00'), af: 0.00002, clinvar: ['Pathogenic', AGREED] },
    {
      ...substitution(DEMO2, 130, 'missense'),
      genotypes: trio('01 00 10'),
      af: 0.00008,
      clinvar: ['Likely_pathogenic', AGREED],
      damage: 0.94,
    },
    {
      gene: 'DEMO3',
      chrom: DEMO3.chrom,
      pos: donor,
      ref: 'G',
      alt: 'A',
      genotypes: trio('11 10 10'),
      af: 0.00004,
    },
    // What a reviewer has to weigh, and what a filter should remove.
    {
      ...substitution(DEMO4, 30, 'missense'),
      genotypes: trio('01 00 10'),
      af: 0.00001,
      clinvar: ['Uncertain_significance', SINGLE],
      damage: 0.55,
    },
    { ...deletion(DEMO4, 280, 3), genotypes: trio('10 10 00'), af: 0.0004, clinvar: CONFLICT },
    {
      ...substitution(DEMO5, 25, 'missense'),
      genotypes: trio('11 11 10'),
      af: 0.31,
      clinvar: ['Benign', PANEL],
      damage: 0.06,
    },
  ];
}

function trio(alleles: string): DemoVariant['genotypes'] {
  return alleles.split(' ').map(([first, second]) => [Number(first), Number(second)]);
}

/** The first single-base change of a kind, from a codon on. */
function substitution(
  gene: DemoGene,
  fromCodon: number,
  kind: 'stop' | 'missense' | 'synonymous',
): Change & { gene: string } {
  const onContig = (base: string): string => (gene.strand === '+' ? base : reverseComplement(base));
  for (let at = 3 * (fromCodon - 1); ; at++) {
    const codon = gene.cds.slice(at - (at % 3), at - (at % 3) + 3);
    for (const base of 'ACGT'.replace(gene.cds[at], '')) {
      const residue = translate([...codon].with(at % 3, base).join(''), false);
      const effect =
        residue === '*' ? 'stop' : residue === translate(codon, false) ? 'synonymous' : 'missense';
      if (effect !== kind) continue;
      return {
        gene: gene.symbol,
        chrom: gene.chrom,
        pos: positionOf(gene, at + 1),
        ref: onContig(gene.cds[at]),
        alt: onContig(base),
      };
    }
  }
}

/** Common variants outside the exons, inherited by Mendel's rules. DEMO6 has none, since a copy is deleted. */
function polymorphisms({ contigs, genes }: DemoGenome): DemoVariant[] {
  const random = new Random(2);
  const variants: DemoVariant[] = [];
  const spared = Object.values(genes).flatMap((gene) =>
    gene.symbol === 'DEMO6' ? [gene] : gene.exons.map((exon) => ({ ...exon, chrom: gene.chrom })),
  );
  for (const [chrom, sequence] of Object.entries(contigs)) {
    for (let pos = 700; pos < sequence.length - 700; pos += random.between(150, 700)) {
      if (
        spared.some(
          (span) => span.chrom === chrom && pos > span.start - FREE_FLANK && pos < span.end + FREE_FLANK,
        )
      )
        continue;
      const af = random.between(5, 60) / 100;
      const [mother, father] = [0, 1].map((): [number, number] => [
        Number(random.next() < af),
        Number(random.next() < af),
      ]);
      variants.push({
        chrom,
        pos,
        ...randomChange(random, sequence, pos),
        af,
        genotypes: [[mother[0], father[0]], mother, father],
      });
    }
  }
  return variants;
}

/** An indel ends in another base than its anchor, so it is left-aligned as it stands. */
function randomChange(random: Random, sequence: string, pos: number): { ref: string; alt: string } {
  const anchor = sequence[pos - 1];
  const other = random.pick('ACGT'.replace(anchor, ''));
  const length = random.between(1, 4);
  const draw = random.next();
  if (draw < 0.06) return { ref: anchor, alt: anchor + randomBases(random, length - 1) + other };
  if (draw < 0.14 && sequence[pos - 1 + length] !== anchor)
    return { ref: sequence.slice(pos - 1, pos + length), alt: anchor };
  return { ref: anchor, alt: other };
}

export interface DemoDeletion {
  chrom: string;
  /** The base before it. */
  pos: number;
  end: number;
  genotypes: DemoVariant['genotypes'];
  af: number | null;
}

/** A rare loss of DEMO6 and a common one between genes. */
export function demoDeletions(genome: DemoGenome): DemoDeletion[] {
  const { DEMO6 } = genome.genes;
  const [before, after] = demoVariants(genome).filter(({ chrom }) => chrom === 'demo2');
  return [
    { chrom: 'demo2', pos: before.pos + 20, end: after.pos - 20, genotypes: trio('01 00 10'), af: 0.18 },
    { chrom: DEMO6.chrom, pos: DEMO6.start - 40, end: DEMO6.end + 40, genotypes: trio('10 10 00'), af: null },
  ];
}
