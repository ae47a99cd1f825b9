import { filterCondition, type VariantFilter } from './filter.js';
import { inheritanceCondition, pairedRows } from './filters/inheritance.js';
import { allOf, type Statement } from './statement.js';

/** The `FROM` and `WHERE` of the rows that pass the filter. */
export async function matchingRows(statement: Statement, filter: VariantFilter): Promise<string> {
  const condition = allOf([filterCondition(statement, filter), inheritanceCondition(statement, filter)]);
  if (filter.inheritance?.mode !== 'compound_heterozygous')
    return `FROM ${statement.source} WHERE ${condition}`;
  const paired = await pairedRows(statement, filter, filter.inheritance.family, condition);
  return `FROM ${statement.source} WHERE row_id IN (${paired})`;
}
