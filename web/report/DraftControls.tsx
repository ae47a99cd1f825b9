import type { ReactNode } from 'react';
import type { ModelList } from '../../api/classification/schemas.js';
import type { DraftView } from '../../api/reports/schemas.js';
import type { DraftEdits } from '../../cases/reports/edit.js';
import { Reports } from '../../client/reports.js';
import { useAction, useApi } from '../app/requests.js';
import { useSession } from '../app/session.js';
import { ConfirmButton } from '../ui/ConfirmButton.js';
import { plural } from '../ui/format.js';
import { Field, textOf } from '../ui/forms.js';
import { ErrorNotice } from '../ui/notices.js';

interface EditProps {
  draft: DraftView;
  noun: string;
  text: string;
  edits: (text: string) => DraftEdits;
}

function EditText({ draft, noun, text, edits }: EditProps): ReactNode {
  const reports = new Reports(useSession().connection);
  return (
    <ConfirmButton
      label={`Edit the ${noun}`}
      question={`Edit the ${noun}`}
      answer="Save"
      onConfirm={(values) => reports.edit(draft.case_id, edits(textOf(values, 'text')))}
      fields={
        <Field label="Text">
          <textarea name="text" rows={8} defaultValue={text} />
        </Field>
      }
    >
      The report prints this text. Empty the box to get the generated text back.
    </ConfirmButton>
  );
}

export function EditConclusion({ draft }: { draft: DraftView }): ReactNode {
  return (
    <EditText
      draft={draft}
      noun="conclusion"
      text={draft.result.conclusion}
      edits={(conclusion) => ({ conclusion })}
    />
  );
}

export function EditInterpretation({ draft, findingId }: { draft: DraftView; findingId: string }): ReactNode {
  const { connection } = useSession();
  const hasModel = Boolean(useApi<ModelList>('/api/models').data?.default);
  const { run, busy, error } = useAction();
  const { interpretation, interpretation_by, interpretation_is_draft, classification_type } =
    draft.findings.find(({ finding_id }) => finding_id === findingId)!;
  const edits = (text: string): DraftEdits => ({ interpretations: { [findingId]: text } });
  const reports = new Reports(connection);
  return (
    <>
      <EditText draft={draft} noun="interpretation" text={interpretation} edits={edits} />
      {interpretation_is_draft && (
        <button disabled={busy} onClick={() => run(() => reports.edit(draft.case_id, edits(interpretation)))}>
          Accept the model's draft
        </button>
      )}
      {hasModel && interpretation_by === null && classification_type !== 'sv' && (
        <button
          disabled={busy}
          aria-busy={busy}
          onClick={() => run(() => reports.draftInterpretation(draft.case_id, findingId))}
        >
          Have the model draft it
        </button>
      )}
      <ErrorNotice error={error} />
    </>
  );
}

export function IssueButton({ draft }: { draft: DraftView }): ReactNode {
  const { connection, account } = useSession();
  const { case_id, version, fingerprint, result, left_out, incomplete } = draft;
  const label = version === 1 ? 'Issue the report' : 'Issue an amendment';
  if (incomplete.length > 0)
    return (
      <button disabled title="The draft says what is still to be settled.">
        {label}
      </button>
    );
  return (
    <ConfirmButton
      label={label}
      question={`Issue version ${version}?`}
      answer="Sign and issue"
      onConfirm={(values) =>
        new Reports(connection).issue(case_id, { fingerprint, reason: textOf(values, 'reason') })
      }
      fields={
        version > 1 && (
          <Field label="Reason for the amendment" hint="The report prints it, with what changed.">
            <textarea name="reason" rows={3} required />
          </Field>
        )
      }
    >
      {result.headline}.{' '}
      {left_out.length > 0 && `The report leaves out ${plural(left_out.length, 'signed verdict')}. `}
      It is signed as {account.holder}, and can then be amended but never changed.
    </ConfirmButton>
  );
}
