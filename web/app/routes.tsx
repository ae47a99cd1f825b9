import type { ReactNode } from 'react';
import { Link, Navigate, type RouteObject, useRouteError } from 'react-router';
import { AdminPage } from '../admin/AdminPage.js';
import { CasePage } from '../case/CasePage.js';
import { NewCasePage } from '../case/NewCasePage.js';
import { WorkList } from '../case/WorkList.js';
import { ClassificationPage } from '../classification/ClassificationPage.js';
import { Classifications } from '../classification/Classifications.js';
import { JobPage } from '../jobs/JobPage.js';
import { JobsPage } from '../jobs/JobsPage.js';
import { KnowledgePage } from '../knowledge/KnowledgePage.js';
import { LibraryPage } from '../library/LibraryPage.js';
import { Empty, ErrorNotice } from '../ui/notices.js';
import { UploadPage } from '../upload/UploadPage.js';
import { App } from './App.js';

function Crash(): ReactNode {
  return (
    <div className="page">
      <ErrorNotice error={useRouteError()} onRetry={() => location.reload()} />
    </div>
  );
}

function NoSuchPage(): ReactNode {
  return (
    <Empty title="There is no such page">
      <Link to="/">Go to the start</Link>
    </Empty>
  );
}

const SCREENS: RouteObject[] = [
  { index: true, element: <Navigate replace to="/cases" /> },
  { path: 'cases', Component: WorkList },
  { path: 'new-case', Component: NewCasePage },
  { path: 'cases/:id/:tab?', Component: CasePage },
  { path: 'jobs', Component: JobsPage },
  { path: 'jobs/:id/:tab?', Component: JobPage },
  { path: 'upload', Component: UploadPage },
  { path: 'classifications', Component: Classifications },
  { path: 'classifications/:id', Component: ClassificationPage },
  { path: 'knowledge/:tab?', Component: KnowledgePage },
  { path: 'library', Component: LibraryPage },
  { path: 'admin/:tab?', Component: AdminPage },
  { path: '*', Component: NoSuchPage },
];

export const ROUTES: RouteObject[] = [
  { Component: App, children: [{ ErrorBoundary: Crash, children: SCREENS }] },
];
