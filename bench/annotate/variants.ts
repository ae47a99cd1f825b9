import type { Random } from '../../common/random.js';

export interface Site {
  chrom: string;
  pos: number;
  ref: string;
  alt: string;
}

const INDEL_SHARE = 0.12;
const GROUPS = ['afr', 'amr', 'eas', 'nfe', 'sas'];
const GNOMAD_ALLELES = 152_000;

const definition = (kind: string, id: string, number: string, type: string): string =>
  `##${kind}=<ID=${id},Number=${number},Type=${type},Description="${id}">`;

export const KNOWN_SITE_DEFINITIONS = [
  definition('INFO', 'AC', 'A', 'Integer'),
  definition('INFO', 'AN', '1', 'Integer'),
  definition('INFO', 'AF', 'A', 'Float'),
  definition('INFO', 'nhomalt', 'A', 'Integer'),
  definition('INFO', 'grpmax', 'A', 'String'),
  definition('INFO', 'AF_grpmax', 'A', 'Float'),
];

export const CALL_DEFINITIONS = [
  definition('INFO', 'DP', '1', 'Integer'),
  definition('INFO', 'MQ', '1', 'Float'),
  definition('FORMAT', 'GT', '1', 'String'),
  definition('FORMAT', 'AD', 'R', 'Integer'),
  definition('FORMAT', 'DP', '1', 'Integer'),
  definition('FORMAT', 'GQ', '1', 'Integer'),
];

/** A substitution, or a left-aligned insertion or deletion of up to six bases. */
export function randomSite(random: Random, chrom: string, sequence: Buffer, pos: number): Site {
  const base = String.fromCharCode(sequence[pos - 1]);
  if (random.next() < INDEL_SHARE) {
    const longer = sequence.toString('latin1', pos - 1, pos + random.between(1, 6));
    if (!longer.endsWith(base)) {
      return random.next() < 0.5
        ? { chrom, pos, ref: longer, alt: base }
        : { chrom, pos, ref: base, alt: longer };
    }
  }
  return { chrom, pos, ref: base, alt: 'ACGT'[('ACGT'.indexOf(base) + random.between(1, 3)) % 4] };
}

/** Most known alleles are rare, and those that a person carries are mostly common. */
export function knownSiteLine(random: Random, { chrom, pos, ref, alt }: Site, common: boolean): string {
  const an = GNOMAD_ALLELES - 2 * random.between(0, 200);
  const ac = Math.ceil(an * (common ? 0.9 * random.next() ** 2 : 0.01 * random.next() ** 8));
  const af = ac / an;
  const highest = Math.min(1, af * (1 + random.next()));
  const counts = `AC=${ac};AN=${an};AF=${af.toPrecision(6)};nhomalt=${Math.floor((ac * af) / 2)}`;
  return `${chrom}\t${pos}\t.\t${ref}\t${alt}\t.\tPASS\t${counts};grpmax=${random.pick(GROUPS)};AF_grpmax=${highest.toPrecision(6)}\n`;
}

export function callLine(random: Random, site: Site): string {
  const depth = random.between(15, 50);
  const homozygous = random.next() < 0.38;
  const altReads = homozygous ? depth : random.between(depth >> 2, depth - (depth >> 2));
  const sample = `${homozygous ? '1/1' : '0/1'}:${depth - altReads},${altReads}:${depth}:${random.between(20, 99)}`;
  return `${fixedColumns(random, site)}\tDP=${depth};MQ=${random.between(40, 60)}\tGT:AD:DP:GQ\t${sample}\n`;
}

export function cohortLine(random: Random, site: Site, samples: number): string {
  const frequency = random.next() ** 4;
  let genotypes = '';
  for (let sample = 0; sample < samples; sample++) {
    genotypes += `\t${Number(random.next() < frequency)}|${Number(random.next() < frequency)}`;
  }
  return `${fixedColumns(random, site)}\t.\tGT${genotypes}\n`;
}

function fixedColumns(random: Random, { chrom, pos, ref, alt }: Site): string {
  return `${chrom}\t${pos}\t.\t${ref}\t${alt}\t${random.between(300, 20_000) / 10}\tPASS`;
}
