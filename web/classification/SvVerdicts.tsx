import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { SvVerdictList } from '../../api/reviews/structural-schemas.js';
import { jobPath } from '../../client/jobs.js';
import { useApiEach } from '../app/requests.js';
import { rowKey, type Scope, tabLink } from '../app/scope.js';
import { ClassBadge } from '../ui/badges.js';
import { dateTime } from '../ui/format.js';
import { Section, Table } from '../ui/layout.js';
import { Loaded } from '../ui/notices.js';
import { placeOf, titleOf } from '../variants/cells.js';
import { ReviewBadge } from './labels.js';

export function SvVerdicts({ scope }: { scope: Scope }): ReactNode {
  const { case_id } = scope.owner;
  const resource = useApiEach<SvVerdictList>(
    scope.jobs.map(({ job_id }) => `${jobPath(job_id)}/sv-verdicts`),
  );
  const ownOf = (lists: SvVerdictList[]): SvVerdictList['verdicts'] =>
    lists
      .flatMap(({ verdicts }) => verdicts)
      .filter((verdict) => !case_id || (verdict.case_id ?? case_id) === case_id);
  const linkTo = (open?: string): string =>
    tabLink(scope, 'variants', { min_sv_rank: 1, sort: '-sv_rank', open });
  return (
    <Section title="Signed structural variants">
      <Loaded from={resource}>
        {(lists) =>
          ownOf(lists).length > 0 ? (
            <Table
              rows={ownOf(lists)}
              columns={{
                Variant: ({ variant, job_id }) => (
                  <Link
                    className="strong"
                    to={linkTo(rowKey({ row_id: variant.row_id, job_id: case_id && job_id }))}
                  >
                    {titleOf(variant)}
                  </Link>
                ),
                Place: ({ variant }) => placeOf(variant),
                Class: ({ classification }) => <ClassBadge name={classification} />,
                'Computed rank': ({ engine }) => engine?.rank,
                Review: ({ status }) => <ReviewBadge status={status} />,
                Signed: ({ reviewer, reviewed_at }) => `${reviewer}, ${dateTime(reviewed_at)}`,
              }}
            />
          ) : (
            <p className="muted">
              None yet. Open a <Link to={linkTo()}>structural variant</Link> to sign it.
            </p>
          )
        }
      </Loaded>
    </Section>
  );
}
