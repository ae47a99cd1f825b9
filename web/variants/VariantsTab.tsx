import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { VariantPage } from '../../api/variants/schemas.js';
import { withQuery } from '../../client/connection.js';
import { usePlace } from '../app/location.js';
import { useAction, usePages } from '../app/requests.js';
import { type Scope, tabLink } from '../app/scope.js';
import { useSession } from '../app/session.js';
import { plural } from '../ui/format.js';
import { Pager } from '../ui/layout.js';
import { Empty, ErrorNotice, Loaded, Warnings } from '../ui/notices.js';
import { saveFile } from '../ui/save-file.js';
import {
  CONSEQUENCE_COLUMN,
  MOST_SAMPLE_COLUMNS,
  QUALITY_COLUMN,
  sampleColumns,
  SCORE_COLUMNS,
  SOURCE_COLUMNS,
} from './columns.js';
import { ActiveFilters } from './ActiveFilters.js';
import { FilterPanel } from './FilterPanel.js';
import { useFilter } from './filters.js';
import { VariantTable } from './VariantTable.js';
import { Workspace } from './Workspace.js';

const EXPORT_FORMATS = { vcf: 'VCF', tsv: 'TSV', csv: 'CSV', parquet: 'Parquet' };

export function VariantsTab({ scope }: { scope: Scope }): ReactNode {
  const filter = useFilter();
  const { sort } = usePlace().query;
  const subject = filter.sample ?? (filter.inheritance && scope.patient);
  const cohortGenotypes = filter.sample || filter.inheritance ? undefined : 'none';
  const genotypes = scope.samples.length > MOST_SAMPLE_COLUMNS ? cohortGenotypes : 'all';
  const pages = usePages<VariantPage>(`${scope.path}/variants`, { ...filter, sort, genotypes });
  const toolbar = (
    <>
      <strong role="status">{pages.data && plural(pages.data.total, 'variant')}</strong>
      <Pager pages={pages} />
      {genotypes === 'none' && <span className="muted">Choose a sample to see its calls.</span>}
      <Export scope={scope} />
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
                rows={variants.map((variant) => ({ variant }))}
                columns={[
                  CONSEQUENCE_COLUMN,
                  ...sampleColumns(variants[0], scope.patient, subject),
                  ...SOURCE_COLUMNS,
                  ...(scope.jobs.some((job) => job.enable_pathogenicity_scoring) ? SCORE_COLUMNS : []),
                  QUALITY_COLUMN,
                ]}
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

function Export({ scope }: { scope: Scope }): ReactNode {
  const { connection } = useSession();
  const { run, busy, error } = useAction({ readOnly: true });
  const { open, ...query } = usePlace().query;
  const download = async (format: string): Promise<void> => {
    const response = await connection.fetch(withQuery(`${scope.path}/variants/export`, { ...query, format }));
    await saveFile(response, `variants-${scope.owner.case_id ?? scope.owner.job_id}.${format}`);
  };
  return (
    <div className="push row" role="group" aria-label="Export">
      <ErrorNotice error={error} />
      <span className="muted">{busy ? 'Exporting…' : 'Export'}</span>
      {Object.entries(EXPORT_FORMATS).map(([format, name]) => (
        <button key={format} className="link" disabled={busy} onClick={() => run(() => download(format))}>
          {name}
        </button>
      ))}
    </div>
  );
}
