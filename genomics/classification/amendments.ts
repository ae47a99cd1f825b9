import { invalidField } from '../../common/problem.js';
import { met } from './assessment.js';
import { CASE_CRITERIA, defaultStrength, weakerOf } from './codes.js';
import type { CriterionCode, Strength } from './codes.js';
import type { Assessment, ClassificationResult, Criterion, Proposal, ReviewerChange } from './result.js';

type IgnoredProposals = ClassificationResult['ignored_proposals'];

const MODEL_CEILINGS: Partial<Record<CriterionCode, Strength>> = CASE_CRITERIA;

/** The criteria as the rules left them. */
export function ruleCriteria(criteria: Criterion[]): Criterion[] {
  return criteria.map((criterion) =>
    criterion.rule_assessment
      ? { code: criterion.code, ...criterion.rule_assessment, source: 'rule' }
      : criterion,
  );
}

function replace(criterion: Criterion, source: Criterion['source'], assessment: Assessment): Criterion {
  const { code, source: _, rule_assessment, ...current } = criterion;
  return { code, ...assessment, source, rule_assessment: rule_assessment ?? current };
}

function whyIgnored(proposal: Proposal, criterion: Criterion, evidenceIds: Set<string>): string | null {
  if (proposal.code !== 'TUMOUR_TYPE' && !MODEL_CEILINGS[proposal.code]) return 'Only the rules judge it.';
  if (criterion.source === 'model') return 'It was proposed twice.';
  if (criterion.state !== 'not_assessed') return 'The rules have settled it.';
  const unknown = proposal.evidence_ids.find((id) => !evidenceIds.has(id));
  return unknown === undefined ? null : 'It cites evidence that this classification does not have.';
}

function proposedStrength({ code, strength }: Proposal): Strength | null {
  const ceiling = MODEL_CEILINGS[code];
  return ceiling ? weakerOf(strength ?? defaultStrength(code) ?? ceiling, ceiling) : null;
}

/** A model fills in only what the rules could not assess, so that no text can change a rule's verdict. */
export function applyProposals(
  criteria: Criterion[],
  proposals: Proposal[],
  evidenceIds: Set<string>,
): { criteria: Criterion[]; ignored: IgnoredProposals } {
  const amended = [...criteria];
  const ignored: IgnoredProposals = [];
  for (const proposal of proposals) {
    const index = amended.findIndex(({ code }) => code === proposal.code);
    const reason =
      index < 0
        ? 'It is not a criterion of this type of classification.'
        : whyIgnored(proposal, amended[index], evidenceIds);
    if (reason === null) {
      const assessment = met(proposedStrength(proposal), proposal.reason, proposal.evidence_ids);
      amended[index] = replace(amended[index], 'model', assessment);
    } else ignored.push({ code: proposal.code, reason });
  }
  return { criteria: amended, ignored };
}

function changedStrength({ code, state, strength }: ReviewerChange, before: Criterion): Strength | null {
  const own = defaultStrength(code);
  if (state !== 'met' || own === null) return null;
  if (strength && (strength === 'stand_alone') !== (code === 'BA1')) {
    throw invalidField('strength', 'BA1 is always stand_alone, and no other criterion can be');
  }
  return strength ?? before.strength ?? own;
}

/** Throws `invalid_request` for a change that makes no sense in this classification. */
export function applyChanges(
  criteria: Criterion[],
  changes: ReviewerChange[],
  evidenceIds: Set<string>,
): Criterion[] {
  const amended = [...criteria];
  for (const change of changes) {
    const index = amended.findIndex(({ code }) => code === change.code);
    if (index < 0) throw invalidField('code', `${change.code} is not a criterion of this classification`);
    const unknown = change.evidence_ids?.find((id) => !evidenceIds.has(id));
    if (unknown !== undefined) {
      throw invalidField('evidence_ids', `${unknown} is not in this classification's evidence`);
    }
    amended[index] = replace(amended[index], 'reviewer', {
      state: change.state,
      strength: changedStrength(change, amended[index]),
      reason: change.reason,
      evidence_ids: change.evidence_ids ?? amended[index].evidence_ids,
    });
  }
  return amended;
}
