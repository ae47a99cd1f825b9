import type { ReactNode } from 'react';
import type { ReportList, ReportVersion } from '../../api/reports/schemas.js';
import { casePath } from '../../client/cases.js';
import { reportFileName, Reports } from '../../client/reports.js';
import type { ReportFormat } from '../../common/report-file.js';
import { useAction, useApi } from '../app/requests.js';
import { useSession } from '../app/session.js';
import { Badge } from '../ui/badges.js';
import { dateTime } from '../ui/format.js';
import { Section, Table } from '../ui/layout.js';
import { ErrorNotice, Loaded } from '../ui/notices.js';
import { saveFile } from '../ui/save-file.js';

const FORMAT_NAMES: Record<ReportFormat, string> = {
  pdf: 'PDF',
  fhir: 'FHIR',
  phenopacket: 'Phenopacket',
  json: 'JSON',
};

export function Versions({ caseId }: { caseId: string }): ReactNode {
  const client = new Reports(useSession().connection);
  const { run, busy, error } = useAction({ readOnly: true });
  const downloads = (report: ReportVersion): ReactNode =>
    (Object.keys(FORMAT_NAMES) as ReportFormat[]).map((format) => (
      <button
        key={format}
        disabled={busy}
        aria-label={`${FORMAT_NAMES[format]} of version ${report.version}`}
        onClick={() =>
          run(async () =>
            saveFile(await client.file(report.report_id, format), reportFileName(report, format)),
          )
        }
      >
        {FORMAT_NAMES[format]}
      </button>
    ));
  return (
    <Loaded from={useApi<ReportList>(`${casePath(caseId)}/reports`)}>
      {({ reports }) =>
        reports.length > 0 && (
          <Section title="Issued reports" aside={<span className="muted">{reports[0].number}</span>}>
            <Table
              rows={reports.toReversed()}
              columns={{
                Version: ({ version, superseded_by }) => (
                  <>
                    {version} <Badge>{superseded_by ? 'Superseded' : 'Current'}</Badge>
                  </>
                ),
                Issued: ({ issued_by, issued_at }) => `${issued_by}, ${dateTime(issued_at)}`,
                Reason: ({ reason }) => reason,
                Download: (report) => <div className="row">{downloads(report)}</div>,
              }}
            />
            <ErrorNotice error={error} />
          </Section>
        )
      }
    </Loaded>
  );
}
