import { type ReactNode, useState } from 'react';
import type { IssuedKeyView, KeyView } from '../../api/account/key-routes.js';
import { useApi } from '../app/requests.js';
import { useSession } from '../app/session.js';
import { Badge } from '../ui/badges.js';
import { ConfirmButton } from '../ui/ConfirmButton.js';
import { dateTime } from '../ui/format.js';
import { Checkbox, Field, Form, textOf } from '../ui/forms.js';
import { Dialog, Section, Table } from '../ui/layout.js';
import { SearchBox, useSearch } from '../ui/list-controls.js';
import { Loaded } from '../ui/notices.js';

export function KeysTab(): ReactNode {
  const listed = useApi<{ keys: KeyView[] }>('/api/keys');
  const isFound = useSearch();
  const [isMaking, setMaking] = useState(false);
  return (
    <div className="page narrow">
      <div className="row">
        <button className="primary" onClick={() => setMaking(true)}>
          New key
        </button>
        <SearchBox label="Search holders and key ids" />
      </div>
      <Loaded from={listed}>
        {({ keys }) => {
          const found = keys.filter(({ holder, key_id }) => isFound(holder, key_id)).reverse();
          return (
            <>
              <Keys title="Keys" keys={found.filter((key) => !key.revoked_at && !key.expires_at)} />
              <Keys title="Signed in now" keys={found.filter((key) => key.expires_at)} />
              <Keys title="Revoked keys" keys={found.filter((key) => key.revoked_at)} />
              {found.length === 0 && <p className="muted">No key matches.</p>}
            </>
          );
        }}
      </Loaded>
      {isMaking && <NewKey onClose={() => setMaking(false)} />}
    </div>
  );
}

function Keys({ title, keys }: { title: string; keys: KeyView[] }): ReactNode {
  if (keys.length === 0) return null;
  return (
    <Section title={title}>
      <Table
        rows={keys}
        columns={{
          Holder: ({ holder, key_id }) => (
            <>
              {holder ? (
                <strong className="breakable">{holder}</strong>
              ) : (
                <span className="muted">not named</span>
              )}
              <small>{key_id}</small>
            </>
          ),
          Roles: ({ reviewer, admin }) => (
            <div className="badges">
              {reviewer && <Badge tone="accent">reviewer</Badge>}
              {admin && <Badge tone="caution">admin</Badge>}
              {!reviewer && !admin && <Badge>analyst</Badge>}
            </div>
          ),
          Since: ({ created_at, revoked_at, expires_at }) => (
            <>
              {dateTime(created_at)}
              {(revoked_at ?? expires_at) && <small>until {dateTime((revoked_at ?? expires_at)!)}</small>}
            </>
          ),
          '': (key) => <div className="row end">{!key.revoked_at && <Revoke {...key} />}</div>,
        }}
      />
    </Section>
  );
}

function Revoke({ key_id, holder, expires_at }: KeyView): ReactNode {
  const { connection, account } = useSession();
  if (key_id === account.key_id) return <span className="muted">yours</span>;
  return (
    <ConfirmButton
      key={key_id}
      label={expires_at ? 'End' : 'Revoke'}
      question={expires_at ? `End the sign-in of ${holder}?` : `Revoke the key of ${holder ?? key_id}?`}
      onConfirm={() => connection.json('DELETE', `/api/keys/${key_id}`)}
    >
      It stops working at once. What was signed with it stays signed.
    </ConfirmButton>
  );
}

function NewKey({ onClose }: { onClose: () => void }): ReactNode {
  const { connection } = useSession();
  const [made, setMade] = useState<IssuedKeyView | null>(null);
  const make = async (values: FormData): Promise<void> => {
    const grant = {
      holder: textOf(values, 'holder'),
      reviewer: values.has('reviewer'),
      admin: values.has('admin'),
    };
    setMade(await connection.json('POST', '/api/keys', grant));
  };
  return (
    <Dialog title="New key" onClose={onClose}>
      {made ? (
        <Field label="The key" hint="Copy it now. It is shown only this once.">
          <input readOnly autoFocus value={made.key} onFocus={({ target }) => target.select()} />
        </Field>
      ) : (
        <Form submit="Make the key" onSubmit={make}>
          <Field
            label="Holder"
            hint="The person or program that will use it. A reviewer signs under this name."
          >
            <input name="holder" required maxLength={100} />
          </Field>
          <Checkbox name="reviewer" label="Reviewer: may sign variants and issue reports" />
          <Checkbox name="admin" label="Admin: may manage keys and settings, and erase cases" />
        </Form>
      )}
    </Dialog>
  );
}
