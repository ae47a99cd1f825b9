import type { ReactNode } from 'react';
import type { SvVerdictList } from '../../api/workbench/sv-review-schemas.js';
import { jobPath } from '../../client/jobs.js';
import { jobLink } from '../app/location.js';
import { useResource } from '../app/requests.js';
import { ClassBadge } from '../ui/badges.js';
import { dateTime } from '../ui/format.js';
import { Section, Table } from '../ui/layout.js';
import { Loaded } from '../ui/notices.js';
import { placeOf, titleOf } from '../variants/cells.js';
import { ReviewBadge } from './labels.js';

export function SvVerdicts({ jobId }: { jobId: string }): ReactNode {
  const resource = useResource<SvVerdictList>(`${jobPath(jobId)}/sv-verdicts`);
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
                  <a className="strong" href={linkTo(variant.row_id)}>
                    {titleOf(variant)}
                  </a>
                ),
                Place: ({ variant }) => placeOf(variant),
                Class: ({ classification }) => <ClassBadge name={classification} />,
                'Computed rank': ({ engine }) => engine.rank,
                Review: ({ status }) => <ReviewBadge status={status} />,
                Signed: ({ reviewer, reviewed_at }) => `${reviewer}, ${dateTime(reviewed_at)}`,
              }}
            />
          ) : (
            <p className="muted">
              None yet. Open a <a href={linkTo()}>structural variant</a> to sign it.
            </p>
          )
        }
      </Loaded>
    </Section>
  );
}
