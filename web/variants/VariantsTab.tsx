import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { VariantPage } from '../../api/variants/schemas.js';
import { usePlace } from '../app/location.js';
import { usePages } from '../app/requests.js';
import { type Scope, tabLink } from '../app/scope.js';
import { useSession } from '../app/session.js';
import { plural } from '../ui/format.js';
import { Pager } from '../ui/layout.js';
import { Empty, Loaded, Warnings } from '../ui/notices.js';
import { ColumnChooser, isShown, useColumnChoice } from './ColumnChooser.js';
import { MOST_SAMPLE_COLUMNS } from './columns.js';
import { ActiveFilters } from './ActiveFilters.js';
import { Export } from './Export.js';
import { FilterPanel } from './FilterPanel.js';
import { useFilter } from './filters.js';
import { listColumns, NAME_FIELDS } from './list-columns.js';
import { VariantTable } from './VariantTable.js';
import { Workspace } from './Workspace.js';

export function VariantsTab({ scope }: { scope: Scope }): ReactNode {
  const filter = useFilter();
  const { sort } = usePlace().query;
  const subject = filter.sample ?? (filter.inheritance && scope.patient);
  const cohortGenotypes = filter.sample || filter.inheritance ? undefined : 'none';
  const genotypes = scope.samples.length > MOST_SAMPLE_COLUMNS ? cohortGenotypes : 'all';
  const pages = usePages<VariantPage>(`${scope.path}/variants`, { ...filter, sort, genotypes });
  const [choice, setChoice] = useColumnChoice();
  const offered = listColumns(scope, useSession().fields, subject);
  const shown = offered.filter((column) => isShown(choice, column));
  const exported = [...new Set([...NAME_FIELDS, ...shown.flatMap(({ fields }) => fields)])];
  const toolbar = (
    <>
      <strong role="status">{pages.data && plural(pages.data.total, 'variant')}</strong>
      <Pager pages={pages} />
      {genotypes === 'none' && <span className="muted">Choose a sample to see its calls.</span>}
      <Export scope={scope} genotypes={genotypes} columns={choice.exportAll ? undefined : exported} />
      <ColumnChooser columns={offered} choice={choice} onChange={setChoice} />
      <ActiveFilters />
    </>
  );
  return (
    <Workspace
      scope={scope}
      filters={<FilterPanel scope={scope} />}
      toolbar={toolbar}
      pageNumber={pages.pageNumber}
    >
      <Loaded from={pages}>
        {({ variants, warnings }) => (
          <>
            <Warnings warnings={warnings} />
            {variants.length > 0 ? (
              <VariantTable
                sortable
                scope={scope}
                rows={variants.map((variant) => ({ variant }))}
                columns={shown.flatMap((column) => column.columns(variants[0]))}
              />
            ) : (
              <Empty title="No variant matches">
                A variant that lacks a score or a call's value fails a filter on it.{' '}
                <Link to={tabLink(scope, 'variants')}>Show all variants</Link>
              </Empty>
            )}
          </>
        )}
      </Loaded>
    </Workspace>
  );
}
