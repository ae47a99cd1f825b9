import { z } from 'zod';
import { listParameter, nameParameter } from '../../../common/parameters.js';
import { canonicalContigName } from '../../../genomics/reference/assemblies.js';
import { parseRegion, type Region, splitRegions } from '../../../genomics/rows/region-text.js';
import { allOf, anyOf, type Statement } from '../statement.js';
import { defineFilter } from './filter.js';

const MOST_REGIONS = 20_000;
/** More regions than this are quicker to join with than to test one by one. */
const MOST_TESTED = 30;

/** An allele lies where its bases do, and a breakend at its mate too. */
const PLACES = [
  { contig: 'contig', first: 'pos', last: 'coalesce(sv_end, pos + strlen(ref) - 1)' },
  { contig: 'sv_mate_contig', first: 'sv_mate_pos', last: 'sv_mate_pos' },
];

export const regionParameter = nameParameter.transform((text, context) => {
  const parsed = parseRegion(text);
  if (parsed) return parsed;
  context.addIssue({
    code: 'custom',
    message: 'expected chrom, chrom:pos or chrom:start-end, with start up to end',
  });
  return z.NEVER;
});

function testedOneByOne(statement: Statement, regions: Region[]): string {
  // Asked together, the two places would keep row groups from being skipped by their statistics.
  const selects = PLACES.map(({ contig, first, last }) => {
    const overlaps = regions.map(({ chrom, start, end }) =>
      allOf([
        `${contig} = ${statement.text(chrom)}`,
        `${first} <= ${statement.integer(end)}`,
        `${last} >= ${statement.integer(start)}`,
      ]),
    );
    return `SELECT row_id FROM ${statement.source} WHERE ${anyOf(overlaps)}`;
  });
  return selects.join(' UNION ALL ');
}

/** Of the regions that start before an allele ends, the one that reaches farthest decides. */
function joined(statement: Statement, regions: Region[]): string {
  const wanted = `(SELECT DISTINCT chrom, start, max(stop) OVER (PARTITION BY chrom ORDER BY start) AS reach FROM (SELECT
    unnest(${statement.texts(regions.map(({ chrom }) => chrom))}) AS chrom,
    unnest(${statement.integers(regions.map(({ start }) => start))}) AS start,
    unnest(${statement.integers(regions.map(({ end }) => end))}) AS stop))`;
  const selects = PLACES.map(
    ({ contig, first, last }) => `SELECT row_id FROM (
        SELECT row_id, ${contig} AS chrom, ${first} AS low, ${last} AS high FROM ${statement.source} WHERE ${contig} IS NOT NULL) AS place
      ASOF JOIN ${wanted} AS wanted ON place.chrom = wanted.chrom AND high >= start WHERE low <= reach`,
  );
  return selects.join(' UNION ALL ');
}

export const regionFilter = defineFilter({
  parameters: {
    region: listParameter(regionParameter, { split: splitRegions, longest: MOST_REGIONS }).meta({
      title: 'Region',
      description:
        '`17`, `chr17:43045700` or `17:43,044,295-43,125,483`, or the lines of a BED file. A breakend is also found at its mate.',
    }),
  },
  condition(statement, given) {
    const regions = given.region?.map((one) => ({
      ...one,
      chrom: canonicalContigName(statement.table.assembly, one.chrom),
    }));
    return (
      regions && `row_id IN (${(regions.length > MOST_TESTED ? joined : testedOneByOne)(statement, regions)})`
    );
  },
});
