import { expect } from 'vitest';
import { Random } from '../../common/random.js';

export const TRIO = [
  { id: 'kid', sex: 'male', affected: true, mother: 'mum', father: 'dad' },
  { id: 'mum', affected: false },
  { id: 'dad', affected: false },
];

/** A VCF from records whose columns are separated by spaces. */
export function vcf(samples, records) {
  const columns = [
    '#CHROM POS ID REF ALT QUAL FILTER INFO',
    ...(samples.length > 0 ? ['FORMAT', ...samples] : []),
  ];
  const lines = [columns.join(' '), ...records].map((line) => `${line.replaceAll(' ', '\t')}\n`);
  return `##fileformat=VCFv4.2\n${lines.join('')}`;
}

export async function expectStatus(status, answer) {
  const { status: got, body } = await answer;
  expect(got, JSON.stringify(body)).toBe(status);
  return body;
}

/**
 * The genotypes of a simulated family and a stranger at common SNPs, as `{ chrom, pos, copies: { name: 0..2 } }`.
 * The child is a boy, and a man's X has 0 or 2.
 */
export function simulatedSites(seed, count = 600) {
  const random = new Random(seed);
  return Array.from({ length: count }, (_, at) => {
    const frequency = 0.15 + 0.7 * random.next();
    const allele = () => Number(random.next() < frequency);
    const [mum, dad, stranger] = [0, 1, 2].map(() => [allele(), allele()]);
    const onX = at >= 0.85 * count;
    const fromMum = mum[Number(random.next() < 0.5)];
    const kid = [fromMum, onX ? fromMum : dad[Number(random.next() < 0.5)]];
    const ofMan = ([first, second]) => first + (onX ? first : second);
    const copies = { kid: kid[0] + kid[1], mum: mum[0] + mum[1], dad: ofMan(dad), stranger: ofMan(stranger) };
    return { chrom: onX ? 'X' : '1', pos: 5_000_000 + 200_000 * at, copies };
  });
}

/** `columns` gives, for each sample, whose DNA it is: a name, or shares by name. */
export function simulatedVcf(sites, columns, { variantsOnly = false } = {}) {
  const records = sites.flatMap(({ chrom, pos, copies }) => {
    const calls = Object.values(columns).map((whose) => {
      const shares = Object.entries(typeof whose === 'string' ? { [whose]: 1 } : whose);
      const reads = Math.round(30 * shares.reduce((sum, [name, share]) => sum + share * copies[name], 0));
      return `${['0/0', '0/1', '1/1'][copies[shares[0][0]]]}:${60 - reads},${reads}:60:99`;
    });
    if (variantsOnly && calls.every((call) => call.startsWith('0/0'))) return [];
    return `${chrom} ${pos} . A G 99 PASS . GT:AD:DP:GQ ${calls.join(' ')}`;
  });
  return vcf(Object.keys(columns), records);
}
