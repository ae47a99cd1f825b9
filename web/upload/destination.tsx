import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { CaseView } from '../../api/cases/schemas.js';
import type { AcceptedJob } from '../../api/jobs/schemas.js';
import { casePath } from '../../client/cases.js';
import { jobLink, useGo, usePlace } from '../app/location.js';
import { useApi } from '../app/requests.js';
import { Loaded } from '../ui/notices.js';

/** The case that the new job is for, where the URL names one. */
export function Destination(): ReactNode {
  const caseId = usePlace().query.case;
  const view = useApi<CaseView>(caseId ? casePath(caseId) : null);
  if (!caseId) return null;
  return (
    <Loaded from={view}>
      {({ name }) => (
        <p>
          The job is added to the case{' '}
          <Link className="strong" to={`${casePath(caseId)}/files`}>
            {name}
          </Link>
          .
        </p>
      )}
    </Loaded>
  );
}

/** Goes back to that case, or else on to the job. */
export function useFollowJob(): (accepted: AcceptedJob) => Promise<void> {
  const caseId = usePlace().query.case;
  const go = useGo();
  return ({ job_id }) => go(caseId ? `${casePath(caseId)}/files` : jobLink(job_id));
}
