import type { ReactNode } from 'react';
import { type ProblemDocument, VarloomError } from '../../client/connection.js';
import type { Warning } from '../../common/warning.js';
import type { Resource } from '../app/requests.js';
import { count } from './format.js';

function lineNote(message: string, line?: number): string {
  return line === undefined || /\bline \d/i.test(message) ? '' : `(line ${count(line)}) `;
}

export function ProblemNotice({
  problem,
  children,
}: {
  problem: ProblemDocument;
  children?: ReactNode;
}): ReactNode {
  const untold = problem.errors.filter(({ message }) => !problem.detail.includes(message));
  return (
    <div className="notice danger" role="alert">
      <p>
        {problem.detail} {lineNote(problem.detail, problem.line)}
        <code>{problem.code}</code>
      </p>
      {untold.map(({ field, message }) => (
        <p key={field + message}>
          {field}: {message}
        </p>
      ))}
      {children}
    </div>
  );
}

export function ErrorNotice({ error, onRetry }: { error: unknown; onRetry?: () => void }): ReactNode {
  if (!error) return null;
  const retry = onRetry && (
    <button type="button" onClick={onRetry}>
      Try again
    </button>
  );
  if (error instanceof VarloomError) return <ProblemNotice problem={error.problem}>{retry}</ProblemNotice>;
  return (
    <div className="notice danger" role="alert">
      <p>That did not work: {error instanceof Error ? error.message : String(error)}</p>
      {retry}
    </div>
  );
}

/** `counted` is for warnings about a file's records, whose messages may leave out how many there are. */
export function Warnings({ warnings, counted }: { warnings: Warning[]; counted?: boolean }): ReactNode {
  if (warnings.length === 0) return null;
  return (
    <ul className="notice caution" aria-label="Warnings">
      {warnings.map((warning, index) => (
        <li key={index}>
          {warning.message} {counted && (warning.count ?? 0) > 1 && `(${count(warning.count)} records) `}
          {lineNote(warning.message, warning.line)}
          <code>{warning.code}</code>
        </li>
      ))}
    </ul>
  );
}

export function Empty({ title, children }: { title: string; children?: ReactNode }): ReactNode {
  return (
    <div className="empty">
      <strong>{title}</strong>
      <p>{children}</p>
    </div>
  );
}

/** A resource's error, or else its data, which is dimmed while newer data is on its way. */
export function Loaded<Data>({
  from,
  children,
}: {
  from: Resource<Data>;
  children: (data: Data) => ReactNode;
}): ReactNode {
  if (from.error && !from.loading) return <ErrorNotice error={from.error} onRetry={from.reload} />;
  if (from.data === undefined) return <Loading />;
  return (
    <div className="loaded" aria-busy={from.loading}>
      {children(from.data)}
    </div>
  );
}

export function Loading(): ReactNode {
  return (
    <p className="loading" role="status">
      Loading…
    </p>
  );
}
