import { Fragment, type ReactNode, useEffect, useRef } from 'react';
import type { Paging } from '../app/requests.js';

/** Names the browser's tab. */
export function PageTitle({ children }: { children: string }): ReactNode {
  return <title>{`${children} · Varloom`}</title>;
}

export function Section({
  title,
  aside,
  children,
}: {
  title: string;
  aside?: ReactNode;
  children?: ReactNode;
}): ReactNode {
  return (
    <section className="section" aria-label={title}>
      <header className="row">
        <h2>{title}</h2>
        {aside && <div className="push row">{aside}</div>}
      </header>
      {children}
    </section>
  );
}

/** Names with their values. A fact that does not apply is given as null or false, and left out. */
export function Facts({ facts }: { facts: Record<string, ReactNode> }): ReactNode {
  const applicable = Object.entries(facts).filter(
    ([, value]) => value != null && value !== false && value !== '',
  );
  return (
    <dl className="facts">
      {applicable.map(([name, value]) => (
        <Fragment key={name}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </Fragment>
      ))}
    </dl>
  );
}

interface TableProps<Row> {
  rows: readonly Row[];
  /** Each heading with what it shows of a row. */
  columns: Record<string, (row: Row, index: number) => ReactNode>;
  /** The headings of the columns that hold numbers. */
  numeric?: string[];
}

export function Table<Row>({ rows, columns, numeric = [] }: TableProps<Row>): ReactNode {
  const alignment = (heading: string): string | undefined =>
    numeric.includes(heading) ? 'number' : undefined;
  return (
    <div className="table-frame">
      <table>
        <thead>
          <tr>
            {Object.keys(columns).map((heading) =>
              heading === '' ? (
                <td key="" />
              ) : (
                <th key={heading} className={alignment(heading)}>
                  {heading}
                </th>
              ),
            )}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, index) => (
            <tr key={index}>
              {Object.entries(columns).map(([heading, cell]) => (
                <td key={heading} className={alignment(heading)}>
                  {cell(row, index)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

export function Pager({ pages: { previous, next, pageNumber } }: { pages: Paging }): ReactNode {
  if (!previous && !next) return null;
  return (
    <nav className="row" aria-label="Pages">
      <button disabled={!previous} onClick={previous}>
        Previous
      </button>
      <span className="muted">Page {pageNumber}</span>
      <button disabled={!next} onClick={next}>
        Next
      </button>
    </nav>
  );
}

export function Dialog({
  title,
  wide,
  onClose,
  children,
}: {
  title: string;
  wide?: boolean;
  onClose: () => void;
  children: ReactNode;
}): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => {
    dialog.current!.showModal();
    // With nothing to type, the focus stays on Close, so that a second Enter confirms nothing.
    dialog.current!.querySelector('input')?.focus();
  }, []);
  const mayClose = (): boolean =>
    !dialog.current!.querySelector('form[data-edited=true] textarea') || confirm('Discard what you entered?');
  return (
    <dialog
      ref={dialog}
      className={wide ? 'wide' : undefined}
      aria-label={title}
      onCancel={(event) => mayClose() || event.preventDefault()}
      onClose={onClose}
    >
      <h2>{title}</h2>
      <button className="close" type="button" onClick={() => mayClose() && dialog.current!.close()}>
        Close
      </button>
      {children}
    </dialog>
  );
}
