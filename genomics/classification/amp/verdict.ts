import type { AmpCode, AmpTier } from '../codes.js';
import type { AmpJudgement, AmpResult, Condition, Criterion, GradedFinding } from '../result.js';
import { describeCriteria, describeVariant } from '../wording.js';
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

function amendedCondition(findings: GradedFinding[], { source }: Criterion): Condition | null {
  const name = findings.find(({ in_tumour_type }) => in_tumour_type)?.disease;
  return name === undefined ? null : { name, id: null, inheritance: null, basis: `Set by the ${source}.` };
}

export function ampVerdict(judgement: AmpJudgement | AmpResult, amended: Criterion[]): AmpVerdict {
  const tumourType = amended.find(({ code }) => code === 'TUMOUR_TYPE')!;
  const findings = gradeFindings(judgement.findings, tumourType);
  const criteria = regrade(amended, findings, tumourType);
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
    conflicts,
    evidence_summary: summary.join(' '),
  };
}
