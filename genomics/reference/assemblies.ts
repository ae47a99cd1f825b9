import { type Assembly, otherAssembly } from '../../common/assembly.js';
import type { Span } from './genome.js';

export interface Chromosome {
  /** `1` to `22`, `X`, `Y` or `MT`. */
  name: string;
  length: number;
  /** RefSeq accession with its version, such as `NC_000017.11`. */
  accession: string;
}

type Build = [length: number, accessionVersion: number];

const NUCLEAR_CHROMOSOMES: [name: string, grch38: Build, grch37: Build][] = [
  ['1', [248956422, 11], [249250621, 10]],
  ['2', [242193529, 12], [243199373, 11]],
  ['3', [198295559, 12], [198022430, 11]],
  ['4', [190214555, 12], [191154276, 11]],
  ['5', [181538259, 10], [180915260, 9]],
  ['6', [170805979, 12], [171115067, 11]],
  ['7', [159345973, 14], [159138663, 13]],
  ['8', [145138636, 11], [146364022, 10]],
  ['9', [138394717, 12], [141213431, 11]],
  ['10', [133797422, 11], [135534747, 10]],
  ['11', [135086622, 10], [135006516, 9]],
  ['12', [133275309, 12], [133851895, 11]],
  ['13', [114364328, 11], [115169878, 10]],
  ['14', [107043718, 9], [107349540, 8]],
  ['15', [101991189, 10], [102531392, 9]],
  ['16', [90338345, 10], [90354753, 9]],
  ['17', [83257441, 11], [81195210, 10]],
  ['18', [80373285, 10], [78077248, 9]],
  ['19', [58617616, 10], [59128983, 9]],
  ['20', [64444167, 11], [63025520, 10]],
  ['21', [46709983, 9], [48129895, 8]],
  ['22', [50818468, 11], [51304566, 10]],
  ['X', [156040895, 11], [155270560, 10]],
  ['Y', [57227415, 10], [59373566, 9]],
];

const MITOCHONDRION: Chromosome = { name: 'MT', length: 16569, accession: 'NC_012920.1' };

/** UCSC hg19 has an older mitochondrial sequence, whose positions differ from those of the rCRS. */
export const HG19_MITOCHONDRION_LENGTH = 16571;

function chromosomesOf(assembly: Assembly): Chromosome[] {
  const nuclear = NUCLEAR_CHROMOSOMES.map(([name, grch38, grch37], index) => {
    const [length, version] = assembly === 'GRCh38' ? grch38 : grch37;
    return { name, length, accession: `NC_${String(index + 1).padStart(6, '0')}.${version}` };
  });
  return [...nuclear, MITOCHONDRION];
}

export const CHROMOSOMES: Record<Assembly, readonly Chromosome[]> = {
  GRCh38: chromosomesOf('GRCh38'),
  GRCh37: chromosomesOf('GRCh37'),
};

export const PSEUDOAUTOSOMAL_REGIONS: Record<Assembly, Record<'X' | 'Y', readonly Span[]>> = {
  GRCh38: {
    X: [
      { start: 10001, end: 2781479 },
      { start: 155701383, end: 156030895 },
    ],
    Y: [
      { start: 10001, end: 2781479 },
      { start: 56887903, end: 57217415 },
    ],
  },
  GRCh37: {
    X: [
      { start: 60001, end: 2699520 },
      { start: 154931044, end: 155260560 },
    ],
    Y: [
      { start: 10001, end: 2649520 },
      { start: 59034050, end: 59363566 },
    ],
  },
};

/**
 * The spelling that all names of a contig share: no `chr`, `MT` for the mitochondrion, and a chromosome's
 * name for its accession. An accession of the other assembly stays as it is, and so matches nothing.
 */
export function canonicalContigName(assembly: Assembly, name: string): string {
  const bare = name.replace(/^chr(?=.)/i, '');
  if (/^(M|MT)$/i.test(bare)) return 'MT';
  if (/^[xy]$/.test(bare)) return bare.toUpperCase();
  if (!bare.startsWith('NC_')) return bare;
  return CHROMOSOMES[assembly].find(({ accession }) => accession === bare)?.name ?? bare;
}

/** The chromosome that a name means in an assembly, or null for a scaffold or an unknown name. */
export function knownChromosome(assembly: Assembly, name: string): Chromosome | null {
  const canonical = canonicalContigName(assembly, name);
  return CHROMOSOMES[assembly].find((chromosome) => chromosome.name === canonical) ?? null;
}

/** Whether a contig has the length that it has in the other assembly, and not in this one. */
export function hasOtherAssemblyLength(assembly: Assembly, name: string, length: number | null): boolean {
  const lengthIn = (one: Assembly): number | undefined => knownChromosome(one, name)?.length;
  return length === lengthIn(otherAssembly(assembly)) && length !== lengthIn(assembly);
}

export function isPseudoautosomal(assembly: Assembly, contigName: string, pos: number): boolean {
  const name = canonicalContigName(assembly, contigName);
  if (name !== 'X' && name !== 'Y') return false;
  return PSEUDOAUTOSOMAL_REGIONS[assembly][name].some(({ start, end }) => start <= pos && pos <= end);
}
