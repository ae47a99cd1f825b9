import { type ReactNode, useState } from 'react';
import { Link } from 'react-router';
import type { SvReviews } from '../../api/reviews/structural-schemas.js';
import { withQuery } from '../../client/connection.js';
import type { AcmgClass } from '../../genomics/classification/codes.js';
import type { StructuralSkipCode } from '../../genomics/formats/vcf/structural/call.js';
import type { Rank } from '../../genomics/structural/annotation.js';
import { useApi } from '../app/requests.js';
import { type Scope, tabLink } from '../app/scope.js';
import { useSession } from '../app/session.js';
import { SectionField } from '../classification/SectionField.js';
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

/** Why the annotator may have left a structural record without a rank. It can still be signed. */
export const UNRANKED: (string | undefined)[] = [
  'unknown_sv_type',
  'invalid_sv_extent',
  'invalid_breakend',
  'no_copy_number_change',
] satisfies StructuralSkipCode[];

interface Props {
  scope: Scope;
  variantPath: string;
  /** Null for a record that the annotator could not rank. */
  rank: Rank | null;
}

export function SvSignOff({ scope, variantPath, rank }: Props): ReactNode {
  const path = `${variantPath}/sv-reviews`;
  const { case_id } = scope.owner;
  const ofJob = useApi<SvReviews>(path);
  const ofCase = useApi<SvReviews>(case_id ? withQuery(path, { case_id }) : null);
  // A verdict that was signed in the job stands for its cases too, and is carried on where it was begun.
  const isForCase = case_id !== undefined && !(ofJob.data?.verdict && ofCase.data?.revision === 0);
  const resource = isForCase && !ofJob.isPending ? ofCase : ofJob;
  const caseId = isForCase ? case_id : undefined;
  const standing = resource.data?.verdict ? (
    <Link to={tabLink(scope, 'report')}>Case report</Link>
  ) : (
    resource.data && <Badge>Not signed</Badge>
  );
  return (
    <Section title="Verdict" aside={standing}>
      <Loaded from={resource}>
        {(reviews) => (
          <div className="stack">
            <History history={reviews.history} />
            <SignForm key={reviews.revision} {...{ path, caseId, rank, reviews }} />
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
  caseId: string | undefined;
  rank: Rank | null;
  reviews: SvReviews;
}

/** No class is chosen at first, so that none is signed by a stray key. */
function SignForm({ path, caseId, rank, reviews }: FormProps): ReactNode {
  const { connection, account } = useSession();
  const [choice, setChoice] = useState('');
  if (!account.reviewer || !account.holder) return <CannotSign>This key cannot sign.</CannotSign>;

  const chosen = Number(choice) || null;
  const needsReason = choice !== '' && (chosen === null || chosen !== rank);
  const sign = async (values: FormData): Promise<void> => {
    const review = { class: chosen, reason: textOf(values, 'reason'), revision: reviews.revision };
    await connection.json('POST', path, {
      ...review,
      case_id: caseId,
      section: textOf(values, 'section') || undefined,
    });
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
      {chosen && <SectionField chosen={reviews.verdict?.section} />}
      {choice !== '' && (
        <Field
          label={needsReason ? 'Reason' : 'Reason (optional)'}
          hint={
            chosen && rank
              ? `The computed rank is ${rank}. The case report prints both, and the reason.`
              : undefined
          }
        >
          <textarea name="reason" rows={2} required={needsReason} />
        </Field>
      )}
    </Form>
  );
}
