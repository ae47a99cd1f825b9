import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { JobView } from '../../api/jobs/schemas.js';
import { withQuery } from '../../client/connection.js';
import { ProblemNotice } from '../ui/notices.js';

export function JobFailure({ job: { error, kind }, caseId }: { job: JobView; caseId?: string }): ReactNode {
  if (!error) return null;
  const assembly = error.likely_assembly as string | undefined;
  const form = { assembly, case: caseId, input: kind === 'calling' ? 'reads' : undefined };
  return (
    <ProblemNotice problem={error}>
      {error.status < 500 && (
        <Link className="button" to={withQuery('/upload', form)}>
          {assembly ? `Send it again as ${assembly}` : 'Send a corrected file'}
        </Link>
      )}
    </ProblemNotice>
  );
}
