import type { ReactNode } from 'react';
import { Link, useParams } from 'react-router';
import type { CaseView } from '../../api/cases/schemas.js';
import type { JobView } from '../../api/jobs/schemas.js';
import { casePath } from '../../client/cases.js';
import { jobPath } from '../../client/jobs.js';
import { useGo } from '../app/location.js';
import { useAction, useApi, useApiEach } from '../app/requests.js';
import type { Scope } from '../app/scope.js';
import { useSession } from '../app/session.js';
import { isUnderWay } from '../jobs/status.js';
import { Badge, SyntheticBadge } from '../ui/badges.js';
import { ConfirmButton } from '../ui/ConfirmButton.js';
import { plural } from '../ui/format.js';
import { ErrorNotice, Loaded } from '../ui/notices.js';
import { TabbedPage } from '../ui/TabbedPage.js';
import { analysisTabs } from './analysis-tabs.js';
import { FilesTab } from './FilesTab.js';
import { IntakeTab } from './IntakeTab.js';
import { CaseStatus } from './status.js';
import { SummaryTab } from './SummaryTab.js';

const POLL_MS = { withJobsUnderWay: 1500, otherwise: 60_000 };

/** A report is issued on its own tab, so no button leads to `reported`. */
const NEXT_STATUSES: Record<CaseView['status'], Partial<Record<CaseView['status'], string>>> = {
  open: { in_review: 'Send for review', closed: 'Close the case' },
  in_review: { open: 'Reopen', closed: 'Close the case' },
  reported: { open: 'Reopen', closed: 'Close the case' },
  closed: { open: 'Reopen' },
};

function scopeOf(view: CaseView, jobs: JobView[]): Scope {
  const isSomatic = view.type === 'somatic';
  const links = view.jobs.flatMap(({ current, samples }) => (current ? samples : []));
  return {
    path: casePath(view.case_id),
    owner: { case_id: view.case_id },
    assembly: view.assembly!,
    jobs,
    samples: [...new Set(links.map(({ person, role }) => (role === 'normal' ? `${person}:normal` : person)))],
    patient: view.proband.id,
    hasPedigree: !isSomatic,
    isSomatic,
    phenotypeTerms: isSomatic
      ? [view.tumour_type ?? []].flat()
      : view.people.find(({ proband }) => proband)!.phenotype_terms,
  };
}

export function CasePage(): ReactNode {
  const view = useApi<CaseView>(casePath(useParams().id!), {
    pollMs: ({ jobs }) => (jobs.some(isUnderWay) ? POLL_MS.withJobsUnderWay : POLL_MS.otherwise),
  });
  return (
    <Loaded className="screen" from={view}>
      {(data) => <Case view={data} />}
    </Loaded>
  );
}

function Case({ view }: { view: CaseView }): ReactNode {
  const jobs = useApiEach<JobView>(
    view.jobs.filter(({ current }) => current).map(({ job_id }) => jobPath(job_id)),
  );
  const path = casePath(view.case_id);
  const tabs = {
    summary: <SummaryTab view={view} />,
    intake: <IntakeTab view={view} />,
    files: <FilesTab view={view} />,
    ...(jobs.data?.length && analysisTabs(scopeOf(view, jobs.data))),
  };
  return (
    <Loaded className="screen" from={jobs}>
      {(current) => (
        <TabbedPage name={view.name} path={path} tabs={tabs}>
          <CaseStatus status={view.status} />
          {view.assembly && <Badge>{view.assembly}</Badge>}
          <SyntheticBadge
            reference={current.find(({ reference }) => reference?.synthetic)?.reference ?? null}
          />
          {view.warnings.length > 0 && (
            <Link to={path}>
              <Badge tone="caution">{plural(view.warnings.length, 'warning')}</Badge>
            </Link>
          )}
          <CaseActions view={view} />
        </TabbedPage>
      )}
    </Loaded>
  );
}

function CaseActions({ view: { case_id, name, status } }: { view: CaseView }): ReactNode {
  const { cases, account } = useSession();
  const { run, busy, error } = useAction();
  const go = useGo();
  return (
    <div className="push row">
      <ErrorNotice error={error} />
      {Object.entries(NEXT_STATUSES[status]).map(([next, label]) => (
        <button
          key={next}
          disabled={busy}
          onClick={() => run(() => cases.update(case_id, { status: next as CaseView['status'] }))}
        >
          {label}
        </button>
      ))}
      {account.admin && (
        <ConfirmButton
          label="Erase"
          question="Erase this case?"
          onConfirm={() => cases.erase(case_id).then(() => go('/cases'))}
        >
          The people, verdicts and issued reports of <strong>{name}</strong> are removed for good, with every
          job that no other case holds.
        </ConfirmButton>
      )}
    </div>
  );
}
