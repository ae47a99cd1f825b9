import type { CivicStatement } from '../../reference/layers/civic/types.js';
import type { OwnClinvar } from '../evidence/types.js';
import type { AmpLevel, EvidenceItem, Finding } from '../result.js';
import type { StudiedDisease } from './tumour-type.js';
import { MATCH_ORDER } from './levels.js';

/** CIViC, the table of diagnostic markers that comes with Varloom, or the laboratory's own table. */
export type StatementSource = 'civic' | 'marker' | 'laboratory';

export interface MatchedStatement {
  source: StatementSource;
  statement: CivicStatement;
  profile: string;
  match: Finding['variant_match'];
}

const SOURCE_NAMES: Record<StatementSource, string> = {
  civic: 'CIViC',
  marker: "Varloom's diagnostic markers (model-labelled)",
  laboratory: "The laboratory's biomarkers",
};

function kindOf({ type, significance }: CivicStatement): Finding['kind'] {
  if (type === 'Diagnostic') return 'diagnosis';
  if (type === 'Prognostic') return 'prognosis';
  return significance.startsWith('Sensitivity') ? 'therapy' : 'resistance';
}

export function isClinical({ statement: { type, significance } }: MatchedStatement): boolean {
  return (
    type !== 'Oncogenic' &&
    type !== 'Functional' &&
    significance !== 'N/A' &&
    significance !== 'Adverse Response'
  );
}

export function evidenceIdOf({ source, statement }: MatchedStatement): string {
  return `${source}:${statement.id}`;
}

/** Whether its level is on AMP's scale already. */
export function isAssertion({ source, statement }: MatchedStatement): boolean {
  return source !== 'civic' || statement.id.startsWith('AID');
}

export function findingOf(matched: MatchedStatement): Finding {
  const { significance, supports, therapies, disease, level, rating, citation } = matched.statement;
  const asserted = isAssertion(matched);
  return {
    evidence_id: evidenceIdOf(matched),
    kind: kindOf(matched.statement),
    significance,
    supports,
    therapies,
    disease,
    variant: matched.profile,
    variant_match: matched.match,
    civic_level: asserted ? null : level,
    asserted_level: asserted ? (level as AmpLevel) : null,
    rating,
    citation,
    ...(matched.source === 'marker' && { model_labelled: true }),
  };
}

export function itemOf(matched: MatchedStatement, release: string | null): EvidenceItem {
  const { id, type, supports, significance, therapies, disease, level, citation } = matched.statement;
  const asserted = isAssertion(matched);
  const treatment = therapies.length > 0 ? ` (${therapies.join(', ')})` : '';
  const grade = level ? `, ${asserted ? 'AMP' : 'CIViC'} level ${level}` : '';
  const summary = `${matched.profile} in ${disease}. ${type}${grade}: ${supports ? 'supports' : 'does not support'} ${significance}${treatment}. ${citation}.`;
  const item = { id: evidenceIdOf(matched), source: SOURCE_NAMES[matched.source], release, summary };
  if (matched.source !== 'civic') return item;
  return {
    ...item,
    url: `https://civicdb.org/links/${asserted ? 'assertions' : 'evidence_items'}/${id.slice(3)}`,
  };
}

/** 1 for a response to its drugs, -1 for resistance, and 0 where it claims neither. */
function directionOf({ kind, supports }: Finding): number {
  return supports ? Number(kind === 'therapy') - Number(kind === 'resistance') : 0;
}

/**
 * Drops what a class of variants does with a drug where clinical evidence on this variant, or on a narrower class,
 * mostly says the opposite: "EGFR mutation" predicts response to erlotinib, but T790M and exon 20 insertions resist it.
 * Such a variant is not the gene's usual "mutation", so none of that one's responses is listed for it.
 */
export function withoutOverruled(findings: Finding[]): Finding[] {
  const balances = new Map<string, number[]>();
  for (const finding of findings) {
    if (/[DE]/.test(finding.civic_level ?? '')) continue;
    for (const drug of finding.therapies) {
      if (!balances.has(drug)) balances.set(drug, Array(MATCH_ORDER.length).fill(0));
      balances.get(drug)![MATCH_ORDER.indexOf(finding.variant_match)] += directionOf(finding);
    }
  }
  const isOverruled = (finding: Finding, drug: string) => {
    const narrower = balances.get(drug)?.slice(0, MATCH_ORDER.indexOf(finding.variant_match));
    return (narrower?.find((balance) => balance !== 0) ?? 0) * directionOf(finding) < 0;
  };
  const isGeneResponse = (finding: Finding) => finding.variant_match === 'gene' && directionOf(finding) > 0;
  const isUnusual = findings.some(
    (finding) => isGeneResponse(finding) && finding.therapies.some((drug) => isOverruled(finding, drug)),
  );
  return findings.flatMap((finding) => {
    if (isUnusual && isGeneResponse(finding)) return [];
    const therapies = finding.therapies.filter((drug) => !isOverruled(finding, drug));
    if (therapies.length === finding.therapies.length) return finding;
    return therapies.length > 0 ? { ...finding, therapies } : [];
  });
}

export function studiedDiseases(
  statements: MatchedStatement[],
  clinvar: OwnClinvar | null,
): StudiedDisease[] {
  const diseases = new Map<string, StudiedDisease>();
  for (const { name } of clinvar?.status === 'found' ? (clinvar.somaticImpact?.conditions ?? []) : []) {
    diseases.set(name, { name, id: null, hasLevelA: false });
  }
  for (const {
    statement: { disease: name, diseaseId: id, level, supports },
  } of statements) {
    diseases.set(name, {
      name,
      id: id ?? diseases.get(name)?.id ?? null,
      hasLevelA: (level === 'A' && supports) || (diseases.get(name)?.hasLevelA ?? false),
    });
  }
  return [...diseases.values()];
}

/** ClinVar's file gives only the highest tier of all the tumour types, so Tier I is believed only where it names one. */
export function clinvarFindings(clinvar: OwnClinvar, inTumourType: string[]): Finding[] {
  if (clinvar.status !== 'found' || !clinvar.somaticImpact?.stars) return [];
  const { significance, conditions } = clinvar.somaticImpact;
  const tier = /^Tier_(I|II)_/.exec(significance)?.[1];
  if (!tier) return [];
  const names = conditions.map(({ name }) => name);
  return [
    {
      evidence_id: clinvar.evidenceId,
      kind: 'unspecified',
      significance: significance.replaceAll('_', ' '),
      supports: true,
      therapies: [],
      disease: names.find((name) => inTumourType.includes(name)) ?? names[0] ?? 'Cancer',
      variant: clinvar.name,
      variant_match: 'exact',
      civic_level: null,
      asserted_level: tier === 'I' && names.length === 1 ? 'B' : 'C',
      rating: null,
      citation: `ClinVar ${clinvar.variationId ?? ''}`.trimEnd(),
    },
  ];
}
