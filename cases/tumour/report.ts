import type { Warning } from '../../common/warning.js';
import { MARKER_NOTICE, MARKERS_VERSION } from '../../genomics/classification/amp/diagnostic-markers.js';
import { judgeTherapies, type Therapy } from '../../genomics/classification/amp/therapies.js';
import type { AmpResult } from '../../genomics/classification/result.js';
import { shortList } from '../../genomics/classification/wording.js';
import type { Bundle } from '../../genomics/reference/bundle.js';
import type { Case } from '../case.js';
import type { Lab } from '../lab.js';
import type { Placed } from '../reports/placement.js';
import { mutationalBurden } from './burden.js';
import { tumourTextsOf, understandTumourType } from './candidates.js';
import type { SomaticDetails, TumourParts } from './report-parts.js';
import { tiersOf, tumourVariantOf, unsignedResults } from './therapies.js';

/** The warnings of a result that its reader must know. */
const PRINTED_WARNINGS = [
  'test_rna',
  'joined_allele',
  'codon_shared',
  'fusion_assumed',
  'reciprocal_fusion',
  'tumour_type_not_understood',
  'tumour_type_too_broad',
  'evidence_not_installed',
];

function implicationsOf({ findings, criteria }: AmpResult): SomaticDetails['implications'] {
  const implications = new Map<string, SomaticDetails['implications'][number]>();
  for (const {
    kind,
    significance,
    disease,
    level,
    citation,
    therapies,
    in_tumour_type,
    model_labelled,
  } of findings) {
    const stands = criteria.some(({ code, state }) => code === `LEVEL_${level}` && state === 'met');
    if (!stands || !in_tumour_type || therapies.length > 0) continue;
    const key = `${kind} ${significance} ${disease}`;
    const known = implications.get(key) ?? { kind, significance, disease, level: level!, citations: [] };
    const cited = model_labelled ? `${citation}, by Varloom's table of markers` : citation;
    if (known.level === level && !known.citations.includes(cited)) known.citations.push(cited);
    implications.set(key, known);
  }
  return [...implications.values()];
}

/** `markersApproved` is the laboratory's choice now, which covers a finding only if it was made with today's table. */
export function somaticDetails(result: AmpResult, ofCase: Case, markersApproved: boolean): SomaticDetails {
  const { level, tumour_type = null, oncogenicity, findings, evidence, warnings } = result;
  const marker = findings.find(({ model_labelled, level }) => model_labelled && level !== null);
  const isApproved =
    markersApproved &&
    evidence.some(({ id, release }) => id === marker?.evidence_id && release === MARKERS_VERSION);
  const isOtherType =
    ofCase.tumour_type !== null && tumour_type?.entered.toLowerCase() !== ofCase.tumour_type.toLowerCase();
  return {
    level,
    tumour_type,
    oncogenicity: oncogenicity
      ? {
          ...oncogenicity,
          criteria: oncogenicity.criteria
            .filter(({ state }) => state === 'met')
            .map(({ code, strength, source, reason }) => ({ code, strength, source, reason })),
        }
      : null,
    implications: implicationsOf(result),
    notes: [
      ...(marker && !isApproved
        ? [`The diagnostic finding in ${marker.disease} needs checking. ${MARKER_NOTICE}`]
        : []),
      ...(isOtherType && tumour_type
        ? [
            `It was tiered for "${tumour_type.entered}", and the case's tumour type is "${ofCase.tumour_type}".`,
          ]
        : []),
      ...warnings.filter(({ code }) => PRINTED_WARNINGS.includes(code)).map(({ message }) => message),
    ],
  };
}

/** A drug must not be offered because the variant that resists it has not been read yet. */
function withUnsignedResistance(therapy: Therapy, ofAll: Therapy[]): Therapy {
  const other = ofAll.find(({ name }) => name === therapy.name)!;
  if (therapy.effect !== 'sensitive' || other.effect === 'sensitive') return therapy;
  return {
    ...therapy,
    effect: 'conflicting',
    note: `The tumour has a variant that nobody has signed. With it, the rules say: ${other.note}`,
  };
}

function unsignedWarnings(results: AmpResult[]): Warning[] {
  const names = results
    .filter(({ classification }) => classification === 'Tier I')
    .map((result) => tumourVariantOf(result).name);
  const message = `The rules put these variants in Tier I, and nobody has signed them: ${shortList(names, 10)}.`;
  return names.length > 0 ? [{ code: 'tier_one_unsigned', message, count: names.length }] : [];
}

export async function tumourParts(
  lab: Lab,
  { ofCase, bundle, signal }: { ofCase: Case; bundle: Bundle | null; signal?: AbortSignal },
  placed: readonly Placed[],
): Promise<TumourParts & { warnings: Warning[] }> {
  const verdicts = placed.map(({ verdict }) => verdict);
  const signed = tiersOf(verdicts.filter((_, at) => placed[at].omission === null)).map(tumourVariantOf);
  const therapies = judgeTherapies(signed);
  if (ofCase.type !== 'somatic' || bundle === null)
    return {
      tumour_type_match: null,
      therapies: signed.length > 0 ? therapies : null,
      mutational_burden: null,
      warnings: [],
    };
  const { results } = await unsignedResults(lab, bundle, { ofCase, verdicts }, signal);
  const ofAll = judgeTherapies([...signed, ...results.map(tumourVariantOf)]);
  const { tumour_type, warnings } = understandTumourType(bundle, tumourTextsOf(ofCase));
  return {
    tumour_type_match: tumour_type,
    therapies: therapies.map((therapy) => withUnsignedResistance(therapy, ofAll)),
    mutational_burden: await mutationalBurden(lab, bundle, ofCase, signal),
    warnings: [...warnings, ...unsignedWarnings(results)],
  };
}
