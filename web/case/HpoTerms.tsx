import type { ReactNode } from 'react';
import type { CaseView } from '../../api/workbench/schemas.js';
import { Badge } from '../ui/badges.js';

export function HpoTerms({ terms }: { terms: CaseView['hpo_terms'] }): ReactNode {
  if (terms.length === 0) return null;
  return (
    <span className="row">
      {terms.map(({ id, name }) => (
        <Badge key={id} tone="accent">
          {name} · {id}
        </Badge>
      ))}
    </span>
  );
}
