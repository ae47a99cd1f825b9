import { type ReactNode, useState } from 'react';
import { Link } from 'react-router';
import type { SvReviews } from '../../api/reviews/structural-schemas.js';
import type { AcmgClass } from '../../genomics/classification/codes.js';
import type { Rank } from '../../genomics/structural/annotation.js';
import { jobLink } from '../app/location.js';
import { useApi } from '../app/requests.js';
import { useSession } from '../app/session.js';
import { CannotSign } from '../classification/SignOff.js';
import { Badge, ClassBadge } from '../ui/badges.js';
import { dateTime } from '../ui/format.js';
import { Field, Form, Select, textOf } from '../ui/forms.js';
import { Section } from '../ui/layout.js';
import { Loaded } from '../ui/notices.js';

const WITHDRAW = 'withdraw';
const CLASS_NAMES: AcmgClass[] = [
  'Benign',
  'Likely Benign',
  'Uncertain Significance (VUS)',
  'Likely Pathogenic',
  'Pathogenic',
];
const CLASSES = Object.fromEntries(CLASS_NAMES.map((name, index) => [index + 1, `${index + 1}: ${name}`]));

interface Props {
  jobId: string;
  variantPath: string;
  rank: Rank;
}

export function SvSignOff({ jobId, variantPath, rank }: Props): ReactNode {
  const path = `${variantPath}/sv-reviews`;
  const resource = useApi<SvReviews>(path);
  const standing = resource.data?.verdict ? (
    <Link to={jobLink(jobId, 'report')}>Case report</Link>
  ) : (
    resource.data && <Badge>Not signed</Badge>
  );
  return (
    <Section title="Verdict" aside={standing}>
      <Loaded from={resource}>
        {(reviews) => (
          <div className="stack">
            <History history={reviews.history} />
            <SignForm key={reviews.revision} {...{ path, rank, reviews }} />
          </div>
        )}
      </Loaded>
    </Section>
  );
}

function History({ history }: Pick<SvReviews, 'history'>): ReactNode {
  return history.toReversed().map(({ revision, classification, reviewer, reviewed_at, reason }, age) => (
    <p key={revision} className={age > 0 ? 'muted' : undefined}>
      {age === 0 && classification ? (
        <ClassBadge name={classification} />
      ) : (
        <Badge>{age > 0 ? `Earlier: ${classification ?? 'withdrawn'}` : 'Withdrawn'}</Badge>
      )}{' '}
      {reviewer}, {dateTime(reviewed_at)}
      <small>{reason}</small>
    </p>
  ));
}

interface FormProps {
  path: string;
  rank: Rank;
  reviews: SvReviews;
}

/** No class is chosen at first, so that none is signed by a stray key. */
function SignForm({ path, rank, reviews }: FormProps): ReactNode {
  const { connection, account } = useSession();
  const [choice, setChoice] = useState('');
  if (!account.reviewer || !account.holder) return <CannotSign>This key cannot sign.</CannotSign>;

  const chosen = Number(choice) || null;
  const needsReason = choice !== '' && chosen !== rank;
  const sign = async (values: FormData): Promise<void> => {
    const review = { class: chosen, reason: textOf(values, 'reason'), revision: reviews.revision };
    await connection.json('POST', path, review);
  };
  const signLabel = chosen ? `Sign as ${CLASS_NAMES[chosen - 1]}` : 'Sign';
  return (
    <Form
      submit={choice === WITHDRAW ? 'Withdraw' : signLabel}
      disabled={choice === ''}
      onSubmit={sign}
      aside={<span className="muted">{account.holder}</span>}
    >
      <Field label={reviews.verdict ? 'New class' : 'Class'}>
        <Select
          blank="Choose"
          options={{ ...CLASSES, ...(reviews.verdict && { [WITHDRAW]: 'None: withdraw the verdict' }) }}
          value={choice}
          onChange={({ target }) => setChoice(target.value)}
        />
      </Field>
      {choice !== '' && (
        <Field
          label={needsReason ? 'Reason' : 'Reason (optional)'}
          hint={
            chosen ? `The computed rank is ${rank}. The case report prints both, and the reason.` : undefined
          }
        >
          <textarea name="reason" rows={2} required={needsReason} />
        </Field>
      )}
    </Form>
  );
}
