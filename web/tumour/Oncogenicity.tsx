import type { ComponentProps, ReactNode } from 'react';
import type { Oncogenicity as Verdict } from '../../genomics/classification/result.js';
import { CriteriaList } from '../classification/Criteria.js';
import { ClassBadge } from '../ui/badges.js';
import { signed } from '../ui/format.js';
import { Section } from '../ui/layout.js';

interface Props extends Omit<ComponentProps<typeof CriteriaList>, 'criteria'> {
  /** With the changes that are not signed yet. */
  shown: Verdict;
}

export function OncogenicityBadge({ classification, points }: Omit<Verdict, 'criteria'>): ReactNode {
  return (
    <>
      <ClassBadge name={classification} /> <span className="muted">{signed(points)}</span>
    </>
  );
}

/** The criteria of the ClinGen/CGC/VICC procedure, which are changed and signed together with the tier's. */
export function Oncogenicity({ shown, ...review }: Props): ReactNode {
  const criteria =
    (review.stored.classification_type === 'amp' && review.stored.oncogenicity?.criteria) || [];
  const others = criteria.filter(({ state }) => state !== 'met');
  return (
    <Section title="Oncogenicity" aside={<OncogenicityBadge {...shown} />}>
      <CriteriaList {...review} criteria={criteria.filter(({ state }) => state === 'met')} />
      <details
        open={review.changes.some((change) => others.some(({ code }) => code === change.code)) || undefined}
      >
        <summary>Not met or not assessed ({others.length})</summary>
        <CriteriaList {...review} criteria={others} />
      </details>
    </Section>
  );
}
