import type { ReactNode } from 'react';
import type { AuditPage } from '../../api/account/routes.js';
import { usePages } from '../app/requests.js';
import { capitalized, dateTime } from '../ui/format.js';
import { Pager, Table } from '../ui/layout.js';
import { Loaded } from '../ui/notices.js';

export function AuditTab(): ReactNode {
  const pages = usePages<AuditPage>('/api/audit');
  return (
    <div className="page narrow">
      <p className="muted">
        Who asked to read or change what, newest first. A request that was refused is listed too.
      </p>
      <Loaded className="section" from={pages}>
        {({ entries }) => (
          <Table
            rows={entries}
            columns={{
              When: ({ at }) => dateTime(at),
              Who: ({ holder, key_id }) => holder ?? key_id ?? <span className="muted">the operator</span>,
              Action: ({ action }) => capitalized(action.replace('.', ': ')),
              Subject: ({ subject }) => <code className="breakable">{subject}</code>,
            }}
          />
        )}
      </Loaded>
      <Pager pages={pages} />
    </div>
  );
}
