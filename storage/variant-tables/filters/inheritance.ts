import { groupsWithPartner, type PhasedCall } from '../../../genomics/inheritance/compound.js';
import { type Compartment, type Family, patternsOf } from '../../../genomics/inheritance/patterns.js';
import { PSEUDOAUTOSOMAL_REGIONS } from '../../../genomics/reference/assemblies.js';
import { zygosityOfLetter } from '../../../genomics/rows/zygosity.js';
import type { VariantFilter } from '../filter.js';
import { allOf, anyOf, type Statement } from '../statement.js';
import { callWithinBounds, hasZygosity } from './calls.js';
import { matchingEffects } from './effects.js';

interface GeneGroup extends PhasedCall {
  key: string;
  gene: string;
  letters: string;
  alleles: number;
}

function inCompartment(statement: Statement, compartment: Compartment): string {
  const sexSpecific = (contig: 'X' | 'Y'): string => {
    const shared = PSEUDOAUTOSOMAL_REGIONS[statement.table.assembly][contig];
    return allOf([
      `contig = '${contig}'`,
      ...shared.map(({ start, end }) => `pos NOT BETWEEN ${start} AND ${end}`),
    ]);
  };
  const special = { x: sexSpecific('X'), y: sexSpecific('Y'), mitochondrial: `contig = 'MT'` };
  return compartment === 'autosomal' ? `NOT ${anyOf(Object.values(special))}` : special[compartment];
}

export function inheritanceCondition(statement: Statement, filter: VariantFilter): string | undefined {
  if (!filter.inheritance) return undefined;
  const patterns = patternsOf(filter.inheritance.mode, filter.inheritance.family);
  const quality = { min_depth: filter.min_depth, min_gq: filter.min_gq };
  const conditions = patterns.map(({ compartment, requirements }) =>
    allOf([
      inCompartment(statement, compartment),
      ...requirements.flatMap(({ sample, allowed, decisive }) => {
        const number = statement.sampleNumber(sample);
        if (!decisive) return hasZygosity(number, allowed);
        // GATK writes 0/0 where a sample has no reads at all.
        const hasReads = `coalesce(${statement.depth(number)}, 1) > 0`;
        return [hasZygosity(number, allowed), hasReads, callWithinBounds(statement, quality, number)];
      }),
    ]),
  );
  return anyOf(conditions);
}

/** Selects the ids of rows that have a possible partner in one of their genes. Both must pass the filter. */
export async function pairedRows(
  statement: Statement,
  filter: VariantFilter,
  family: Family,
  condition: string,
): Promise<string> {
  const letters = family.relatives.map(({ sample }) => `zygosity[${statement.sampleNumber(sample)}]`);
  const patient = statement.sampleNumber(family.patient.sample);
  const key = `concat_ws('|', gene, letters, gt, phase_set)`;
  const columns = `row_id, concat(${["''", ...letters].join(', ')}) AS letters,
    ${statement.call('gt', patient)} AS gt, ${statement.call('phase_set', patient)} AS phase_set`;
  const candidates = `(SELECT DISTINCT * EXCLUDE (impact, term) FROM (${matchingEffects(statement, filter, columns, condition)})
    WHERE gene <> '' AND term NOT IN ('upstream_gene_variant', 'downstream_gene_variant'))`;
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
