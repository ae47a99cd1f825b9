import { createWriteStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import { Random } from '../../common/random.js';
import { reverseComplement } from '../../genomics/consequence/genetic-code.js';

const READ_LENGTH = 150;
const BASES = 'ACGT';
const QUALITY = 'F';
const ERROR_QUALITY = '-';
const READS_PER_CHUNK = 2000;

export interface Simulation {
  /** Each is sequenced to `depth`, so a diploid sample has twice that. */
  haplotypes: string[];
  depth: number;
  seed: number;
  /** The chance that a read has one wrong base. */
  errorChance?: number;
}

export function randomBases(random: Random, length: number): string {
  return Buffer.from(Uint8Array.from({ length }, () => random.pick(BASES).charCodeAt(0))).toString('latin1');
}

export function otherBase(base: string): string {
  return BASES[(BASES.indexOf(base) + 1) % BASES.length];
}

/** Writes gzipped pairs of 150 bases to the two paths. */
export async function writeSimulatedReads(paths: string[], simulation: Simulation): Promise<void> {
  await Promise.all(
    paths.map((path, mate) =>
      pipeline(fastqText(simulation, mate), createGzip({ level: 1 }), createWriteStream(path)),
    ),
  );
}

/** Both mates' files draw the same fragments, from the same seed. */
function* fastqText(
  { haplotypes, depth, seed, errorChance = 0.3 }: Simulation,
  mate: number,
): Generator<string> {
  const fragments = new Random(seed);
  const errors = new Random(seed + mate + 1);
  let text = '';
  let count = 0;
  for (const haplotype of haplotypes) {
    for (let pair = 0; pair < (haplotype.length * depth) / (2 * READ_LENGTH); pair++) {
      const length = fragments.between(320, 480);
      const start = fragments.between(0, haplotype.length - length);
      const isReverse = fragments.between(0, 1) === mate;
      let bases = haplotype.slice(
        ...(isReverse ? [start + length - READ_LENGTH, start + length] : [start, start + READ_LENGTH]),
      );
      if (isReverse) bases = reverseComplement(bases);
      let qualities = QUALITY.repeat(READ_LENGTH);
      if (errors.next() < errorChance) {
        const at = errors.between(0, READ_LENGTH - 1);
        bases = bases.slice(0, at) + otherBase(bases[at]) + bases.slice(at + 1);
        qualities = qualities.slice(0, at) + ERROR_QUALITY + qualities.slice(at + 1);
      }
      text += `@read${++count}/${mate + 1}\n${bases}\n+\n${qualities}\n`;
      if (count % READS_PER_CHUNK > 0) continue;
      yield text;
      text = '';
    }
  }
  yield text;
}
