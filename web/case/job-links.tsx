import { type ReactNode, useState } from 'react';
import type { CaseView } from '../../api/cases/schemas.js';
import type { JobPage, JobView } from '../../api/jobs/schemas.js';
import { withQuery } from '../../client/connection.js';
import type { SampleRole } from '../../storage/cases/case.js';
import { useApi } from '../app/requests.js';
import { useSession } from '../app/session.js';
import { count, dateTime, shortList } from '../ui/format.js';
import { Field, Form, Select, textOf } from '../ui/forms.js';
import { Dialog, Table } from '../ui/layout.js';
import { Loaded } from '../ui/notices.js';

const JOBS_OFFERED = 8;
const SAMPLES_NAMED = 4;
const ROLES: Record<SampleRole, string> = { tumor: 'tumour', normal: 'normal' };

interface Props {
  view: CaseView;
  onClose: () => void;
}

export function JobChooser({
  view,
  onChoose,
  onClose,
}: Props & { onChoose: (job: JobView) => void }): ReactNode {
  const [q, setQ] = useState('');
  const found = useApi<JobPage>(withQuery('/jobs', { q, status: 'completed', limit: JOBS_OFFERED }));
  const obstacle = ({ job_id, assembly }: JobView): string | null => {
    if (view.jobs.some((linked) => linked.job_id === job_id)) return 'Already in the case';
    return view.assembly && assembly !== view.assembly ? `On ${assembly}` : null;
  };
  return (
    <Dialog title="Link an existing job" onClose={onClose}>
      <div className="stack">
        <Field label="Job or sample name">
          <input type="search" maxLength={200} value={q} onChange={({ target }) => setQ(target.value)} />
        </Field>
        <Loaded from={found}>
          {({ jobs, total }) => (
            <>
              {jobs.map((job) => (
                <p key={job.job_id}>
                  <button
                    className="link breakable"
                    disabled={obstacle(job) !== null}
                    onClick={() => onChoose(job)}
                  >
                    {job.sample_name}
                  </button>
                  <small>
                    {[
                      obstacle(job),
                      shortList(
                        job.samples.map(({ name }) => name),
                        SAMPLES_NAMED,
                      ),
                      dateTime(job.created_at),
                    ]
                      .filter(Boolean)
                      .join(' · ')}
                  </small>
                </p>
              ))}
              {total === 0 && <p className="muted">No completed job matches.</p>}
              {total > jobs.length && <p className="muted">These are the newest of {count(total)} jobs.</p>}
            </>
          )}
        </Loaded>
      </div>
    </Dialog>
  );
}

/** Only a name that agrees is filled in. Who is who is never guessed. */
export function SampleLinksDialog({ view, job, onClose }: Props & { job: JobView }): ReactNode {
  const { cases } = useSession();
  const linked = view.jobs.find(({ job_id }) => job_id === job.job_id)?.samples;
  const samples: Pick<JobView['samples'][number], 'name' | 'role'>[] =
    job.samples.length > 0 ? job.samples : [{ name: job.sample_name, role: null }];
  const rows = samples.map(({ name, role }) => {
    const link = linked?.find(({ sample }) => (sample ?? job.sample_name) === name);
    const namesake = view.people.find(({ id, patient_id, sample_names }) =>
      [id, patient_id, ...sample_names].includes(name),
    );
    return { name, person: linked ? link?.person : namesake?.id, role: link?.role ?? role };
  });
  const save = async (values: FormData): Promise<void> => {
    const links = rows.map(({ name }, index) => {
      const role = (textOf(values, `role-${index}`) || null) as SampleRole | null;
      return [name, { person: textOf(values, `person-${index}`), role }] as const;
    });
    await cases.linkJob(view.case_id, {
      job_id: job.job_id,
      samples: Object.fromEntries(links.filter(([, { person }]) => person)),
    });
    onClose();
  };
  return (
    <Dialog title={`Whose samples are in ${job.sample_name}?`} onClose={onClose}>
      <Form submit="Link" onSubmit={save}>
        <Table<(typeof rows)[number]>
          rows={rows}
          columns={{
            Sample: ({ name }) => <strong className="breakable">{name}</strong>,
            Person: ({ name, person }, index) => (
              <Select
                name={`person-${index}`}
                aria-label={`${name}: person`}
                blank="Not in this case"
                options={view.people.map(({ id }) => id)}
                defaultValue={person}
              />
            ),
            ...(view.type === 'somatic' && {
              Role: ({ name, role }: (typeof rows)[number], index: number) => (
                <Select
                  name={`role-${index}`}
                  aria-label={`${name}: role`}
                  options={ROLES}
                  defaultValue={role ?? undefined}
                />
              ),
            }),
          }}
        />
      </Form>
    </Dialog>
  );
}
