import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { classificationLink } from '../app/location.js';
import { ClassBadge } from '../ui/badges.js';
import { dateTime } from '../ui/format.js';

interface Verdict {
  classification_id: string;
  classification: string;
  reviewer: string | null;
  reviewed_at: string;
  comment: string | null;
}

export function Verdicts({ verdicts }: { verdicts: Verdict[] }): ReactNode {
  return verdicts.map(({ classification_id, classification, reviewer, reviewed_at, comment }) => (
    <p key={classification_id + reviewed_at}>
      <ClassBadge name={classification} /> {reviewer},{' '}
      <Link to={classificationLink(classification_id)}>{dateTime(reviewed_at)}</Link>
      {comment && <small>{comment}</small>}
    </p>
  ));
}
