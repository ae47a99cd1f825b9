import { QueryClientProvider } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { Link, NavLink, Outlet, useLocation, useParams } from 'react-router';
import { useHistoryState } from './location.js';
import { useKeptScroll } from './remembered.js';
import { createQueryClient } from './requests.js';
import { forgetSession, type Session, SessionContext, useSession } from './session.js';
import { SignIn } from './SignIn.js';
import { LeavePrompt } from './unsaved.js';

const SECTIONS = {
  '/cases': 'Cases',
  '/jobs': 'Jobs',
  '/upload': 'New job',
  '/classifications': 'Classify',
  '/library': 'Panels and filters',
};

export function App(): ReactNode {
  const [session, setSession] = useState<Session | 'none' | 'refused'>('none');
  const [queries] = useState(() => createQueryClient(() => end('refused')));
  function end(reason: 'none' | 'refused'): void {
    forgetSession();
    queries.removeQueries();
    setSession((current) => (typeof current === 'string' ? current : reason));
  }
  return (
    <QueryClientProvider client={queries}>
      {typeof session === 'string' ? (
        <SignIn wasRefused={session === 'refused'} onSignIn={setSession} />
      ) : (
        <SessionContext value={session}>
          <TopBar onSignOut={() => end('none')} />
          <Screen />
          <LeavePrompt />
        </SessionContext>
      )}
    </QueryClientProvider>
  );
}

function TopBar({ onSignOut }: { onSignOut: () => void }): ReactNode {
  const { account, holder, reviewer } = useSession().account;
  return (
    <header className="top-bar">
      <Link className="brand" to="/">
        <img src="/icon.svg" alt="" /> Varloom
      </Link>
      <nav aria-label="Sections">
        {Object.entries(SECTIONS).map(([path, label]) => (
          <NavLink key={path} to={path}>
            {label}
          </NavLink>
        ))}
        <a href="/docs">API</a>
      </nav>
      <span className="push muted">
        {[holder, account, reviewer && 'may sign off'].filter(Boolean).join(' · ')}
      </span>
      <button onClick={onSignOut}>Sign out</button>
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
