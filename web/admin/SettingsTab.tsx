import { type ReactNode, useState } from 'react';
import type { Policy } from '../../cases/policy.js';
import { useAction, useApi } from '../app/requests.js';
import { useSession } from '../app/session.js';
import { EditForm, type Editor } from '../ui/EditForm.js';
import { Checkbox, Field } from '../ui/forms.js';
import { Section } from '../ui/layout.js';
import { ErrorNotice, Loaded } from '../ui/notices.js';

const PATH = '/api/account/settings';

type Switch = { [Name in keyof Policy]: Policy[Name] extends boolean ? Name : never }[keyof Policy];

const SWITCHES: Record<Switch, [label: string, meaning: string]> = {
  two_signers: [
    'Require two signers',
    'A report can be issued only when two reviewers have signed each finding.',
  ],
  clinvar_criteria: [
    'Apply PP5 and BP6',
    "When this is off, ClinVar's record of a variant is shown but sets no class. It applies to new classifications.",
  ],
};

/** Blank lines and spaces stay while they are typed, and are dropped on saving. */
function tidied({ laboratory_name, letterhead, ...switches }: Partial<Policy>): Partial<Policy> {
  return {
    ...switches,
    ...(laboratory_name !== undefined && { laboratory_name: laboratory_name?.trim() || null }),
    letterhead: letterhead?.filter((line) => line.trim()),
  };
}

export function SettingsTab(): ReactNode {
  const { connection } = useSession();
  return (
    <Loaded className="page narrow" from={useApi<Policy>(PATH)}>
      {(saved) => (
        <EditForm
          submit="Save the settings"
          saved={saved}
          onSave={(changes) => connection.json('PATCH', PATH, tidied(changes))}
        >
          {(editor) => (
            <>
              <Letterhead {...editor} />
              <Switches {...editor} />
              <Reanalysis {...editor} />
            </>
          )}
        </EditForm>
      )}
    </Loaded>
  );
}

function Letterhead({ values, change }: Editor<Policy>): ReactNode {
  const { account } = useSession().account;
  return (
    <Section title="Letterhead">
      <p className="muted">
        New reports print this. A report that has been issued keeps the letterhead that it had.
      </p>
      <Field label="Laboratory's name" hint="Printed on every page.">
        <input
          maxLength={120}
          placeholder={account}
          value={values.laboratory_name ?? ''}
          onChange={({ target }) => change({ laboratory_name: target.value })}
        />
      </Field>
      <Field label="Lines under the name" hint="Up to six, such as the address and the accreditation.">
        <textarea
          rows={6}
          value={values.letterhead.join('\n')}
          onChange={({ target }) => change({ letterhead: target.value.split('\n') })}
        />
      </Field>
    </Section>
  );
}

function Switches({ values, change }: Editor<Policy>): ReactNode {
  return (
    <Section title="Classification and sign-off">
      {(Object.keys(SWITCHES) as Switch[]).map((name) => (
        <div key={name}>
          <Checkbox
            label={SWITCHES[name][0]}
            checked={values[name]}
            onChange={({ target }) => change({ [name]: target.checked })}
          />
          <small>{SWITCHES[name][1]}</small>
        </div>
      ))}
    </Section>
  );
}

function Reanalysis({ values, change }: Editor<Policy>): ReactNode {
  const { connection } = useSession();
  const { run, error } = useAction();
  const [isStarted, setStarted] = useState(false);
  return (
    <Section title="Reanalysis">
      <Field label="Webhook for alerts" hint="Optional. It is told of each alert, with no patient data.">
        <input
          type="url"
          value={values.alert_webhook_url ?? ''}
          onChange={({ target }) => change({ alert_webhook_url: target.value || null })}
        />
      </Field>
      <div className="row">
        <button
          type="button"
          onClick={() =>
            run(
              () => connection.json('POST', '/api/reanalysis'),
              () => setStarted(true),
            )
          }
        >
          Reanalyse the cases now
        </button>
        <span role="status">
          {isStarted && 'Started. What needs a person will appear above the list of cases.'}
        </span>
      </div>
      <ErrorNotice error={error} />
    </Section>
  );
}
