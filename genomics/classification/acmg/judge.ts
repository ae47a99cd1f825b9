import { notAssessed } from '../assessment.js';
import { ACMG_CODES, type AcmgCode } from '../codes.js';
import type { AcmgEvidence } from '../evidence/types.js';
import type { Assessment, Criterion } from '../result.js';
import { BP6, PM5, PP5, PS1 } from './clinvar-rules.js';
import { BA1, BS1, BS2, PM2 } from './frequency-rules.js';
import { PVS1 } from './null-variant-rule.js';
import { PP4 } from './phenotype-rule.js';
import { BP4, BP7, PP3 } from './prediction-rules.js';
import { BP1, BP3, PM1, PM4, PP2 } from './protein-rules.js';

type Rule = (evidence: AcmgEvidence) => Assessment;

function needs(what: string): Rule {
  return () => notAssessed(`It needs ${what}.`);
}

function givenEffect(rule: Rule): Rule {
  return (evidence) =>
    evidence.effect.kind === 'unknown'
      ? notAssessed('The installed gene models and sequence do not tell what the variant does.')
      : rule(evidence);
}

const RULES: Record<AcmgCode, Rule> = {
  PVS1: givenEffect(PVS1),
  PS1: givenEffect(PS1),
  PS2: needs('a de novo finding, with both parents confirmed'),
  PS3: needs('a functional study that shows damage'),
  PS4: needs('counts in patients and controls'),
  PM1: givenEffect(PM1),
  PM2,
  PM3: needs('a pathogenic variant in trans, in a recessive disease'),
  PM4: givenEffect(PM4),
  PM5: givenEffect(PM5),
  PM6: needs('a de novo finding, with the parents assumed'),
  PP1: needs('segregation with the disease in a family'),
  PP2: givenEffect(PP2),
  PP3: givenEffect(PP3),
  PP4,
  PP5,
  BA1,
  BS1,
  BS2,
  BS3: needs('a functional study that shows no damage'),
  BS4: needs('affected relatives who lack the variant'),
  BP1: givenEffect(BP1),
  BP2: needs('a pathogenic variant in cis, or in trans in a dominant disease'),
  BP3: givenEffect(BP3),
  BP4: givenEffect(BP4),
  BP5: needs('another cause of the disease in the patient'),
  BP6,
  BP7: givenEffect(BP7),
};

export function acmgCriteria(evidence: AcmgEvidence): Criterion[] {
  return ACMG_CODES.map((code) => {
    const { state, strength, reason, evidence_ids } = RULES[code](evidence);
    return { code, state, strength, source: 'rule', reason, evidence_ids };
  });
}
