import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useEffect, useState } from 'react';
import { useAction } from '../app/requests.js';
import { openSession, type Session } from '../app/session.js';
import { Field, Form, textOf } from '../ui/forms.js';
import { PageTitle } from '../ui/layout.js';
import { ErrorNotice } from '../ui/notices.js';
import { askOtherTabsForKey, keptKey } from './kept-key.js';
import { goToProvider, hasProvider, keyFromProvider } from './provider.js';

interface Props {
  /** Why the last session ended, unless the user ended it. */
  notice?: string;
  onSignIn: (session: Session) => void;
}

export function SignIn({ notice, onSignIn }: Props): ReactNode {
  const signIn = async (key: string): Promise<void> => onSignIn(await openSession(key));
  const { run, error } = useAction({ readOnly: true });
  const [knownKey] = useState(() => keyFromProvider() ?? keptKey());
  const provider = useQuery({ queryKey: ['has provider'], queryFn: hasProvider, meta: { open: true } });
  const [isResuming, setResuming] = useState(Boolean(knownKey));
  useEffect(() => {
    if (knownKey)
      return run(() =>
        Promise.resolve(knownKey)
          .then(signIn)
          .finally(() => setResuming(false)),
      );
    if (!notice) return askOtherTabsForKey((key) => run(() => signIn(key)));
  }, []);
  if (isResuming || provider.isPending) return null;

  const keyForm = (
    <Form submit="Sign in" unsaved={false} onSubmit={(values) => signIn(textOf(values, 'key'))}>
      <Field label="API key" hint="The first start prints a key, and an admin can make more.">
        <input
          name="key"
          type="password"
          autoComplete="off"
          pattern="\s*[!-~]+\s*"
          required
          autoFocus={!provider.data}
        />
      </Field>
    </Form>
  );
  return (
    <main className="sign-in card stack">
      <PageTitle>Sign in</PageTitle>
      <h1 className="brand">
        <img src="/icon.svg" alt="" /> Varloom
      </h1>
      {notice && (
        <p className="notice caution" role="alert">
          {notice}
        </p>
      )}
      <ErrorNotice error={error ?? provider.error} />
      {provider.data ? (
        <>
          <button className="primary" autoFocus onClick={() => run(goToProvider)}>
            Sign in with your organisation's account
          </button>
          <details>
            <summary>Use a key instead</summary>
            {keyForm}
          </details>
        </>
      ) : (
        keyForm
      )}
      <a href="/docs">API docs</a>
    </main>
  );
}
