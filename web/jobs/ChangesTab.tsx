import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { Changes } from '../../api/workbench/schemas.js';
import type { Variant } from '../../client/variants.js';
import { jobLink } from '../app/location.js';
import { usePages } from '../app/requests.js';
import type { Scope } from '../app/scope.js';
import { Badge, ClassBadge, Unknown } from '../ui/badges.js';
import { plural } from '../ui/format.js';
import { Pager } from '../ui/layout.js';
import { Empty, Loaded } from '../ui/notices.js';
import { ClinvarCell, ConsequenceCell, GnomadCell, RankBadge } from '../variants/cells.js';
import type { Column } from '../variants/columns.js';
import { VariantTable } from '../variants/VariantTable.js';
import { Workspace } from '../variants/Workspace.js';

type Change = Changes['changes'][number];

const KINDS: Record<Change['kinds'][number], { name: string; show: (variant: Variant) => ReactNode }> = {
  clinvar: { name: 'ClinVar', show: (variant) => <ClinvarCell variant={variant} /> },
  sv_rank: { name: 'Rank', show: ({ sv }) => (sv ? <RankBadge rank={sv.rank} /> : <Unknown />) },
  consequence: {
    name: 'Consequence',
    show: (variant) => (
      <>
        {variant.gene} <ConsequenceCell variant={variant} />
      </>
    ),
  },
  frequency: { name: 'gnomAD', show: (variant) => <GnomadCell variant={variant} /> },
  annotated: { name: 'Annotated', show: ({ consequence }) => (consequence ? 'yes' : 'no') },
};

const COLUMNS: Column<Change>[] = [
  {
    heading: 'What changed',
    cell: ({ kinds, before, after }) =>
      kinds.map((kind) => (
        <div key={kind} className="change">
          <span className="muted">{KINDS[kind].name}</span>
          <div>{before ? KINDS[kind].show(before) : <Unknown>no such row</Unknown>}</div>→
          <div>{KINDS[kind].show(after)}</div>
        </div>
      )),
  },
  {
    heading: 'Your verdict',
    cell: ({ verdict: small, sv_verdict, contradicts_verdict }) => {
      const verdict = small ?? sv_verdict;
      return (
        verdict && (
          <>
            <ClassBadge name={verdict.classification} />
            <small>
              {verdict.reviewer} {contradicts_verdict && <Badge tone="danger">ClinVar now disagrees</Badge>}
            </small>
          </>
        )
      );
    },
  },
];

export function ChangesTab({ scope }: { scope: Scope }): ReactNode {
  const pages = usePages<Changes>(`${scope.path}/changes`);
  const toolbar = pages.data && (
    <>
      <strong>{plural(pages.data.total, 'change')}</strong>
      <span>
        since <Link to={jobLink(pages.data.earlier_job_id)}>the earlier job</Link>
      </span>
      <Pager pages={pages} />
    </>
  );
  return (
    <Workspace scope={scope} toolbar={toolbar} pageNumber={pages.pageNumber}>
      <Loaded from={pages}>
        {({ changes }) =>
          changes.length > 0 ? (
            <VariantTable
              scope={scope}
              rows={changes.map((change) => ({ ...change, variant: change.after }))}
              columns={COLUMNS}
            />
          ) : (
            <Empty title="Nothing has changed">
              No ClinVar class, consequence, rank or frequency band differs.
            </Empty>
          )
        }
      </Loaded>
    </Workspace>
  );
}
