import { Fragment, type ReactNode } from 'react';
import { Link, useParams } from 'react-router';
import { capitalized } from './format.js';
import { PageTitle } from './layout.js';
import { Empty } from './notices.js';

/** By the last part of their paths, which also labels them. The first is the default. */
export type Tabs = Record<string, ReactNode>;

interface Props {
  name: string;
  path: string;
  tabs: Tabs;
  /** Shown beside the name. */
  children: ReactNode;
}

export function TabbedPage({ name, path, tabs, children }: Props): ReactNode {
  const names = Object.keys(tabs);
  const { tab = names[0] } = useParams();
  return (
    <>
      <PageTitle>{`${name} · ${capitalized(tab)}`}</PageTitle>
      <header className="job-header">
        <div className="row">
          <h1 title={name}>{name}</h1>
          {children}
        </div>
        <nav className="tabs" aria-label="Tabs">
          {names.map((one) => (
            <Link key={one} to={`${path}/${one}`} aria-current={one === tab ? 'page' : undefined}>
              {capitalized(one)}
            </Link>
          ))}
        </nav>
      </header>
      {names.includes(tab) ? (
        <Fragment key={tab}>{tabs[tab]}</Fragment>
      ) : (
        <Empty title="There are no such results yet">
          The <Link to={path}>{names[0]}</Link> shows what is still needed.
        </Empty>
      )}
    </>
  );
}
