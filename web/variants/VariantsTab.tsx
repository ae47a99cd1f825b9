import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { JobView } from '../../api/jobs/schemas.js';
import type { VariantPage } from '../../api/variants/schemas.js';
import { withQuery } from '../../client/connection.js';
import { jobPath } from '../../client/jobs.js';
import { jobLink, usePlace } from '../app/location.js';
import { useAction, usePages } from '../app/requests.js';
import { useSession } from '../app/session.js';
import { patientOf, usePedigree } from '../case/patient.js';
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

export function VariantsTab({ job }: { job: JobView }): ReactNode {
  const filter = useFilter();
  const { sort } = usePlace().query;
  const pedigree = usePedigree(job);
  const subject = filter.sample ?? (filter.inheritance && pedigree?.proband);
  const cohortGenotypes = filter.sample || filter.inheritance ? undefined : 'none';
  const genotypes = job.samples.length > MOST_SAMPLE_COLUMNS ? cohortGenotypes : 'all';
  const pages = usePages<VariantPage>(`${jobPath(job.job_id)}/variants`, { ...filter, sort, genotypes });
  const toolbar = (
    <>
      <strong role="status">{pages.data && plural(pages.data.total, 'variant')}</strong>
      <Pager pages={pages} />
      {genotypes === 'none' && <span className="muted">Choose a sample to see its calls.</span>}
      <Export jobId={job.job_id} />
      <ActiveFilters />
    </>
  );
  return (
    <Workspace
      job={job}
      filters={<FilterPanel job={job} pedigree={pedigree} />}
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
                  ...sampleColumns(variants[0], patientOf(job, pedigree), subject),
                  ...SOURCE_COLUMNS,
                  ...(job.enable_pathogenicity_scoring ? SCORE_COLUMNS : []),
                  QUALITY_COLUMN,
                ]}
              />
            ) : (
              <Empty title="No variant matches">
                A variant that lacks a score or a call's value fails a filter on it.{' '}
                <Link to={jobLink(job.job_id, 'variants')}>Show all variants</Link>
              </Empty>
            )}
          </>
        )}
      </Loaded>
    </Workspace>
  );
}

function Export({ jobId }: { jobId: string }): ReactNode {
  const { connection } = useSession();
  const { run, busy, error } = useAction({ readOnly: true });
  const { open, ...query } = usePlace().query;
  const download = async (format: string): Promise<void> => {
    const response = await connection.fetch(
      withQuery(`${jobPath(jobId)}/variants/export`, { ...query, format }),
    );
    await saveFile(response, `variants-${jobId}.${format}`);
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
