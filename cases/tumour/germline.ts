import type { Warning } from '../../common/warning.js';
import type { AcmgClass } from '../../genomics/classification/codes.js';
import { ruleClassOf } from '../../genomics/prioritisation/rule-class.js';
import type { Bundle } from '../../genomics/reference/bundle.js';
import { readVariantGroups, type VariantGroup } from '../../storage/variant-tables/shortlist.js';
import type { Statement } from '../../storage/variant-tables/statement.js';
import { DEFAULT_MAX_AF, MOST_CLASSIFIED } from '../candidates/request.js';
import type { Case } from '../case.js';
import { type CaseRow, queryCase, readCaseRows } from '../case-table.js';
import { understandIndication } from '../indication.js';
import type { Lab } from '../lab.js';
import { originByNormal } from './samples.js';

/** A variant of the normal sample that the germline rules find pathogenic or likely pathogenic. */
export interface GermlineFinding {
  gene: string | null;
  classification: AcmgClass;
  criteria_applied: string[];
  variant: CaseRow;
}

/** It is the same whether or not there is something to tell. */
const NO_CONSENT: Warning = {
  code: 'germline_withheld',
  message:
    'Germline variants outside the indication genes were not looked at, since the patient has not opted in to secondary findings.',
};

function suspicionOf({ reportedPathogenic, effects }: VariantGroup): number {
  return 2 * Number(reportedPathogenic) + Number(effects.some(({ impact }) => impact === 'HIGH'));
}

/** Null where nothing was sought: there is no normal sample, or neither consent nor an indication gene. */
export async function germlineFindings(
  lab: Lab,
  bundle: Bundle,
  { ofCase, normal }: { ofCase: Case; normal: string | null },
  signal?: AbortSignal,
): Promise<{ findings: GermlineFinding[] | null; warnings: Warning[] }> {
  if (normal === null) return { findings: null, warnings: [] };
  const genes = ofCase.secondary_findings
    ? undefined
    : (await understandIndication(bundle, ofCase.indication_genes)).genes;
  if (genes?.length === 0) return { findings: null, warnings: [NO_CONSENT] };
  const read = async (statement: Statement): Promise<CaseRow[]> => {
    const groups = await readVariantGroups(
      statement,
      { sample: normal, max_af: DEFAULT_MAX_AF, genes },
      MOST_CLASSIFIED,
    );
    const rowIds = groups
      .sort((first, second) => suspicionOf(second) - suspicionOf(first))
      .flatMap((group) => group.rowIds);
    return (await readCaseRows(ofCase, statement, rowIds.slice(0, MOST_CLASSIFIED))).map(
      ({ variant }) => variant,
    );
  };
  const findings = (await queryCase(lab, ofCase, read, signal)).flatMap((variant) => {
    if (originByNormal(variant.genotypes[normal]) !== 'germline') return [];
    const { classification, criteria_applied } = ruleClassOf(bundle, variant, []);
    return classification?.endsWith('Pathogenic')
      ? { gene: variant.gene, classification, criteria_applied, variant }
      : [];
  });
  return { findings, warnings: genes ? [NO_CONSENT] : [] };
}
