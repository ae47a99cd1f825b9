import { groupsWithPartner, type PhasedCall } from '../../../genomics/inheritance/compound.js';
import { INHERITED_FRACTION, MOSAIC_READS } from '../../../genomics/inheritance/origin.js';
import {
  CARRYING,
  type Compartment,
  EVERY_COPY,
  type Family,
  LACKING,
  patternsOf,
} from '../../../genomics/inheritance/patterns.js';
import { PSEUDOAUTOSOMAL_REGIONS } from '../../../genomics/reference/assemblies.js';
import { lettersOf, ZYGOSITY_LETTER, zygosityOfLetter } from '../../../genomics/rows/zygosity.js';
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

/** A relative's zygosity, where the reads have the last word over a call that says the allele is absent. */
function letterByReads(statement: Statement, sample: number): string {
  const [reference, alternate, fraction] = ['ad_ref', 'ad_alt', 'allele_fraction'].map((column) =>
    statement.call(column, sample),
  );
  const letter = `zygosity[${sample}]`;
  // GATK and GLnexus write 0/0 where no read says anything.
  const isUninformed = `${statement.depth(sample)} = 0 OR ${reference}::BIGINT + ${alternate} = 0`;
  return `CASE WHEN NOT ${hasZygosity(sample, LACKING)} THEN ${letter}
    WHEN ${alternate} >= ${MOSAIC_READS} AND ${fraction} >= ${INHERITED_FRACTION} THEN '${ZYGOSITY_LETTER.heterozygous}'
    WHEN ${letter} = '${ZYGOSITY_LETTER.reference}' AND (${isUninformed}) THEN '${ZYGOSITY_LETTER.no_call}' ELSE ${letter} END`;
}

/** Selects the ids of the small variants that are called on every copy because the sample has lost the other. */
export function hemizygousRows(statement: Statement, sample: number): string {
  const oneCopy = CARRYING.filter((zygosity) => !EVERY_COPY.includes(zygosity));
  return `SELECT variant.row_id
    FROM (SELECT row_id, contig, pos FROM ${statement.source} WHERE ${hasZygosity(sample, EVERY_COPY)} AND sv_end IS NULL) AS variant
    SEMI JOIN (SELECT contig, pos, sv_end FROM ${statement.source}
      WHERE sv_dosage_change = 'loss' AND ${hasZygosity(sample, [...oneCopy, 'not_genotyped'])}) AS loss
    ON loss.contig = variant.contig AND variant.pos > loss.pos AND variant.pos <= loss.sv_end`;
}

export function inheritanceCondition(statement: Statement, filter: VariantFilter): string | undefined {
  if (!filter.inheritance) return undefined;
  const { mode, family } = filter.inheritance;
  const patterns = patternsOf(mode, family);
  const quality = { min_depth: filter.min_depth, min_gq: filter.min_gq };
  const conditions = patterns.map(({ compartment, requirements }) =>
    allOf([
      inCompartment(statement, compartment),
      ...requirements.flatMap(({ sample, allowed, decisive, orHemizygous }) => {
        const number = statement.sampleNumber(sample);
        if (sample === family.patient.sample)
          return anyOf([
            hasZygosity(number, allowed),
            orHemizygous && `row_id IN (${hemizygousRows(statement, number)})`,
          ]);
        const fits = `contains('${lettersOf(allowed).join('')}', ${letterByReads(statement, number)})`;
        return [fits, decisive && callWithinBounds(statement, quality, number)];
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
  const letters = family.relatives.map(({ sample }) =>
    letterByReads(statement, statement.sampleNumber(sample)),
  );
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
