import { groupsWithPartner, type PhasedCall } from '../../genomics/inheritance/compound.js';
import type { Family } from '../../genomics/inheritance/patterns.js';
import { zygosityOfLetter } from '../../genomics/rows/zygosity.js';
import { callCondition, inheritanceCondition } from './call-conditions.js';
import { effectCondition, matchingEffects } from './effect-conditions.js';
import type { VariantFilter } from './filter.js';
import { siteCondition } from './site-conditions.js';
import { allOf, type Statement } from './statement.js';

interface GeneGroup extends PhasedCall {
  key: string;
  gene: string;
  letters: string;
  alleles: number;
}

/** The `FROM` and `WHERE` of the rows that pass the filter. */
export async function matchingRows(statement: Statement, filter: VariantFilter): Promise<string> {
  const condition = allOf([
    siteCondition(statement, filter),
    callCondition(statement, filter),
    inheritanceCondition(statement, filter),
  ]);
  if (filter.inheritance?.mode === 'compound_heterozygous') {
    const paired = await pairedRows(statement, filter, filter.inheritance.family, condition);
    return `FROM ${statement.source} WHERE row_id IN (${paired})`;
  }
  return `FROM ${statement.source} WHERE ${allOf([effectCondition(statement, filter), condition])}`;
}

/** Selects the ids of rows that have a possible partner in one of their genes. Both must pass the filter. */
async function pairedRows(
  statement: Statement,
  filter: VariantFilter,
  family: Family,
  condition: string,
): Promise<string> {
  const letters = family.relatives.map(({ sample }) => `zygosity[${statement.sampleNumber(sample)}]`);
  const patient = statement.sampleNumber(family.patient.sample);
  const key = `concat_ws('|', gene, letters, gt, phase_set)`;
  const candidates = `(SELECT row_id, hit.gene, concat(${["''", ...letters].join(', ')}) AS letters,
      ${statement.call('gt', patient)} AS gt, ${statement.call('phase_set', patient)} AS phase_set
    FROM (FROM ${statement.source} WHERE ${condition})
    JOIN (SELECT DISTINCT effects, gene FROM (${matchingEffects(statement, filter)})
      WHERE gene <> '' AND terms NOT IN ('upstream_gene_variant', 'downstream_gene_variant')) AS hit USING (effects))`;
  const groups = await statement.all<GeneGroup>(
    `SELECT ${key} AS key, gene, letters, gt, phase_set, count(*) AS alleles FROM ${candidates} GROUP BY ALL`,
  );
  const byGene = new Map<string, GeneGroup[]>();
  for (const group of groups) byGene.set(group.gene, [...(byGene.get(group.gene) ?? []), group]);
  const paired = [...byGene.values()].flatMap((inGene) =>
    groupsWithPartner(
      family,
      inGene.map((group) => ({ ...group, calls: [...group.letters].map(zygosityOfLetter) })),
    ),
  );
  const keys = paired.map((group) => group.key);
  return `SELECT row_id FROM ${candidates} WHERE ${statement.among(key, keys)}`;
}
