import type { ClinvarClass, ClinvarCondition } from './record.js';

export function starsOf(reviewStatus: string | null): number {
  if (reviewStatus === null) return 0;
  if (reviewStatus.startsWith('practice_guideline')) return 4;
  if (reviewStatus.startsWith('reviewed_by_expert_panel')) return 3;
  if (!reviewStatus.startsWith('criteria_provided')) return 0;
  return reviewStatus.includes('multiple_submitters') && !reviewStatus.includes('conflicting') ? 2 : 1;
}

/**
 * `/` joins classes that agree, and `|` (in older files `,_`) adds terms such as `risk_factor`. Low-penetrance
 * and risk alleles are classes of their own in ClinVar, so alone they count as `other`.
 */
export function classOf(significance: string | null): ClinvarClass {
  const terms = (significance ?? '')
    .toLowerCase()
    .replaceAll(',_low_penetrance', '_low_penetrance')
    .replace(/vus[-_](high|mid|low)/g, 'uncertain_significance')
    .split(/[/|]|,_/);
  if (terms.some((term) => term.startsWith('conflicting'))) return 'conflicting';
  const [pathogenic, likelyPathogenic, uncertain, likelyBenign, benign] = [
    'pathogenic',
    'likely_pathogenic',
    'uncertain_significance',
    'likely_benign',
    'benign',
  ].map((term) => terms.includes(term));
  if ([pathogenic || likelyPathogenic, uncertain, likelyBenign || benign].filter(Boolean).length > 1)
    return 'conflicting';
  if (pathogenic) return likelyPathogenic ? 'pathogenic_or_likely' : 'pathogenic';
  if (likelyPathogenic) return 'likely_pathogenic';
  if (benign) return likelyBenign ? 'benign_or_likely' : 'benign';
  if (likelyBenign) return 'likely_benign';
  return uncertain ? 'uncertain' : 'other';
}

/** From `Pathogenic(3)|Uncertain_significance(1)`; older files part the entries with commas. */
export function parseConflicts(text: string): { significance: string; submissions: number }[] {
  return Array.from(text.matchAll(/[|,]?_?(.+?)_?\((\d+)\)/g), ([, significance, count]) => ({
    significance,
    submissions: Number(count),
  }));
}

export function parseConditions(names: string, identifiers: string): ClinvarCondition[] {
  if (names === '') return [];
  const identifierLists = identifiers.split('|');
  return names.split('|').map((name, at) => ({
    name: readable(name),
    ids: (identifierLists[at] ?? '')
      .split(',')
      .filter((id) => id !== '' && id !== '.')
      .map((id) => id.replace(/^(MONDO:|Human_Phenotype_Ontology:)(?=MONDO:|HP:)/, '')),
  }));
}

/** A VCF value as prose: underscores are spaces, and `;` and `=` were escaped. */
export function readable(value: string): string {
  return value
    .replaceAll('_', ' ')
    .replace(/(?:%|\\x)(2C|3B|3D)/gi, (_, code) => String.fromCharCode(parseInt(code, 16)));
}
