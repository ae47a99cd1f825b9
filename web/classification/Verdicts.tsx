import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { EarlierVerdict } from '../../api/classification/schemas.js';
import type { ReviewerChange } from '../../genomics/classification/result.js';
import { classificationLink } from '../app/location.js';
import { Badge, ClassBadge } from '../ui/badges.js';
import { dateTime } from '../ui/format.js';

type Verdict = Pick<
  EarlierVerdict,
  'classification_id' | 'classification' | 'reviewer' | 'reviewed_at' | 'comment'
> &
  Partial<Pick<EarlierVerdict, 'condition' | 'reusable_changes'>>;

export function Verdicts({
  verdicts,
  onUse,
}: {
  verdicts: Verdict[];
  onUse?: (changes: ReviewerChange[]) => void;
}): ReactNode {
  return verdicts.map(
    (
      { classification_id, classification, reviewer, reviewed_at, comment, condition, reusable_changes = [] },
      at,
    ) => (
      <p key={at}>
        <ClassBadge name={classification} />{' '}
        {classification_id === null ? (
          <>
            <Badge>imported</Badge> {reviewed_at?.slice(0, 10)}
          </>
        ) : (
          <>
            {reviewer}, <Link to={classificationLink(classification_id)}>{dateTime(reviewed_at!)}</Link>
          </>
        )}
        {condition && <small>For {condition}.</small>}
        {comment && <small>{comment}</small>}
        {onUse && reusable_changes.length > 0 && (
          <button onClick={() => onUse(reusable_changes as ReviewerChange[])}>
            Start from its {reusable_changes.map(({ code }) => code).join(', ')}
          </button>
        )}
      </p>
    ),
  );
}
