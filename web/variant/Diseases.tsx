import type { ReactNode } from 'react';
import type { GeneDiseases } from '../../api/knowledge/gene-route.js';
import { withQuery } from '../../client/connection.js';
import type { Assembly } from '../../common/assembly.js';
import { isDoubted } from '../../common/gene-validity.js';
import { useApi } from '../app/requests.js';
import { Badge, Unknown } from '../ui/badges.js';
import { plural } from '../ui/format.js';
import { Section } from '../ui/layout.js';
import { Loaded } from '../ui/notices.js';

type Disease = GeneDiseases['diseases'][number];

const FIRST_SHOWN = 4;

function DiseaseLine({ ids, name, inheritance, validity }: Disease): ReactNode {
  return (
    <p>
      {name ?? ids[0]}{' '}
      {validity.map((verdict) => (
        <Badge key={verdict} tone={isDoubted(verdict) ? 'caution' : 'accent'}>
          ClinGen: {verdict}
        </Badge>
      ))}
      <small>
        {[inheritance.join(' or ') || 'inheritance not stated', name && ids[0]].filter(Boolean).join(' · ')}
      </small>
    </p>
  );
}

export function Diseases({ gene, assembly }: { gene: string; assembly: Assembly }): ReactNode {
  const known = useApi<GeneDiseases>(
    withQuery(`/api/genes/${encodeURIComponent(gene)}/diseases`, { assembly }),
  );
  return (
    <Section title={`Diseases of ${gene}`}>
      <Loaded className="stack tight" from={known}>
        {({ diseases, sources }) => {
          if (sources.length === 0) return <Unknown>not installed</Unknown>;
          if (diseases.length === 0) return <span className="muted">The installed sources list none.</span>;
          const lines = diseases.map((disease, index) => <DiseaseLine key={index} {...disease} />);
          return (
            <>
              {lines.slice(0, FIRST_SHOWN)}
              {lines.length > FIRST_SHOWN && (
                <details>
                  <summary>{plural(lines.length - FIRST_SHOWN, 'more disease')}</summary>
                  {lines.slice(FIRST_SHOWN)}
                </details>
              )}
            </>
          );
        }}
      </Loaded>
    </Section>
  );
}
