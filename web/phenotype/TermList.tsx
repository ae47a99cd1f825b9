import type { ReactNode } from 'react';
import type { TermList as Terms } from '../../api/knowledge/term-route.js';
import { withQuery } from '../../client/connection.js';
import { useApi } from '../app/requests.js';
import { Badge } from '../ui/badges.js';

export const TERMS_PATH = '/api/phenotype/terms';

/** HPO ids are shown with their names, and other text as it was given. With `onRemove`, each is a button. */
export function TermList({
  terms,
  onRemove,
}: {
  terms: string[];
  onRemove?: (term: string) => void;
}): ReactNode {
  const id = terms.filter((term) => /^HP:\d{7}$/.test(term));
  const known = useApi<Terms>(id.length > 0 ? withQuery(TERMS_PATH, { id }) : null).data?.terms;
  const labelOf = (term: string): string =>
    [known?.find((one) => one.id === term)?.name, term].filter(Boolean).join(' · ');
  if (terms.length === 0) return null;
  return (
    <span className="row">
      {terms.map((term) =>
        onRemove ? (
          <button
            key={term}
            type="button"
            className="chip"
            aria-label={`Remove ${labelOf(term)}`}
            onClick={() => onRemove(term)}
          >
            <span className="clipped">{labelOf(term)}</span>
          </button>
        ) : (
          <Badge key={term} tone="accent">
            {labelOf(term)}
          </Badge>
        ),
      )}
    </span>
  );
}
