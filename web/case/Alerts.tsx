import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { AlertPage } from '../../api/cases/alert-routes.js';
import { casePath } from '../../client/cases.js';
import { useAction, usePages } from '../app/requests.js';
import { useSession } from '../app/session.js';
import { Badge, type Tone } from '../ui/badges.js';
import { dateTime } from '../ui/format.js';
import { Pager, Section, Table } from '../ui/layout.js';
import { ErrorNotice } from '../ui/notices.js';

const POLL_MS = 15_000;

const KINDS: Record<AlertPage['alerts'][number]['kind'], [name: string, tone: Tone, tab: string]> = {
  evidence_changed: ['Evidence changed', 'danger', 'report'],
  new_candidate: ['New candidate', 'accent', 'candidates'],
  reanalysis_failed: ['Not reanalysed', 'caution', 'files'],
};

/** What reanalyses found, in one case or in all. It takes no room while there is nothing. */
export function Alerts({ caseId }: { caseId?: string }): ReactNode {
  const { connection, account } = useSession();
  const pages = usePages<AlertPage>('/api/alerts', { case_id: caseId, limit: 10 }, { pollMs: () => POLL_MS });
  const { run, busy, error } = useAction();
  if (!pages.data?.alerts.length && pages.pageNumber === 1) return <ErrorNotice error={pages.error} />;
  return (
    <Section title="Needs attention" aside={<Pager pages={pages} />}>
      <Table
        rows={pages.data?.alerts ?? []}
        columns={{
          Case: ({ case_id, case_name, kind }) => (
            <Link to={`${casePath(case_id)}/${KINDS[kind][2]}`}>{case_name}</Link>
          ),
          What: ({ kind, variant, message }) => (
            <>
              <Badge tone={KINDS[kind][1]}>{KINDS[kind][0]}</Badge> <strong>{variant}</strong>
              <small>{message}</small>
            </>
          ),
          Found: ({ created_at }) => dateTime(created_at),
          '': ({ alert_id }) => (
            <button
              disabled={busy || !account.reviewer}
              onClick={() => run(() => connection.json('POST', `/api/alerts/${alert_id}/dismiss`))}
            >
              Dismiss
            </button>
          ),
        }}
      />
      <ErrorNotice error={error} />
    </Section>
  );
}
