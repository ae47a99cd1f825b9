import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { CasePage, CaseSummary } from '../../api/cases/schemas.js';
import { casePath } from '../../client/cases.js';
import { usePlace } from '../app/location.js';
import { usePages } from '../app/requests.js';
import { count, dateTime } from '../ui/format.js';
import { PageTitle, Pager, Table } from '../ui/layout.js';
import { QuerySelect, SearchBox } from '../ui/list-controls.js';
import { Empty, Loaded } from '../ui/notices.js';
import { Alerts } from './Alerts.js';
import { useAssignees } from './assignees.js';
import { CaseStatus, STATUS_NAMES, TYPE_NAMES } from './status.js';

const POLL_MS = 15_000;

export function WorkList(): ReactNode {
  const { q, status, assignee } = usePlace().query;
  const pages = usePages<CasePage>('/cases', { q, status, assignee }, { pollMs: () => POLL_MS });
  const assignees = useAssignees(assignee, ...(pages.data?.cases.map((one) => one.assignee) ?? []));
  const nothing =
    q || status || assignee ? (
      <Empty title="No case matches">
        <Link to="/cases">Show all cases</Link>
      </Empty>
    ) : (
      <Empty title="No cases yet">
        <Link to="/new-case">Open a case</Link> for a patient or a family. To annotate a file without a case,{' '}
        <Link to="/upload">start a job</Link>.
      </Empty>
    );
  return (
    <div className="page">
      <PageTitle>Cases</PageTitle>
      <header className="row">
        <h1>Cases</h1>
        <SearchBox label="Search cases, patient IDs and samples" />
        <QuerySelect name="status" aria-label="Status" blank="Any status" options={STATUS_NAMES} />
        <QuerySelect name="assignee" aria-label="Assignee" blank="Any assignee" options={assignees} />
        <Link className="button primary" to="/new-case">
          New case
        </Link>
      </header>
      <Alerts />
      <div className="section">
        <Loaded from={pages}>
          {({ cases }) => (cases.length > 0 ? <CaseTable cases={cases} /> : nothing)}
        </Loaded>
      </div>
      <Pager pages={pages} />
    </div>
  );
}

function CaseTable({ cases }: { cases: CaseSummary[] }): ReactNode {
  return (
    <Table
      rows={cases}
      numeric={['Days open', 'Jobs']}
      columns={{
        Case: ({ case_id, name }) => (
          <Link className="strong breakable" to={casePath(case_id)}>
            {name}
          </Link>
        ),
        Status: ({ status }) => <CaseStatus status={status} />,
        Patient: ({ proband }) => proband.patient_id ?? proband.id,
        Type: ({ type, tumour_type }) => (
          <>
            {TYPE_NAMES[type]} <small>{tumour_type}</small>
          </>
        ),
        Assignee: ({ assignee }) => assignee ?? <span className="muted">nobody</span>,
        Opened: ({ created_at }) => dateTime(created_at),
        Jobs: ({ job_count }) => count(job_count),
        'Days open': ({ days_open }) => count(days_open),
      }}
    />
  );
}
