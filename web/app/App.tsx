import { type ReactNode, useState } from 'react';
import { ClassificationPage } from '../classification/ClassificationPage.js';
import { Classifications } from '../classification/Classifications.js';
import { JobPage } from '../jobs/JobPage.js';
import { JobsPage } from '../jobs/JobsPage.js';
import { LibraryPage } from '../library/LibraryPage.js';
import { Empty } from '../ui/notices.js';
import { UploadPage } from '../upload/UploadPage.js';
import { CrashGuard } from './CrashGuard.js';
import { linkTo, usePlace } from './location.js';
import { forgetKey, type Session, SessionContext } from './session.js';
import { SignIn } from './SignIn.js';

const SECTIONS = {
  jobs: 'Jobs',
  upload: 'New job',
  classifications: 'Classify',
  library: 'Panels and filters',
};

export function App(): ReactNode {
  const [session, setSession] = useState<Session | null>(null);
  const { path } = usePlace();
  if (session === null) return <SignIn onSignIn={setSession} />;

  const [section = 'jobs', id, tab] = path.split('/').filter(Boolean);
  const { account, holder, reviewer } = session.account;
  const signOut = (): void => {
    forgetKey();
    setSession(null);
  };
  return (
    <SessionContext value={session}>
      <header className="top-bar">
        <a className="brand" href={linkTo('/jobs')}>
          <img src="/icon.svg" alt="" /> Varloom
        </a>
        <nav aria-label="Sections">
          {Object.entries(SECTIONS).map(([name, label]) => (
            <a key={name} href={linkTo(`/${name}`)} aria-current={name === section ? 'page' : undefined}>
              {label}
            </a>
          ))}
          <a href="/docs">API</a>
        </nav>
        <span className="push muted">
          {[holder, account, reviewer && 'may sign off'].filter(Boolean).join(' · ')}
        </span>
        <button onClick={signOut}>Sign out</button>
      </header>
      <main>
        <CrashGuard key={`${section}/${id}`}>
          <Screen section={section} id={id} tab={tab} />
        </CrashGuard>
      </main>
    </SessionContext>
  );
}

function Screen({ section, id, tab }: { section: string; id?: string; tab?: string }): ReactNode {
  switch (section) {
    case 'jobs':
      return id ? <JobPage jobId={id} tab={tab} /> : <JobsPage />;
    case 'upload':
      return <UploadPage />;
    case 'classifications':
      return id ? <ClassificationPage id={id} /> : <Classifications />;
    case 'library':
      return <LibraryPage />;
    default:
      return (
        <Empty title="There is no such page">
          <a href={linkTo('/jobs')}>Go to the jobs</a>
        </Empty>
      );
  }
}
