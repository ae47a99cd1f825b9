import type { ReactNode } from 'react';
import { withQuery } from '../../client/connection.js';
import { usePlace } from '../app/location.js';
import { useAction } from '../app/requests.js';
import type { Scope } from '../app/scope.js';
import { useSession } from '../app/session.js';
import { ErrorNotice } from '../ui/notices.js';
import { saveFile } from '../ui/save-file.js';

const TABLES = { tsv: 'TSV', csv: 'CSV' };

interface Props {
  scope: Scope;
  genotypes?: string;
  /** The fields of a TSV or CSV file. Default: all. */
  columns?: string[];
}

export function Export({ scope: { path, owner }, genotypes, columns }: Props): ReactNode {
  const { connection } = useSession();
  const { run, busy, error } = useAction({ readOnly: true });
  const { open, ...query } = usePlace().query;
  const download = async (format: string): Promise<void> => {
    const asShown = format in TABLES && columns && { columns, genotypes };
    const response = await connection.fetch(
      withQuery(`${path}/variants/export`, { ...query, ...asShown, format }),
    );
    await saveFile(response, `variants-${owner.case_id ?? owner.job_id}.${format}`);
  };
  return (
    <div className="push row" role="group" aria-label="Export">
      <ErrorNotice error={error} />
      <span className="muted">{busy ? 'Exporting…' : 'Export'}</span>
      {Object.entries({ ...(owner.job_id && { vcf: 'VCF' }), ...TABLES, parquet: 'Parquet' }).map(
        ([format, name]) => (
          <button key={format} className="link" disabled={busy} onClick={() => run(() => download(format))}>
            {name}
          </button>
        ),
      )}
    </div>
  );
}
