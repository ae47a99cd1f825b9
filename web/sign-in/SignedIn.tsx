import { type ReactNode, useEffect, useState } from 'react';
import { useSession } from '../app/session.js';
import { hasUnsavedWork } from '../app/unsaved.js';
import { signOutEveryTab } from './kept-key.js';

const WARNING_MS = 15 * 60_000;
const CLOCK_MS = 30_000;

export function SignedIn({ onSignOut }: { onSignOut: () => void }): ReactNode {
  const {
    account: { account, holder, reviewer, expires_at },
    connection,
  } = useSession();
  const signOut = async (): Promise<void> => {
    if (hasUnsavedWork() && !confirm('What you entered here has not been saved. Sign out anyway?')) return;
    signOutEveryTab();
    onSignOut();
    // If the server cannot be reached, no browser has the key any more, and it expires by itself.
    if (expires_at) await connection.json('DELETE', '/api/session').catch(() => {});
  };
  return (
    <div className="signed-in push row unbroken">
      <span className="muted clipped">
        {[holder, account, reviewer && 'may sign off'].filter(Boolean).join(' · ')}
      </span>
      <button onClick={signOut}>Sign out</button>
    </div>
  );
}

export function ExpiryNotice(): ReactNode {
  const { expires_at } = useSession().account;
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const clock = setInterval(() => setNow(Date.now()), CLOCK_MS);
    return () => clearInterval(clock);
  }, []);
  if (!expires_at || Date.parse(expires_at) - now > WARNING_MS) return null;
  return (
    <p className="notice caution whole-line" role="alert">
      Your sign-in ends at {new Date(expires_at).toLocaleTimeString([], { timeStyle: 'short' })}. Save your
      work before then.
    </p>
  );
}
