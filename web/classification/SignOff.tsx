import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { ClassificationView } from '../../api/classification/schemas.js';
import type { ReviewerChange } from '../../genomics/classification/result.js';
import { classificationLink } from '../app/location.js';
import { useSession } from '../app/session.js';
import { Badge, ClassBadge } from '../ui/badges.js';
import { ConfirmButton } from '../ui/ConfirmButton.js';
import { dateTime, plural } from '../ui/format.js';
import { Field, Form, textOf } from '../ui/forms.js';
import { Section } from '../ui/layout.js';
import type { ConditionChoice } from './ConditionPicker.js';
import { assessmentName } from './labels.js';
import { SectionField } from './SectionField.js';

interface Props {
  path: string;
  stored: ClassificationView;
  changes: ReviewerChange[];
  /** Null while the stored condition stands. */
  choice: ConditionChoice | null;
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

export function SignOff({ path, stored, changes, choice, verdict, onSigned }: Props): ReactNode {
  const { connection, account } = useSession();
  const { revision, signers, section } = stored.review;
  const isReported = (stored.case_id ?? stored.job_id) !== null;
  const isCountersigning =
    changes.length === 0 && choice === null && signers.length > 0 && !signers.includes(account.holder!);
  const unexplained = changes.filter(({ reason }) => !reason.trim()).map(({ code }) => code);
  const sign = async (values: FormData): Promise<void> => {
    const decision = changes.length > 0 || choice ? 'override' : 'approve';
    const comment = textOf(values, 'comment') || null;
    await connection.json('POST', `${path}/review`, {
      decision,
      changes,
      ...choice,
      comment,
      revision,
      section: textOf(values, 'section') || undefined,
    });
    onSigned();
  };
  const withdraw = (values: FormData): Promise<unknown> =>
    connection.json('POST', `${path}/review`, {
      decision: 'withdraw',
      comment: textOf(values, 'reason'),
      revision,
    });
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
        submit={verdict ? `${isCountersigning ? 'Countersign' : 'Sign'} as ${verdict}` : 'Sign'}
        disabled={verdict === null || unexplained.length > 0}
        onSubmit={sign}
        aside={changes.length > 0 && plural(changes.length, 'change')}
      >
        <Field label="Comment" hint={isReported ? 'The case report prints it.' : undefined}>
          <textarea name="comment" rows={2} />
        </Field>
        {isReported && <SectionField chosen={section} />}
        {unexplained.length > 0 && (
          <p className="notice caution">Give a reason for {unexplained.join(', ')}.</p>
        )}
      </Form>
      {signers.length > 0 && (
        <div className="row">
          <ConfirmButton
            label="Withdraw the verdict"
            question="Withdraw the verdict?"
            answer="Withdraw"
            onConfirm={withdraw}
            fields={
              <Field label="Reason">
                <textarea name="reason" rows={2} required />
              </Field>
            }
          >
            It leaves the draft report, and its history stays. A report that was issued changes only by an
            amendment.
          </ConfirmButton>
        </div>
      )}
    </Section>
  );
}

export function ReviewHistory({
  review: { history, refused_signal, superseded_by },
}: Pick<ClassificationView, 'review'>): ReactNode {
  if (history.length === 0 && !refused_signal) return null;
  return (
    <Section title="Reviews">
      {refused_signal && (
        <p className="notice caution">A review sent as a signal was refused: {refused_signal.detail}</p>
      )}
      {superseded_by && (
        <p className="notice caution">
          <Link to={classificationLink(superseded_by)}>
            A later verdict on this variant has superseded this one.
          </Link>
        </p>
      )}
      {history.toReversed().map((review) => (
        <p key={review.revision}>
          {review.status === 'withdrawn' ? (
            <Badge>Withdrawn</Badge>
          ) : (
            <ClassBadge name={review.classification} />
          )}{' '}
          {review.reviewer}, {dateTime(review.reviewed_at)}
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
