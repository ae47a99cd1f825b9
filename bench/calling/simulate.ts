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
  /** The chance that a fragment is sequenced, as in a capture. Its bounds count from 0. */
  keeps?(haplotype: number, start: number, end: number): number;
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

/** Writes reads of 8 to 16 kb, with one wrong or missing base in 500. */
export async function writeLongReads(path: string, { haplotypes, depth, seed }: Simulation): Promise<void> {
  const random = new Random(seed);
  function* reads(): Generator<string> {
    for (const [place, haplotype] of haplotypes.entries()) {
      for (let read = 0; read < (haplotype.length * depth) / 12_000; read++) {
        const length = random.between(8000, 16_000);
        const start = random.between(1000 - length, haplotype.length - 1000);
        const source = haplotype.slice(Math.max(0, start), start + length);
        let bases = '';
        for (let at = 0, next = 0; at < source.length; at = next + 1) {
          next = at + random.between(0, 1000);
          bases +=
            source.slice(at, next) + (next < source.length ? random.pick(['', otherBase(source[next])]) : '');
        }
        yield `@read${place}.${read}\n${random.next() < 0.5 ? bases : reverseComplement(bases)}\n+\n${QUALITY.repeat(bases.length)}\n`;
      }
    }
  }
  await pipeline(reads(), createGzip({ level: 1 }), createWriteStream(path));
}

/** Both mates' files draw the same fragments, from the same seed. */
function* fastqText(
  { haplotypes, depth, seed, errorChance = 0.3, keeps }: Simulation,
  mate: number,
): Generator<string> {
  const fragments = new Random(seed);
  const errors = new Random(seed + mate + 1);
  let text = '';
  let count = 0;
  for (const [place, haplotype] of haplotypes.entries()) {
    for (let pair = 0; pair < (haplotype.length * depth) / (2 * READ_LENGTH); pair++) {
      const length = fragments.between(320, 480);
      const start = fragments.between(0, haplotype.length - length);
      if (keeps && fragments.next() >= keeps(place, start, start + length)) continue;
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
      text += `@read${seed}.${++count}/${mate + 1}\n${bases}\n+\n${qualities}\n`;
      if (count % READS_PER_CHUNK > 0) continue;
      yield text;
      text = '';
    }
  }
  yield text;
}
