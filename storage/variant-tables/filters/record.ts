import { choiceParameter, flagParameter, listParameter, nameParameter } from '../../../common/parameters.js';
import { STRUCTURAL_TYPES } from '../../../genomics/formats/vcf/structural/call.js';
import { STRUCTURAL_ANNOTATION } from '../../../genomics/rows/fields/structural.js';
import { allOf } from '../statement.js';
import { defineFilter } from './filter.js';

/** By what kind of record the allele comes from. */
export const recordFilter = defineFilter({
  parameters: {
    id: listParameter(nameParameter).meta({ title: 'ID', description: "Values of the file's ID column." }),
    pass_only: flagParameter.meta({
      title: 'PASS only',
      description: 'Only records whose FILTER is PASS or not set.',
    }),
    sv_type: listParameter(choiceParameter(STRUCTURAL_TYPES)).meta({ title: 'SV type' }),
    annotated: flagParameter.meta({
      title: 'Annotated',
      description: 'False gives the rows that were left unannotated.',
    }),
  },
  needs: { sv_type: STRUCTURAL_ANNOTATION },
  condition: (statement, { id, pass_only, sv_type, annotated }) =>
    allOf([
      id && `list_has_any(string_split(id, ';'), ${statement.texts(id)})`,
      pass_only && `coalesce(filter, 'PASS') = 'PASS'`,
      sv_type && statement.oneOf('sv_type', sv_type),
      annotated !== undefined && `not_annotated IS ${annotated ? '' : 'NOT'} NULL`,
    ]),
});
