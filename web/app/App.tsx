import { QueryClientProvider } from '@tanstack/react-query';
import { type ReactNode, useEffect, useState } from 'react';
import { Link, NavLink, Outlet, useLocation, useParams } from 'react-router';
import { forgetKey, onSignOutElsewhere } from '../sign-in/kept-key.js';
import { ExpiryNotice, SignedIn } from '../sign-in/SignedIn.js';
import { SignIn } from '../sign-in/SignIn.js';
import { useHistoryState } from './location.js';
import { useKeptScroll } from './remembered.js';
import { createQueryClient } from './requests.js';
import { type Session, SessionContext, useSession } from './session.js';
import { LeavePrompt } from './unsaved.js';

const SECTIONS = {
  '/cases': 'Cases',
  '/jobs': 'Jobs',
  '/upload': 'New job',
  '/classifications': 'Classify',
  '/knowledge': 'Knowledge',
  '/library': 'Panels and filters',
};

export function App(): ReactNode {
  const [{ session, notice }, setState] = useState<{ session?: Session; notice?: string }>({});
  const [queries] = useState(() =>
    createQueryClient(() => {
      forgetKey();
      setState((state) => {
        if (!state.session) return state;
        return {
          notice: state.session.account.expires_at
            ? 'Your sign-in has ended. Sign in again.'
            : 'Your key no longer works. Sign in with another.',
        };
      });
    }),
  );
  const end = (): void => setState((state) => (state.session ? {} : state));
  useEffect(() => onSignOutElsewhere(end), []);
  // What one person has read must not be shown to the next.
  useEffect(
    () => session && (() => queries.removeQueries({ predicate: ({ meta }) => !meta?.open })),
    [session],
  );
  return (
    <QueryClientProvider client={queries}>
      {session ? (
        <SessionContext value={session}>
          <TopBar onSignOut={end} />
          <Screen />
          <LeavePrompt />
        </SessionContext>
      ) : (
        <SignIn notice={notice} onSignIn={(session) => setState({ session })} />
      )}
    </QueryClientProvider>
  );
}

function TopBar({ onSignOut }: { onSignOut: () => void }): ReactNode {
  const { admin } = useSession().account;
  return (
    <header className="top-bar">
      <Link className="brand" to="/">
        <img src="/icon.svg" alt="" /> Varloom
      </Link>
      <nav aria-label="Sections">
        {Object.entries({ ...SECTIONS, ...(admin && { '/admin': 'Admin' }) }).map(([path, label]) => (
          <NavLink key={path} to={path}>
            {label}
          </NavLink>
        ))}
        <a href="/docs">API</a>
      </nav>
      <SignedIn onSignOut={onSignOut} />
      <ExpiryNotice />
    </header>
  );
}

/** The key keeps one patient's data from standing in while another's is read. */
function Screen(): ReactNode {
  const scroll = useKeptScroll(JSON.stringify([useLocation().pathname, useHistoryState().cursors]));
  return (
    <main {...scroll}>
      <Outlet key={useParams().id} />
    </main>
  );
}
