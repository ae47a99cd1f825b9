import type { VariantFilter } from './filter.js';
import { allOf, type Statement } from './statement.js';

export function filtersEffects({ genes, consequence, impact }: VariantFilter): boolean {
  return genes !== undefined || consequence !== undefined || impact !== undefined;
}

/**
 * Selects `effects`, `gene` and `terms` for every entry that passes the filter. A genome has millions of rows
 * but only thousands of distinct `effects` cells, so it is these that are taken apart.
 */
export function matchingEffects(statement: Statement, { genes, consequence, impact }: VariantFilter): string {
  const condition = allOf([
    genes &&
      statement.among(
        'upper(gene)',
        genes.map((gene) => gene.toUpperCase()),
      ),
    consequence && `list_has_any(string_split(terms, '&'), ${statement.texts(consequence)})`,
    impact && statement.oneOf('impact', impact),
  ]);
  return `SELECT effects, gene, terms FROM (
      SELECT effects, split_part(entry, '|', 1) AS gene, split_part(entry, '|', 2) AS impact,
        split_part(entry, '|', 3) AS terms
      FROM (SELECT effects, unnest(string_split(effects, ';')) AS entry
        FROM (SELECT DISTINCT effects FROM ${statement.source})))
    WHERE ${condition}`;
}
