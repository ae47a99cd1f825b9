import { type AmpCode, type AmpTier, isOncogenicityCode } from '../codes.js';
import { met } from '../assessment.js';
import { isOncogenic, oncogenicityVerdict } from '../oncogenicity/verdict.js';
import type {
  AmpJudgement,
  AmpResult,
  Condition,
  Criterion,
  GradedFinding,
  Oncogenicity,
} from '../result.js';
import { describeCriteria, describeVariant, plural } from '../wording.js';
import { AMP_LEVELS, assessLevel, gradeFindings } from './levels.js';

type AmpVerdict = Pick<
  AmpResult,
  | 'classification'
  | 'level'
  | 'condition'
  | 'rule_condition'
  | 'findings'
  | 'criteria'
  | 'conflicts'
  | 'oncogenicity'
  | 'evidence_summary'
>;

const TIER_MEANINGS: Record<AmpTier, string> = {
  'Tier I': 'strong clinical significance',
  'Tier II': 'potential clinical significance',
  'Tier III': 'unknown clinical significance',
  'Tier IV': 'benign or likely benign',
};

const CANCER_LINKS: AmpCode[] = ['LEVEL_A', 'LEVEL_B', 'LEVEL_C', 'LEVEL_D', 'HOTSPOT', 'ONCOGENIC'];
const HARMLESS: AmpCode[] = ['COMMON', 'BENIGN'];

/** Association studies of polymorphisms abound, so only level A outweighs a sign that the variant is harmless. */
function tierOf(isMet: (code: AmpCode) => boolean): AmpTier {
  if (isMet('LEVEL_A')) return 'Tier I';
  if (HARMLESS.some(isMet)) return isMet('HOTSPOT') || isMet('ONCOGENIC') ? 'Tier III' : 'Tier IV';
  if (isMet('LEVEL_B')) return 'Tier I';
  return CANCER_LINKS.some(isMet) ? 'Tier II' : 'Tier III';
}

/** The levels follow a tumour type that a model or a reviewer set, unless the reviewer set the level too. */
function regrade(criteria: Criterion[], findings: GradedFinding[], tumourType: Criterion): Criterion[] {
  if (tumourType.source === 'rule') return criteria;
  return criteria.map((criterion) => {
    const level = AMP_LEVELS.find((candidate) => criterion.code === `LEVEL_${candidate}`);
    if (!level || criterion.source !== 'rule' || findings.length === 0) return criterion;
    const { code, source, ...byRules } = criterion;
    return { code, ...assessLevel(level, findings, tumourType), source, rule_assessment: byRules };
  });
}

/** `ONCOGENIC` is also met by the class that the oncogenicity criteria add up to. */
function withOncogenicity(criteria: Criterion[], oncogenicity: Oncogenicity | null): Criterion[] {
  if (!oncogenicity || !isOncogenic(oncogenicity.classification)) return criteria;
  return criteria.map((criterion) => {
    if (criterion.code !== 'ONCOGENIC' || criterion.source !== 'rule' || criterion.state === 'met')
      return criterion;
    const { code, source, ...byRules } = criterion;
    const reason = `It is ${oncogenicity.classification} by the ClinGen/CGC/VICC procedure.`;
    return { code, ...met(null, reason), source, rule_assessment: byRules };
  });
}

function describeOncogenicity({ classification, points, criteria }: Oncogenicity): string {
  const codes = criteria.filter(({ state }) => state === 'met').map(({ code }) => code);
  return `Oncogenicity: ${classification}, with ${plural(points, 'point')}${codes.length > 0 ? ` (${codes.join(', ')})` : ''}.`;
}

function amendedCondition(findings: GradedFinding[], { source }: Criterion): Condition | null {
  const name = findings.find(({ in_tumour_type }) => in_tumour_type)?.disease;
  return name === undefined ? null : { name, id: null, inheritance: null, basis: `Set by the ${source}.` };
}

/** `all` has the criteria of the tier and of oncogenicity together. */
export function ampVerdict(judgement: AmpJudgement | AmpResult, all: Criterion[]): AmpVerdict {
  const amended = all.filter(({ code }) => !isOncogenicityCode(code));
  const oncogenicity = judgement.oncogenicity
    ? oncogenicityVerdict(all.filter(({ code }) => isOncogenicityCode(code)))
    : null;
  const tumourType = amended.find(({ code }) => code === 'TUMOUR_TYPE')!;
  const findings = gradeFindings(judgement.findings, tumourType);
  const criteria = withOncogenicity(regrade(amended, findings, tumourType), oncogenicity);
  const applied = criteria.filter(({ state }) => state === 'met');
  const isMet = (code: AmpCode) => applied.some((criterion) => criterion.code === code);
  const classification = tierOf(isMet);
  const [links, harmless] = [CANCER_LINKS.filter(isMet), HARMLESS.filter(isMet)];
  const conflicts =
    links.length > 0 && harmless.length > 0
      ? [`Evidence points both ways: ${links.join(', ')} against ${harmless.join(', ')}.`]
      : [];
  const unassessed = criteria.filter(
    ({ code, state }) =>
      ['LEVEL_A', 'COMMON'].includes(code) && state === 'not_assessed' && classification !== 'Tier I',
  );
  const summary = [
    `${describeVariant(judgement.variant_info)} is ${classification} (${TIER_MEANINGS[classification]}).`,
    ...(tumourType.state === 'met' ? [] : [tumourType.reason]),
    ...describeCriteria(applied),
    ...(oncogenicity ? [describeOncogenicity(oncogenicity)] : []),
    ...conflicts,
    ...unassessed.map(({ code, reason }) => `${code} was not assessed: ${reason}`),
  ];
  const byRules = 'rule_condition' in judgement ? judgement.rule_condition : judgement.condition;
  return {
    classification,
    condition: tumourType.source === 'rule' ? byRules : amendedCondition(findings, tumourType),
    rule_condition: byRules,
    level: AMP_LEVELS.find((level) => isMet(`LEVEL_${level}`)) ?? null,
    criteria,
    findings,
    oncogenicity,
    conflicts,
    evidence_summary: summary.join(' '),
  };
}
