import { met, notAssessed, notMet } from '../assessment.js';
import type { AmpLevel, Assessment, Finding, GradedFinding } from '../result.js';
import { plural, shortList } from '../wording.js';

export const AMP_LEVELS: AmpLevel[] = ['A', 'B', 'C', 'D'];

const MEANINGS: Record<AmpLevel, string> = {
  A: 'an approved therapy or a guideline in this tumour type',
  B: 'well-powered studies that agree, in this tumour type',
  C: 'an approved therapy in another tumour type, or smaller clinical studies in this one',
  D: 'case reports, preclinical work, or clinical studies in other tumour types',
};

const WELL_POWERED_RATING = 4;
export const MATCH_ORDER: Finding['variant_match'][] = ['exact', 'codon', 'category', 'gene'];

/** What a study asked, whichever way it answered. */
function questionOf({ kind, therapies }: Finding): string {
  return therapies.length > 0 ? therapies.join(', ') : kind;
}

/** The clinical studies whose claim two or more make, one of them well powered, and few contradict. */
function consensusStudies(inTumourType: Finding[]): Set<Finding> {
  const studies = inTumourType.filter(({ civic_level }) => civic_level === 'B');
  const questions = studies.map(questionOf);
  const hasConsensus = (study: Finding, index: number) => {
    const asking = studies.filter((_, other) => questions[other] === questions[index]);
    const agreeing = asking.filter(
      ({ supports, significance }) => supports && significance === study.significance,
    );
    return (
      new Set(agreeing.map(({ citation }) => citation)).size >= 2 &&
      agreeing.length > 2 * (asking.length - agreeing.length) &&
      agreeing.some(({ rating }) => (rating ?? 0) >= WELL_POWERED_RATING)
    );
  };
  return new Set(studies.filter(hasConsensus));
}

function levelOf(finding: Finding, inTumourType: boolean, consensus: Set<Finding>): AmpLevel | null {
  const { supports, civic_level: civicLevel, asserted_level: assertedLevel, kind } = finding;
  if (!supports || civicLevel === 'E') return null;
  if (inTumourType) {
    if (assertedLevel) return assertedLevel;
    if (civicLevel === 'A') return 'A';
    if (civicLevel === 'B') return consensus.has(finding) ? 'B' : 'C';
    return 'D';
  }
  // A diagnosis or a prognosis in one tumour says nothing about another.
  if (kind === 'diagnosis' || kind === 'prognosis') return null;
  return (assertedLevel ?? civicLevel) === 'A' ? 'C' : 'D';
}

/** Gives each finding its AMP level in the tumour type that `TUMOUR_TYPE` cites, and puts the strongest first. */
export function gradeFindings(findings: Finding[], tumourType: Assessment): GradedFinding[] {
  const cited = new Set(tumourType.state === 'met' ? tumourType.evidence_ids : []);
  return gradeIn(
    new Set(findings.filter(({ evidence_id }) => cited.has(evidence_id)).map(({ disease }) => disease)),
    findings,
  );
}

/** The same for a tumour that is a kind of these diseases. */
export function gradeIn(diseases: ReadonlySet<string>, findings: Finding[]): GradedFinding[] {
  const consensus = consensusStudies(findings.filter(({ disease }) => diseases.has(disease)));
  const rank = ({ level }: GradedFinding) => (level ? AMP_LEVELS.indexOf(level) : AMP_LEVELS.length);
  return findings
    .map((finding) => {
      const inTumourType = diseases.has(finding.disease);
      return Object.assign({}, finding, {
        in_tumour_type: inTumourType,
        level: levelOf(finding, inTumourType, consensus),
      });
    })
    .sort(
      (a, b) =>
        rank(a) - rank(b) ||
        Number(b.in_tumour_type) - Number(a.in_tumour_type) ||
        MATCH_ORDER.indexOf(a.variant_match) - MATCH_ORDER.indexOf(b.variant_match) ||
        (b.rating ?? 0) - (a.rating ?? 0) ||
        (a.evidence_id < b.evidence_id ? -1 : 1),
    );
}

function describeFinding({ kind, therapies, significance, disease }: Finding): string {
  if (kind === 'therapy') return `response to ${therapies.join(' or ')} in ${disease}`;
  if (kind === 'resistance') return `resistance to ${therapies.join(' or ')} in ${disease}`;
  if (kind === 'unspecified') return `${significance} in ${disease}`;
  return `${kind} (${significance.toLowerCase()}) in ${disease}`;
}

export function assessLevel(level: AmpLevel, findings: GradedFinding[], tumourType: Assessment): Assessment {
  const atLevel = findings.filter((finding) => finding.level === level);
  if (atLevel.length > 0) {
    const claims = shortList([...new Set(atLevel.map(describeFinding))], level === 'A' ? 8 : 3);
    const ids = atLevel.map(({ evidence_id }) => evidence_id);
    return met(null, `${plural(atLevel.length, 'finding')} of ${MEANINGS[level]}: ${claims}.`, ids);
  }
  if (tumourType.state === 'not_assessed' && (level === 'A' || level === 'B') && findings.length > 0) {
    return notAssessed('This level depends on the tumour type, which is not known.');
  }
  return notMet(`The installed sources hold no finding of ${MEANINGS[level]}.`);
}
