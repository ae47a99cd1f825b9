import { Random } from '../../common/random.js';
import type { Span } from '../../genomics/reference/genome.js';
import { otherBase, randomBases, type Simulation } from './simulate.js';

export interface PlantedEvent extends Span {
  type: 'DEL' | 'DUP';
  copies: 1 | 2;
}

const REPEAT = { length: 300, divergence: 0.1, every: 3000 };
const EXON_SPACING = 1500;
/** More than a fragment's length, so that every fragment that touches an exon can be drawn. */
const FLANK = 500;
/** Fragments are drawn at this multiple of the depth, and then thinned by each exon's capture. */
const OVERSAMPLING = 4;

/** Random bases, a tenth of them copies of one short repeat, as Alu is of ours. */
export function genomeWithRepeats(random: Random, length: number): string {
  const repeat = [...randomBases(random, REPEAT.length)];
  let genome = '';
  while (genome.length < length) {
    genome += randomBases(random, random.between(1, 2 * (REPEAT.every - REPEAT.length)));
    genome += repeat.map((base) => (random.next() < REPEAT.divergence ? otherBase(base) : base)).join('');
  }
  return genome.slice(0, length);
}

/** Deletions and tandem duplications of 1 to 20 kb, one in each stretch of 50 kb. One in four is homozygous. */
export function plantEvents(random: Random, genomeLength: number): PlantedEvent[] {
  return Array.from({ length: Math.floor(genomeLength / 50_000) }, (_, at) => {
    const start = at * 50_000 + random.between(12_000, 18_000);
    const end = start + Math.round(1000 * 20 ** random.next()) - 1;
    return { type: at % 2 ? 'DUP' : 'DEL', start, end, copies: random.next() < 0.25 ? 2 : 1 };
  });
}

/** A person's two haplotypes. The events are in order, and the heterozygous ones are all on the first. */
export function haplotypesWith(genome: string, events: PlantedEvent[]): string[] {
  return [1, 2].map((haplotype) =>
    events
      .filter(({ copies }) => copies >= haplotype)
      .reduceRight(
        (bases, { type, start, end }) =>
          type === 'DEL'
            ? bases.slice(0, start - 1) + bases.slice(end)
            : bases.slice(0, end) + bases.slice(start - 1),
        genome,
      ),
  );
}

/** A capture kit on a random genome. Its exons are caught unevenly, and a little differently in each sample. */
export class SimulatedExome {
  readonly genome: string;
  readonly exons: Span[];
  private readonly efficiencies: number[];

  constructor(random: Random, exonCount: number) {
    this.genome = randomBases(random, (exonCount + 1) * EXON_SPACING);
    this.exons = Array.from({ length: exonCount }, (_, at) => {
      const start = (at + 1) * EXON_SPACING;
      return { start, end: start + random.between(80, 240) };
    });
    this.efficiencies = this.exons.map(() => 0.5 + (random.next() + random.next()) / 2);
  }

  /** `copiesOf` gives the person's copies of each exon. Breakpoints lie in introns, out of the reads' reach. */
  sample(seed: number, depth: number, copiesOf: (exon: number) => number = () => 2): Simulation {
    const random = new Random(seed);
    const chances = this.efficiencies.map(
      (efficiency, exon) => (efficiency * (0.9 + 0.2 * random.next()) * copiesOf(exon)) / 2 / OVERSAMPLING,
    );
    const haplotypes = this.exons.map(({ start, end }) => this.genome.slice(start - 1 - FLANK, end + FLANK));
    return {
      haplotypes,
      // Fragments must lie inside their piece, which crowds them by about this much.
      depth: 0.66 * depth * OVERSAMPLING,
      seed,
      keeps: (exon, start, end) =>
        end > FLANK && start < haplotypes[exon].length - FLANK ? chances[exon] : 0,
    };
  }
}
