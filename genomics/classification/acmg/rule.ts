import { notAssessed } from '../assessment.js';
import type { CaseFacts } from '../case-facts.js';
import type { AcmgEvidence } from '../evidence/types.js';
import type { Assessment } from '../result.js';
import { carriageOf, describeCall } from '../../inheritance/origin.js';

export type Rule = (evidence: AcmgEvidence) => Assessment;

/** A rule that reads what the variant does to its transcript. */
export function givenEffect(rule: Rule): Rule {
  return (evidence) =>
    evidence.effect.kind === 'unknown'
      ? notAssessed('The installed gene models and sequence do not tell what the variant does.')
      : rule(evidence);
}

/** A rule that reads a case whose proband carries the variant. `needs` says what a reader would have to supply. */
export function givenCase(
  needs: string,
  rule: (evidence: AcmgEvidence, facts: CaseFacts) => Assessment,
): Rule {
  return (evidence) => {
    const facts = evidence.caseFacts;
    if (!facts) return notAssessed(`It needs ${needs}.`);
    const { call } = facts.people[0];
    return carriageOf(call) === 'carries'
      ? rule(evidence, facts)
      : notAssessed(`It needs ${needs}. The proband is not called as a carrier (${describeCall(call)}).`, [
          'case:calls',
        ]);
  };
}
