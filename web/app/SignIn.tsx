import { type ReactNode, useEffect } from 'react';
import { Field, Form, textOf } from '../ui/forms.js';
import { ErrorNotice } from '../ui/notices.js';
import { useAction } from './requests.js';
import { openSession, type Session, storedKey } from './session.js';

interface Props {
  /** The key in use has stopped working. */
  wasRefused: boolean;
  onSignIn: (session: Session) => void;
}

export function SignIn({ wasRefused, onSignIn }: Props): ReactNode {
  const signIn = async (key: string): Promise<void> => onSignIn(await openSession(key));
  const resuming = useAction({ readOnly: true });
  const key = storedKey();
  useEffect(() => {
    if (key) resuming.run(() => signIn(key));
  }, []);
  if (key && !resuming.error) return null;

  return (
    <main className="sign-in card stack">
      <h1 className="brand">
        <img src="/icon.svg" alt="" /> Varloom
      </h1>
      {wasRefused && (
        <p className="notice caution" role="alert">
          Your key no longer works. Sign in with another.
        </p>
      )}
      <ErrorNotice error={resuming.error} />
      <Form submit="Sign in" onSubmit={(values) => signIn(textOf(values, 'key'))}>
        <Field label="API key">
          <input name="key" type="password" autoComplete="off" pattern="\s*[!-~]+\s*" required autoFocus />
        </Field>
      </Form>
      <p className="muted">
        The first start prints a key, and <code>varloom keys create</code> makes more. This tab keeps it until
        you close it.
      </p>
      <a href="/docs">API docs</a>
    </main>
  );
}
