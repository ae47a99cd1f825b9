import type { Warning } from '../../common/warning.js';
import { SECONDARY_FINDINGS_VERSION } from '../../genomics/rows/secondary-findings.js';
import type { Verdict } from '../../storage/reviews/verdict.js';
import type { Case } from '../case.js';
import type { Fit } from './indication-fit.js';
import type { Located } from './locate.js';
import { type Finding, isPathogenic, type LeftOut } from './report.js';
import { isUnsought, listingOf } from './secondary.js';

/** A verdict with all that decides where it goes. */
export interface Signed {
  verdict: Verdict;
  finding: Finding;
  located: Located;
  fit: Fit;
  /** The later verdict that replaces it. */
  supersededBy: Verdict | undefined;
}

type Omission = Pick<LeftOut, 'code' | 'reason'>;

export interface Placed extends Signed {
  /** Null where it is printed. */
  omission: Omission | null;
  /** What has to be settled before the report can say whether this belongs in it. */
  question: Warning | null;
}

/** It names no gene, since it is printed for a patient who may not want to know. */
const INDICATION_NEEDED: Warning = {
  code: 'indication_needed',
  message:
    "The reason for the test is not stated in a form that can be read, and the patient's choice on secondary findings is not recorded. Give the indication genes or the phenotype, or record the choice.",
};

/** Why a verdict is not about this patient as things stand. */
function omissionOf(ofCase: Case, { verdict, located, supersededBy }: Signed): Omission | null {
  if (verdict.status === 'withdrawn') {
    const reason = `${verdict.reviewer} withdrew the verdict${verdict.comment ? `: ${verdict.comment}` : '.'}`;
    return { code: 'withdrawn', reason };
  }
  if (supersededBy) {
    const { classification, reviewer } = supersededBy;
    return {
      code: 'superseded',
      reason: `A later verdict has superseded it: ${classification}, by ${reviewer}.`,
    };
  }
  if (ofCase.ofJob && verdict.job_id !== ofCase.id) {
    const reason = 'It was signed before this reanalysis. Sign it in this job, or link both jobs to a case.';
    return { code: 'earlier_analysis', reason };
  }
  return located.absence;
}

function consentRefusal(consent: boolean | null): Omission {
  const choice = consent === false ? 'has declined' : 'has not opted in to';
  return {
    code: 'no_consent',
    reason: `The indication does not cover it, and the patient ${choice} secondary findings (${SECONDARY_FINDINGS_VERSION}). If its gene was tested for, add that to the indication genes.`,
  };
}

function asSecondary(signed: Signed, carried: readonly Finding[]): Pick<Placed, 'finding' | 'omission'> {
  const { finding, verdict } = signed;
  if (!isPathogenic(finding)) {
    const reason = 'Only pathogenic and likely pathogenic variants are reported as secondary findings.';
    return { finding, omission: { code: 'not_reportable', reason } };
  }
  const isNamed = verdict.condition !== null && finding.classification_type !== 'sv';
  const chosenDisease = isNamed ? (finding.condition?.name ?? null) : null;
  const { refusal, ...listing } = listingOf(finding, { carried, chosenDisease });
  return {
    finding: { ...finding, ...listing, section: 'secondary' },
    omission: refusal === null ? null : { code: 'not_reportable', reason: refusal },
  };
}

function place(ofCase: Case, signed: Signed, carried: readonly Finding[]): Placed {
  const printed: Placed = { ...signed, omission: null, question: null };
  const { section } = signed.verdict;
  const consent = ofCase.secondary_findings;
  const unsought = isUnsought(signed.finding, signed.fit.sought);
  if (section === 'primary' || (section !== 'secondary' && !unsought)) return printed;
  if (section === 'carrier')
    return consent === false ? { ...printed, omission: consentRefusal(consent) } : printed;
  // A germline variant that was tiered bears on the tumour's treatment.
  if (consent === true)
    return signed.finding.classification_type === 'amp'
      ? printed
      : { ...printed, ...asSecondary(signed, carried) };
  const withheld = { ...printed, omission: consentRefusal(consent) };
  if (consent === false || section === 'secondary' || signed.fit.isKnown) return withheld;
  // A case's draft cannot be issued like this, but a job's report can be printed as it is.
  return { ...(ofCase.ofJob ? withheld : printed), question: INDICATION_NEEDED };
}

/** Gives every verdict its section, or the reason why it is left out. */
export function placeVerdicts(ofCase: Case, verdicts: readonly Signed[]): Placed[] {
  const omissions = verdicts.map((signed) => omissionOf(ofCase, signed));
  const carried = verdicts.filter((_, at) => omissions[at] === null).map(({ finding }) => finding);
  return verdicts.map((signed, at) =>
    omissions[at] ? { ...signed, omission: omissions[at], question: null } : place(ofCase, signed, carried),
  );
}
