import { choiceParameter, listParameter, nameParameter, textInteger } from '../../../common/parameters.js';
import { CALL_COLUMNS } from '../../../genomics/rows/row.js';
import { CARRIER_ZYGOSITIES, lettersOf, ZYGOSITIES, type Zygosity } from '../../../genomics/rows/zygosity.js';
import { allOf, anyOf, type Statement } from '../statement.js';
import { boundParameters, boundsOf, LARGEST_COUNT, withinBounds } from './bounds.js';
import { defineFilter, type SharedParameters } from './filter.js';

/** Up to this many samples, a condition for each is faster than a loop over lists. */
const UNROLLED_SAMPLES = 12;
const CALL_BOUNDS = boundsOf(CALL_COLUMNS);

export const CALL_LIMITS = ['min_depth' as const, ...CALL_BOUNDS.map(({ name }) => name)];

export function hasZygosity(sample: number | string, allowed: readonly Zygosity[]): string {
  return `contains('${lettersOf(allowed).join('')}', zygosity[${sample}])`;
}

/** The sample's call meets `min_depth` and the bounds that call fields declare. */
export function callWithinBounds(
  statement: Statement,
  given: SharedParameters,
  sample: number | string,
): string {
  return allOf([
    given.min_depth !== undefined && `${statement.depth(sample)} >= ${statement.integer(given.min_depth)}`,
    withinBounds(statement, CALL_BOUNDS, given, (column) => statement.call(column, sample)),
  ]);
}

/** The sample that the filter is about, if it is about one. */
export function subjectOf({ sample, inheritance }: SharedParameters): string | undefined {
  return inheritance?.family.patient.sample ?? sample;
}

export const callsFilter = defineFilter({
  parameters: {
    sample: nameParameter.optional().meta({
      title: 'Sample',
      description:
        'Alleles that this sample carries. The call filters are then about it; without, about any one carrier.',
    }),
    zygosity: listParameter(choiceParameter(ZYGOSITIES)).meta({ title: 'Zygosity' }),
    min_depth: textInteger(0, LARGEST_COUNT).optional().meta({ title: 'Depth ≥' }),
    ...boundParameters(CALL_BOUNDS),
  },
  condition(statement, given) {
    const passes = (sample: number | string): string =>
      allOf([
        hasZygosity(sample, given.zygosity ?? CARRIER_ZYGOSITIES),
        callWithinBounds(statement, given, sample),
      ]);
    const subject = subjectOf(given);
    if (subject !== undefined) return passes(statement.sampleNumber(subject));
    if (!given.zygosity && CALL_LIMITS.every((name) => given[name] === undefined)) return undefined;
    const { samples } = statement.table;
    if (samples.length <= UNROLLED_SAMPLES) return anyOf(samples.map((_, index) => passes(index + 1)));
    return `len(list_filter(range(1, ${samples.length + 1}), lambda place: ${passes('place')})) > 0`;
  },
});
