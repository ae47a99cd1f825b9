import type { VariantFilter } from './filter.js';
import { allOf, anyOf, type Statement } from './statement.js';

/** A longer list of genes is quicker to join with than to search for one by one. */
const SEARCHED_GENES = 20;

/** Cheap text searches, each of which holds on some transcript. */
function searches(statement: Statement, { genes, consequence, impact }: VariantFilter): string[] {
  const containsAny = (text: string, needles: string[]): string =>
    anyOf(needles.map((needle) => `contains(${text}, ${statement.text(needle)})`));
  return [
    genes &&
      genes.length <= SEARCHED_GENES &&
      containsAny(
        'upper(effects)',
        genes.map((gene) => `;${gene.toUpperCase()}|`),
      ),
    consequence &&
      containsAny(
        `replace(replace(effects, '|', '&'), ';', '&')`,
        consequence.map((term) => `&${term}&`),
      ),
    impact &&
      containsAny(
        'effects',
        impact.map((level) => `|${level}|`),
      ),
  ].filter((search) => typeof search === 'string');
}

/** Genes, consequence and impact must hold on the same transcript. Where only one is given, its search decides. */
export function effectCondition(statement: Statement, filter: VariantFilter): string {
  const given = [filter.genes, filter.consequence, filter.impact].filter(Boolean).length;
  const quick = searches(statement, filter);
  if (given <= 1 && quick.length === given) return allOf(quick);
  return allOf([...quick, `effects IN (SELECT effects FROM (${matchingEffects(statement, filter)}))`]);
}

/**
 * Selects `effects`, `gene` and `terms` for every entry that passes the filter. A genome has millions of rows
 * but only thousands of distinct `effects` cells, so it is these that are taken apart.
 */
export function matchingEffects(statement: Statement, filter: VariantFilter): string {
  const { genes, consequence, impact } = filter;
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
        FROM (SELECT DISTINCT effects FROM ${statement.source} WHERE ${allOf(searches(statement, filter))})))
    WHERE ${condition}`;
}
