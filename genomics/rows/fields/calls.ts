import { COPY_NUMBER_SCALE, FRACTION_SCALE } from '../allele-calls.js';
import { Span } from '../cell-writer.js';
import { always, computed, fromRow, hidden } from '../field.js';
import { ZYGOSITIES, zygosityOfLetter } from '../zygosity.js';

const calls = fromRow((facts) => facts.calls, { perSample: true });
/** One text with a letter for each sample, which SQL indexes several times faster than a list. */
const letters = fromRow((facts) => facts.calls);

/** With several samples a call column holds a list, and with one a plain value. */
export function ofSample<Value>(cell: unknown, sample: number): Value | null {
  return Array.isArray(cell) ? cell[sample] : (cell as Value | null);
}

/** One sample's call, seen from one alternate allele. `AlleleCalls` reads the values from the record. */
export const CALL_FIELDS = {
  gt: calls.text('Genotype', ({ genotypes }) => new Span(genotypes.buffer, 0, genotypes.length), {
    description: 'This allele is `1`. Another alternate allele is `.`, never `0`.',
    read: ({ gt }, _table, sample) => ofSample<string>(gt, sample) || null,
    exported: true,
  }),
  zygosity: always({
    ...letters.choice(ZYGOSITIES, 'Zygosity', () => null, {
      read: ({ zygosity }, _table, sample) => zygosityOfLetter((zygosity as string)[sample]),
      exported: true,
    }),
    cell: ({ zygosity }: { zygosity: Uint8Array }) => new Span(zygosity),
  }),
  dp: calls.integer('Depth', ({ depth }) => depth, { exported: true }),
  // Read counts are exported in a column each, since a spreadsheet reads `12,345` as one number.
  ...hidden({
    ad_ref: calls.integer('Reference reads', ({ referenceReads }) => referenceReads, { exported: true }),
    ad_alt: calls.integer('Alternate reads', ({ alternateReads }) => alternateReads, { exported: true }),
  }),
  ad: computed(
    (z) => z.tuple([z.int().nullable(), z.int().nullable()]),
    'Reads',
    ({ ad_ref, ad_alt }, _table, sample) => {
      const [reference, alternate] = [ofSample<number>(ad_ref, sample), ofSample<number>(ad_alt, sample)];
      return reference === null && alternate === null
        ? null
        : ([reference, alternate] as [number | null, number | null]);
    },
    { description: 'Reads of the reference and of this allele.' },
  ),
  allele_fraction: calls.decimal('Allele fraction', ({ fraction }) => fraction, {
    description: "This allele's share of the reads of all alleles.",
    scale: FRACTION_SCALE,
    exported: true,
    filters: [
      { name: 'min_allele_fraction', range: [0, 1] },
      { name: 'max_allele_fraction', range: [0, 1] },
    ],
    sort: 'allele_fraction',
  }),
  gq: calls.integer('GQ', ({ quality }) => quality, { exported: true, filters: [{ name: 'min_gq' }] }),
  phase_set: calls.integer('Phase set', ({ phaseSet }) => phaseSet, {
    description:
      'PS, or a number that stands for a named set. Phased calls can be compared only within one set.',
    exported: true,
  }),
  cn: calls.decimal('Copy number', ({ copyNumber }) => copyNumber, {
    description: "The sample's total number of copies, from FORMAT's CN or TCN.",
    scale: COPY_NUMBER_SCALE,
    exported: 'last',
  }),
  ft: calls.text(
    'Call filter',
    ({ failedFilters }) => new Span(failedFilters.buffer, 0, failedFilters.length),
    {
      description: "The filters that this sample's call failed, from FORMAT's FT.",
      read: ({ ft }, _table, sample) => ofSample<string>(ft, sample) || null,
      exported: 'last',
    },
  ),
};
