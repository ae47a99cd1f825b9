import type { ReactNode } from 'react';
import type { JobView } from '../../api/jobs/schemas.js';
import { useAction } from '../app/requests.js';
import { useSession } from '../app/session.js';
import { fileSize } from '../ui/format.js';
import { Section, Table } from '../ui/layout.js';
import { ErrorNotice } from '../ui/notices.js';
import { saveFile } from '../ui/save-file.js';

/** A browser holds the whole file before it saves it. */
const LARGEST_DOWNLOAD = 2e9;

export function JobFiles({ job: { job_id, files } }: { job: JobView }): ReactNode {
  const { jobs } = useSession();
  const { run, busy, error } = useAction({ readOnly: true });
  return (
    <Section title="Files" aside={busy && <span role="status">Downloading…</span>}>
      <ErrorNotice error={error} />
      <Table
        rows={files}
        numeric={['Size']}
        columns={{
          Name: ({ name, bytes }) => (
            <button
              className="link"
              disabled={busy || bytes > LARGEST_DOWNLOAD}
              onClick={() => run(async () => saveFile(await jobs.file(job_id, name), name))}
            >
              {name}
            </button>
          ),
          Kind: ({ kind }) => kind,
          Sample: ({ sample }) => sample,
          Size: ({ bytes }) => fileSize(bytes),
          'SHA-256': ({ sha256 }) => <code className="muted">{sha256}</code>,
        }}
      />
      {files.some(({ bytes }) => bytes > LARGEST_DOWNLOAD) && (
        <p className="muted">
          For files over {fileSize(LARGEST_DOWNLOAD)}, run <code>varloom download {job_id}</code>.
        </p>
      )}
    </Section>
  );
}
