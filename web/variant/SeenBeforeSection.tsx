import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { SeenBefore } from '../../api/workbench/schemas.js';
import { jobLink } from '../app/location.js';
import { usePages } from '../app/requests.js';
import { Verdicts } from '../classification/Verdicts.js';
import { ClassBadge } from '../ui/badges.js';
import { dateTime, plural } from '../ui/format.js';
import { Pager, Section, Table } from '../ui/layout.js';
import { Loaded, Warnings } from '../ui/notices.js';
import { Zygosity } from '../variants/cells.js';

export function SeenBeforeSection({ variantPath }: { variantPath: string }): ReactNode {
  const pages = usePages<SeenBefore>(`${variantPath}/seen-before`);
  return (
    <Section title="Seen before" aside={<Pager pages={pages} />}>
      <Loaded from={pages}>
        {({ carriers, verdicts, sv_verdicts, jobs_searched, next_cursor, warnings }) => (
          <>
            <Warnings warnings={warnings} />
            <p className="muted">
              {jobs_searched === 0
                ? 'No other job was searched.'
                : `${plural(carriers.length, 'carrier')} in the ${plural(jobs_searched, 'other job')} searched.`}
              {next_cursor && ' Older jobs are on the next page.'}
            </p>
            {carriers.length > 0 && (
              <Table
                rows={carriers}
                columns={{
                  Job: ({ job_id, row_id, sample_name }) => (
                    <Link to={jobLink(job_id, 'variants', { open: row_id })}>{sample_name}</Link>
                  ),
                  Sample: ({ sample }) => sample,
                  Call: ({ genotype }) => genotype && <Zygosity genotype={genotype} />,
                }}
              />
            )}
            <Verdicts verdicts={verdicts} />
            {sv_verdicts.map(({ job_id, row_id, classification, reviewer, reviewed_at, reason }) => (
              <p key={`${job_id}/${row_id}`}>
                <ClassBadge name={classification} /> {reviewer},{' '}
                <Link to={jobLink(job_id, 'variants', { open: row_id })}>{dateTime(reviewed_at)}</Link>
                {reason && <small>{reason}</small>}
              </p>
            ))}
          </>
        )}
      </Loaded>
    </Section>
  );
}
