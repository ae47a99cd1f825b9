import { parseEffects } from '../../genomics/rows/effects.js';
import { CARRIER_ZYGOSITIES, zygosityOfLetter } from '../../genomics/rows/zygosity.js';
import { subjectOf } from './filters/calls.js';
import type { VariantFilter } from './filter.js';
import { matchingRows } from './matching-rows.js';
import type { Statement } from './statement.js';
import { type Count, Tally } from './tally.js';

const MOST_VALUES = 100;

export const FACETS = [
  'gene',
  'consequence',
  'impact',
  'clinvar',
  'zygosity',
  'filter',
  'chrom',
  'sv_type',
  'sv_rank',
] as const;

export type Facet = (typeof FACETS)[number];

const PLAIN_FACETS = ['clinvar', 'filter', 'chrom', 'sv_type', 'sv_rank'] as const;

/** A structural variant has a list of matches and no class, but the filter finds it by a pathogenic one. */
const CLINVAR_FACET = `coalesce(clinvar_class, CASE WHEN sv_clinvar_pathogenic THEN 'pathogenic_or_likely' END)`;

type Group = Record<(typeof PLAIN_FACETS)[number] | 'effects' | 'zygosity', string | null> & {
  count: number;
};

/** How many of the matching rows have each value. A row counts for every gene and term of its transcripts. */
export async function readFacets(
  statement: Statement,
  filter: VariantFilter,
): Promise<{ total: number; facets: Record<Facet, Count[]> }> {
  const subject = subjectOf(filter);
  const zygosity = subject === undefined ? 'zygosity' : `zygosity[${statement.sampleNumber(subject)}]`;
  const sets = [...PLAIN_FACETS, 'effects', 'zygosity'].join(', ');
  const groups = await statement.all<Group & { is_total: boolean }>(`
    SELECT ${sets}, count(*) AS count, grouping(${sets}) = ${2 ** (PLAIN_FACETS.length + 2) - 1} AS is_total
    FROM (SELECT ${CLINVAR_FACET} AS clinvar, filter, chrom, sv_type, sv_rank::VARCHAR AS sv_rank, effects,
      ${zygosity} AS zygosity ${await matchingRows(statement, filter)})
    GROUP BY GROUPING SETS (${sets}, ())`);

  const tallies = Object.fromEntries(FACETS.map((facet) => [facet, new Tally()])) as Record<Facet, Tally>;
  for (const group of groups) {
    for (const facet of PLAIN_FACETS) tallies[facet].add([group[facet]], group.count);
    const effects = parseEffects(group.effects);
    tallies.gene.add(
      effects.map(({ gene }) => gene),
      group.count,
    );
    tallies.impact.add(
      effects.map(({ impact }) => impact),
      group.count,
    );
    tallies.consequence.add(
      effects.flatMap(({ terms }) => terms),
      group.count,
    );
    const calls = [...new Set(group.zygosity)].map(zygosityOfLetter);
    tallies.zygosity.add(
      calls.filter((call) => CARRIER_ZYGOSITIES.includes(call)),
      group.count,
    );
  }
  const facets = Object.fromEntries(
    FACETS.map((facet) => [facet, tallies[facet].counts().slice(0, MOST_VALUES)]),
  );
  return { total: groups.find(({ is_total }) => is_total)!.count, facets: facets as Record<Facet, Count[]> };
}
