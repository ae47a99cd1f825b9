import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { KnownVerdicts } from '../../api/verdicts/routes.js';
import { classificationLink, usePlace } from '../app/location.js';
import { useAction, usePages } from '../app/requests.js';
import { useSession } from '../app/session.js';
import { Badge, ClassBadge, Unknown } from '../ui/badges.js';
import { ConfirmButton } from '../ui/ConfirmButton.js';
import { Pager, Table } from '../ui/layout.js';
import { QuerySelect, SearchBox } from '../ui/list-controls.js';
import { Empty, ErrorNotice, Loaded } from '../ui/notices.js';
import { saveFile } from '../ui/save-file.js';

export function VerdictsTab(): ReactNode {
  const { connection, account } = useSession();
  const { q, conflicting } = usePlace().query;
  const pages = usePages<KnownVerdicts>('/api/verdicts', { q, conflicting });
  const { run, error } = useAction({ readOnly: true });
  const save = async (): Promise<void> =>
    saveFile(await connection.fetch('/api/verdicts/export'), 'clinvar-submission.json');
  return (
    <div className="page">
      <div className="row">
        <SearchBox label="Search genes, variants and conditions" />
        <QuerySelect
          name="conflicting"
          aria-label="Agreement"
          blank="All verdicts"
          options={{ true: 'Only those that disagree' }}
        />
        <button className="push" onClick={() => run(save)}>
          Export for ClinVar
        </button>
      </div>
      <ErrorNotice error={error} />
      <div className="section">
        <Loaded from={pages}>
          {({ verdicts }) =>
            verdicts.length === 0 ? (
              <Empty title="No verdicts here">Signed classifications and imported ones are listed.</Empty>
            ) : (
              <Table
                rows={verdicts}
                columns={{
                  Variant: ({ id, imported, name, assembly }) => (
                    <>
                      {imported ? name : <Link to={classificationLink(id)}>{name}</Link>}{' '}
                      <span className="muted">{assembly}</span>
                    </>
                  ),
                  Class: (verdict) => (
                    <>
                      <ClassBadge name={verdict.classification} />{' '}
                      {verdict.conflicting && <Badge tone="danger">disagrees</Badge>}
                    </>
                  ),
                  Condition: ({ condition, comment }) => (
                    <>
                      {condition} <small>{comment}</small>
                    </>
                  ),
                  Date: ({ reviewed_at }) => reviewed_at?.slice(0, 10) ?? <Unknown />,
                  By: ({ imported, reviewer }) => (imported ? <Badge>imported</Badge> : reviewer),
                  '': ({ id, imported, name }) =>
                    imported &&
                    account.reviewer && (
                      <ConfirmButton
                        label="Remove"
                        question={`Remove the verdict on ${name}?`}
                        onConfirm={() => connection.json('DELETE', `/api/verdicts/${id}`)}
                      >
                        It is removed for everyone in this account.
                      </ConfirmButton>
                    ),
                }}
              />
            )
          }
        </Loaded>
      </div>
      <Pager pages={pages} />
    </div>
  );
}
