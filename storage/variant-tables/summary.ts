import { CARRIER_ZYGOSITIES, zygosityOfLetter } from '../../genomics/rows/zygosity.js';
import { hasZygosity, subjectOf } from './filters/calls.js';
import type { VariantFilter } from './filter.js';
import { matchingRows } from './matching-rows.js';
import type { Statement } from './statement.js';
import { type Count, Tally } from './tally.js';

const FRACTION_BINS = 20;
const DEPTH_BINS = 40;
/** The depth histogram reaches this share of the calls; the rest fall in its open last bin. */
const DEPTH_RANGE_SHARE = 0.99;
const TRANSITIONS = ['AG', 'GA', 'CT', 'TC'];

const VARIANT_TYPE = `CASE
  WHEN sv_type IS NOT NULL OR alt LIKE '<%' OR contains(alt, '[') OR contains(alt, ']') THEN 'structural'
  WHEN ref IS NULL OR alt IS NULL OR alt = '*' OR ref = alt OR contains(alt, '.') THEN 'other'
  WHEN strlen(ref) < strlen(alt) THEN 'insertion'
  WHEN strlen(ref) > strlen(alt) THEN 'deletion'
  WHEN strlen(ref) = 1 THEN 'snv'
  ELSE 'mnv' END`;

/** From `from` up to, but not including, `to`. The last bin takes all that is higher too. */
export interface Bin {
  from: number;
  to: number;
  count: number;
}

export interface Summary {
  total: number;
  types: Count[];
  /** The gravest term of each row's shown transcript, so that every annotated row counts once. */
  consequences: Count[];
  impacts: Count[];
  not_annotated: Count[];
  transition_transversion_ratio: number | null;
  /** Whose calls the rest describes: those that carry the allele. */
  sample: string | null;
  zygosity: Count[];
  median_depth: number | null;
  depth: Bin[];
  allele_fraction: Bin[];
}

const GROUPINGS = [
  'type',
  'change',
  'consequence',
  'impact',
  'not_annotated',
  'letter',
  'depth',
  'fraction',
] as const;

type Grouping = (typeof GROUPINGS)[number];

/** The numbers of a QC page. Calls are those of the filter's sample, or else of the tumour or the first. */
export async function readSummary(
  statement: Statement,
  filter: VariantFilter,
  tumour?: string,
): Promise<Summary> {
  const { samples } = statement.table;
  const sample = subjectOf(filter) ?? samples.find((name) => name === tumour) ?? samples[0] ?? null;
  const counted = await countGroupings(statement, filter, sample);
  const of = (grouping: Grouping, rename = (value: string): string => value): Count[] => {
    const tally = new Tally();
    for (const { value, count } of counted[grouping]) tally.add([rename(value)], count);
    return tally.counts();
  };
  const changes = of('change', (change) => change.toUpperCase()).filter(({ value }) =>
    /^[ACGT]{2}$/.test(value),
  );
  const transitions = sumOf(changes.filter(({ value }) => TRANSITIONS.includes(value)));
  const transversions = sumOf(changes) - transitions;
  const depths = counted.depth.toSorted((first, second) => Number(first.value) - Number(second.value));
  const depthWidth = Math.ceil(((quantile(depths, DEPTH_RANGE_SHARE) ?? 0) + 1) / DEPTH_BINS);
  return {
    total: sumOf(counted.type),
    types: of('type'),
    consequences: of('consequence', (terms) => terms.split('&')[0]),
    impacts: of('impact'),
    not_annotated: of('not_annotated'),
    transition_transversion_ratio: transversions > 0 ? transitions / transversions : null,
    sample,
    zygosity: of('letter', zygosityOfLetter),
    median_depth: quantile(depths, 0.5),
    depth: histogram(
      depths,
      DEPTH_BINS,
      (depth) => depth / depthWidth,
      (bin) => bin * depthWidth,
    ),
    allele_fraction: histogram(
      counted.fraction,
      FRACTION_BINS,
      (bin) => bin,
      (bin) => bin / FRACTION_BINS,
    ),
  };
}

async function countGroupings(
  statement: Statement,
  filter: VariantFilter,
  sample: string | null,
): Promise<Record<Grouping, Count[]>> {
  const number = sample === null ? 1 : statement.sampleNumber(sample);
  const ofCarrier = (value: string): string =>
    `CASE WHEN ${hasZygosity(number, CARRIER_ZYGOSITIES)} THEN ${value} END`;
  const groups = await statement.all<Record<Grouping, string | number | null> & { count: number }>(`
    SELECT ${GROUPINGS.join(', ')}, count(*) AS count FROM (
      SELECT ${VARIANT_TYPE} AS type, consequence, impact, not_annotated,
        CASE WHEN strlen(ref) = 1 AND strlen(alt) = 1 AND ref <> alt THEN ref || alt END AS change,
        ${ofCarrier(`zygosity[${number}]`)} AS letter, ${ofCarrier(statement.depth(number))} AS depth,
        ${ofCarrier(`floor(${statement.call('allele_fraction', number)} * ${FRACTION_BINS})::INTEGER`)} AS fraction
      ${await matchingRows(statement, filter)})
    GROUP BY GROUPING SETS (${GROUPINGS.join(', ')})`);
  const countsOf = (grouping: Grouping): Count[] =>
    groups.flatMap((group) =>
      group[grouping] === null ? [] : { value: String(group[grouping]), count: group.count },
    );
  return Object.fromEntries(GROUPINGS.map((grouping) => [grouping, countsOf(grouping)])) as Record<
    Grouping,
    Count[]
  >;
}

function sumOf(counts: readonly Count[]): number {
  return counts.reduce((sum, { count }) => sum + count, 0);
}

function quantile(ascending: readonly Count[], share: number): number | null {
  let remaining = share * sumOf(ascending);
  const reached = ascending.find(({ count }) => (remaining -= count) <= 0);
  return reached ? Number(reached.value) : null;
}

/** Empty where no call has a value, so that "unknown" is not drawn as a row of zeros. */
function histogram(
  counts: readonly Count[],
  binCount: number,
  binOf: (value: number) => number,
  edgeOf: (bin: number) => number,
): Bin[] {
  if (counts.length === 0) return [];
  const bins = Array.from({ length: binCount }, (_, bin) => ({
    from: edgeOf(bin),
    to: edgeOf(bin + 1),
    count: 0,
  }));
  for (const { value, count } of counts)
    bins[Math.min(Math.floor(binOf(Number(value))), binCount - 1)].count += count;
  return bins;
}
