import type { ClinvarRecord } from '../../reference/layers/clinvar/record.js';
import type { RiskAllele, VariantInfo } from '../result.js';
import { clinvarEntry, isBenign } from './known-variants.js';

/**
 * Risk alleles that case-control studies have established, which the ACMG/AMP rules were not written for (Senol-Cosar
 * 2019; Schmidt 2024, for ClinGen). By gene and change on the MANE transcript. The list is model-labelled.
 */
const ESTABLISHED = new Map([
  ['APC p.Ile1307Lys', 'colorectal cancer'],
  ['APOE p.Cys130Arg', 'Alzheimer disease'],
  ['APOL1 p.Ser342Gly', 'kidney disease'],
  ['APOL1 p.Asn388_Tyr389del', 'kidney disease'],
  ['CHEK2 p.Ile157Thr', 'breast cancer'],
  ['CHEK2 p.Ser428Phe', 'breast cancer'],
  ['CTRC p.Arg254Trp', 'chronic pancreatitis'],
  ['F2 c.*97G>A', 'venous thrombosis'],
  ['F5 p.Arg534Gln', 'venous thrombosis'],
  ['HFE p.Cys282Tyr', 'haemochromatosis'],
  ['HOXB13 p.Gly84Glu', 'prostate cancer'],
  ['KCNE1 p.Asp85Asn', 'long QT syndrome'],
  ['MITF p.Glu318Lys', 'melanoma'],
  ['MITF p.Glu425Lys', 'melanoma'],
  ['PNPLA3 p.Ile148Met', 'fatty liver disease'],
  ['SERPINA1 p.Glu288Val', 'lung and liver disease'],
  ['SERPINA1 p.Glu366Lys', 'lung and liver disease'],
  ['SPINK1 p.Asn34Ser', 'chronic pancreatitis'],
]);

const CLINVAR_TERM = /(?:established|likely)_risk_allele|low_penetrance|risk_factor/i;

function inClinvar(record: ClinvarRecord): RiskAllele | null {
  // "Risk factor" beside a benign class is an old claim from the literature that laboratories have since rejected.
  if (isBenign(record.classification) || record.stars === 0) return null;
  const submitted =
    record.classification === 'conflicting' ? record.conflicts.map((each) => each.significance) : [];
  const term = CLINVAR_TERM.exec([record.significance, ...submitted].join('|'))?.[0].toLowerCase();
  if (!term) return null;
  return {
    kind: term === 'low_penetrance' ? 'low_penetrance' : 'risk_allele',
    description: `ClinVar's record names it as "${term.replaceAll('_', ' ')}".`,
    evidence_id: clinvarEntry(record, null).evidenceId,
  };
}

/** `record` is the variant's own, or null where that is hidden. */
export function riskAlleleOf(
  { gene, hgvsc, hgvsp }: VariantInfo,
  record: ClinvarRecord | null,
): RiskAllele | null {
  const [disease] = [hgvsp, hgvsc].flatMap(
    (name) => ESTABLISHED.get(`${gene} ${name?.split(':').at(-1)}`) ?? [],
  );
  if (!disease) return record && inClinvar(record);
  return {
    kind: 'risk_allele',
    description: `It is an established risk allele for ${disease}.`,
    evidence_id: 'risk_alleles',
  };
}
