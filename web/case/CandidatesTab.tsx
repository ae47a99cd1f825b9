import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { Candidates } from '../../api/cases/candidate-routes.js';
import { withQuery } from '../../client/connection.js';
import { useApi } from '../app/requests.js';
import { intakeLink, type Scope } from '../app/scope.js';
import { TermList } from '../phenotype/TermList.js';
import { Badge, ClassBadge, Unknown } from '../ui/badges.js';
import { count, decimal, plural } from '../ui/format.js';
import { Empty, Loaded, Warnings } from '../ui/notices.js';
import { type Column, CONSEQUENCE_COLUMN, sampleColumns } from '../variants/columns.js';
import { LABORATORY_COLUMN } from '../variants/laboratory-columns.js';
import { VariantTable } from '../variants/VariantTable.js';
import { Workspace } from '../variants/Workspace.js';

const RANKING_COLUMNS: Column<Candidates['candidates'][number]>[] = [
  { heading: 'Score', cell: ({ score, reasons }) => <span title={reasons.join(' ')}>{decimal(score)}</span> },
  {
    heading: 'Rules, unreviewed',
    cell: ({ classification, criteria_applied, carrier_only }) => (
      <>
        {classification ? <ClassBadge name={classification} /> : <Unknown>not classified</Unknown>}
        <small className="clipped">
          {carrier_only && <Badge>carrier only</Badge>} {criteria_applied.join(' ')}
        </small>
      </>
    ),
  },
  {
    heading: 'Phenotype fit',
    cell: ({ phenotype }) => {
      if (!phenotype) return <Unknown />;
      const matches = phenotype.matches.map(({ shared }) => shared.name).join(', ');
      return (
        <>
          <span className="clipped" title={phenotype.disease_id}>
            {phenotype.disease_name ?? phenotype.disease_id}
          </span>
          <small className="clipped" title={matches}>
            Gene {count(phenotype.gene_rank)} by phenotype. {matches}
          </small>
        </>
      );
    },
  },
];

export function CandidatesTab({ scope }: { scope: Scope }): ReactNode {
  const ranking = useApi<Candidates>(withQuery(`${scope.path}/candidates`, { limit: 200 }));
  const { data } = ranking;
  const toolbar = data && (
    <>
      <strong>{plural(data.candidates.length, 'candidate')}</strong>
      <span className="muted">
        of {count(data.total)} considered. The score orders them, and is no probability.
      </span>
      <span className="push row">
        <TermList terms={data.hpo_terms.map(({ id }) => id)} />
        <Link to={intakeLink(scope)}>
          {data.hpo_terms.length > 0 ? 'Edit' : 'Add HPO terms to rank by phenotype'}
        </Link>
      </span>
    </>
  );
  return (
    <Workspace scope={scope} toolbar={toolbar}>
      <Loaded from={ranking}>
        {({ candidates, warnings }) => (
          <>
            <Warnings warnings={warnings} />
            {candidates.length > 0 ? (
              <VariantTable
                scope={scope}
                rows={candidates}
                columns={[
                  ...RANKING_COLUMNS,
                  ...[
                    CONSEQUENCE_COLUMN,
                    ...sampleColumns(candidates[0].variant, scope.patient),
                    LABORATORY_COLUMN,
                  ].map((column) => ({
                    ...column,
                    secondary: true,
                  })),
                ]}
              />
            ) : (
              <Empty title="No candidate">
                Only rare variants that may change a protein or its splicing, or that ClinVar suspects, are
                ranked.
              </Empty>
            )}
          </>
        )}
      </Loaded>
    </Workspace>
  );
}
