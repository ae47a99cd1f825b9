import type { ReactNode } from 'react';
import type { ClassificationView } from '../../api/classification/schemas.js';
import type { ReviewerChange } from '../../genomics/classification/result.js';
import { useSession } from '../app/session.js';
import { ClassBadge } from '../ui/badges.js';
import { dateTime, plural } from '../ui/format.js';
import { Field, Form, textOf } from '../ui/forms.js';
import { Section } from '../ui/layout.js';
import { assessmentName } from './labels.js';

interface Props {
  path: string;
  stored: ClassificationView;
  changes: ReviewerChange[];
  /** The class that would be signed. Null while that is not known. */
  verdict: string | null;
  onSigned: () => void;
}

export function CannotSign({ children }: { children: ReactNode }): ReactNode {
  const { account, tier } = useSession().account;
  const quoted = `'${account.replaceAll("'", `'\\''`)}'`;
  return (
    <p className="muted">
      {children} The operator can make one that can:{' '}
      <code>
        varloom keys create --account {quoted} --tier {tier} --holder 'Your name' --reviewer
      </code>
    </p>
  );
}

export function SignOff({ path, stored, changes, verdict, onSigned }: Props): ReactNode {
  const { connection, account } = useSession();
  const unexplained = changes.filter(({ reason }) => !reason.trim()).map(({ code }) => code);
  const sign = async (values: FormData): Promise<void> => {
    const decision = changes.length > 0 ? 'override' : 'approve';
    const comment = textOf(values, 'comment') || null;
    await connection.json('POST', `${path}/review`, {
      decision,
      changes,
      comment,
      revision: stored.review.revision,
    });
    onSigned();
  };
  if (!account.reviewer || !account.holder) {
    return (
      <Section title="Sign off">
        <CannotSign>This key can try changes, but not sign.</CannotSign>
      </Section>
    );
  }
  return (
    <Section title="Sign off" aside={<span className="muted">{account.holder}</span>}>
      <Form
        clears
        submit={verdict ? `Sign as ${verdict}` : 'Sign'}
        disabled={verdict === null || unexplained.length > 0}
        onSubmit={sign}
        aside={changes.length > 0 && plural(changes.length, 'change')}
      >
        <Field label="Comment" hint={stored.job_id ? 'The case report prints it.' : undefined}>
          <textarea name="comment" rows={2} />
        </Field>
        {unexplained.length > 0 && (
          <p className="notice caution">Give a reason for {unexplained.join(', ')}.</p>
        )}
      </Form>
    </Section>
  );
}

export function ReviewHistory({
  review: { history, refused_signal },
}: Pick<ClassificationView, 'review'>): ReactNode {
  if (history.length === 0 && !refused_signal) return null;
  return (
    <Section title="Reviews">
      {refused_signal && (
        <p className="notice caution">A review sent as a signal was refused: {refused_signal.detail}</p>
      )}
      {history.toReversed().map((review) => (
        <p key={review.revision}>
          <ClassBadge name={review.classification} /> {review.reviewer}, {dateTime(review.reviewed_at)}
          {review.classification !== review.classification_before && (
            <small>It was {review.classification_before}.</small>
          )}
          {review.changes.map((change, index) => (
            <small key={index}>
              {change.code} → {assessmentName({ strength: null, ...change })}. {change.reason}
            </small>
          ))}
          <small>{review.comment}</small>
        </p>
      ))}
    </Section>
  );
}
