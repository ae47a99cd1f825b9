import type { UseQueryResult } from '@tanstack/react-query';
import { type ReactNode, use } from 'react';
import { type ProblemDocument, VarloomError } from '../../client/connection.js';
import type { Warning } from '../../common/warning.js';
import { isOutage } from '../app/requests.js';
import { SessionContext } from '../app/session.js';
import { count } from './format.js';
import { inPageWords, labelsWith, problemLines } from './wording.js';

/** The sign-in page has no session. */
function useLabels(): Record<string, string> {
  return labelsWith(use(SessionContext)?.fields.filters);
}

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
  return (
    <div className="notice danger" role="alert">
      {problemLines(problem, useLabels()).map((text, index) => (
        <p key={index}>
          {text} {index === 0 && lineNote(text, problem.line)}
        </p>
      ))}
      {children}
    </div>
  );
}

export function ErrorNotice({ error, onRetry }: { error: unknown; onRetry?: () => void }): ReactNode {
  if (!error) return null;
  const retry = onRetry && (
    <button type="button" onClick={() => onRetry()}>
      Try again
    </button>
  );
  if (error instanceof VarloomError) return <ProblemNotice problem={error.problem}>{retry}</ProblemNotice>;
  return (
    <div className="notice danger" role="alert">
      <p>
        {isOutage(error)
          ? 'The server cannot be reached.'
          : `That did not work: ${error instanceof Error ? error.message : String(error)}`}
      </p>
      {retry}
    </div>
  );
}

/** `counted` is for warnings about a file's records, whose messages may leave out how many there are. */
export function Warnings({ warnings, counted }: { warnings: Warning[]; counted?: boolean }): ReactNode {
  const labels = useLabels();
  if (warnings.length === 0) return null;
  return (
    <ul className="notice caution" aria-label="Warnings">
      {warnings.map((warning, index) => (
        <li key={index}>
          {inPageWords(warning.message, labels)}{' '}
          {counted && (warning.count ?? 0) > 1 && `(${count(warning.count)} records) `}
          {lineNote(warning.message, warning.line)}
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

interface LoadedProps<Data> {
  from: UseQueryResult<Data>;
  className?: string;
  children: (data: Data) => ReactNode;
}

/** A query's data, dimmed while it belongs to the request before. An outage leaves it standing, and says so. */
export function Loaded<Data>({ from, className = 'loaded', children }: LoadedProps<Data>): ReactNode {
  const { data, error, dataUpdatedAt, isPlaceholderData, refetch } = from;
  if (error && (data === undefined || !isOutage(error)))
    return <ErrorNotice error={error} onRetry={refetch} />;
  if (data === undefined) return <Loading />;
  return (
    <div className={className} aria-busy={isPlaceholderData}>
      {error && (
        <p className="notice caution" role="alert">
          Connection lost. This is how things stood at {new Date(dataUpdatedAt).toLocaleTimeString()}. Trying
          again…
        </p>
      )}
      {children(data)}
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
