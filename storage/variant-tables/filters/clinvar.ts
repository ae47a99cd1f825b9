import { choiceParameter, listParameter } from '../../../common/parameters.js';
import { CLINVAR_BY_GRAVITY } from '../../../genomics/reference/layers/clinvar/row-fields.js';
import type { ClinvarClass } from '../../../genomics/reference/layers/clinvar/record.js';
import { anyOf } from '../statement.js';
import { ANY_ANNOTATION, defineFilter } from './filter.js';

export const CLINVAR_PATHOGENIC = `(clinvar_class IN ('pathogenic', 'pathogenic_or_likely', 'likely_pathogenic') OR sv_clinvar_pathogenic)`;

const JOINT_CLASSES: Partial<Record<ClinvarClass, ClinvarClass>> = {
  pathogenic: 'pathogenic_or_likely',
  likely_pathogenic: 'pathogenic_or_likely',
  benign: 'benign_or_likely',
  likely_benign: 'benign_or_likely',
};

export const clinvarFilter = defineFilter({
  parameters: {
    clinvar: listParameter(choiceParameter(CLINVAR_BY_GRAVITY)).meta({
      title: 'ClinVar',
      description: 'A joint class such as Pathogenic/Likely pathogenic answers to either half.',
    }),
  },
  needs: { clinvar: { options: ANY_ANNOTATION, layers: ['clinvar', 'clinvar_sv'] } },
  condition(statement, { clinvar }) {
    if (!clinvar) return undefined;
    const wanted = clinvar.flatMap((name) => [name, JOINT_CLASSES[name] ?? name]);
    const wantsPathogenic = wanted.includes('pathogenic_or_likely');
    return anyOf([statement.oneOf('clinvar_class', wanted), wantsPathogenic && 'sv_clinvar_pathogenic']);
  },
});
