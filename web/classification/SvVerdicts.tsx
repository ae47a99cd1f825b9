import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { SvVerdictList } from '../../api/reviews/structural-schemas.js';
import { jobPath } from '../../client/jobs.js';
import { jobLink } from '../app/location.js';
import { useApi } from '../app/requests.js';
import { ClassBadge } from '../ui/badges.js';
import { dateTime } from '../ui/format.js';
import { Section, Table } from '../ui/layout.js';
import { Loaded } from '../ui/notices.js';
import { placeOf, titleOf } from '../variants/cells.js';
import { ReviewBadge } from './labels.js';

export function SvVerdicts({ jobId }: { jobId: string }): ReactNode {
  const resource = useApi<SvVerdictList>(`${jobPath(jobId)}/sv-verdicts`);
  const linkTo = (open?: number): string =>
    jobLink(jobId, 'variants', { min_sv_rank: 1, sort: '-sv_rank', open });
  return (
    <Section title="Signed structural variants">
      <Loaded from={resource}>
        {({ verdicts }) =>
          verdicts.length > 0 ? (
            <Table
              rows={verdicts}
              columns={{
                Variant: ({ variant }) => (
                  <Link className="strong" to={linkTo(variant.row_id)}>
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
