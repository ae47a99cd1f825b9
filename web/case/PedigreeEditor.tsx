import { type ReactNode, useState } from 'react';
import type { JobView } from '../../api/jobs/schemas.js';
import type { CaseView } from '../../api/workbench/schemas.js';
import { jobPath } from '../../client/jobs.js';
import { useAction } from '../app/requests.js';
import { useSession } from '../app/session.js';
import { Badge } from '../ui/badges.js';
import { Field, Form, Select, textOf } from '../ui/forms.js';
import { Section, Table } from '../ui/layout.js';
import { ErrorNotice } from '../ui/notices.js';

type Member = NonNullable<CaseView['pedigree']>['members'][number];

/** A larger job is a cohort, whose families come as PED text. */
const MOST_ROWS = 16;

const stranger = (sample: string): Member => ({
  sample,
  father: null,
  mother: null,
  sex: null,
  affected: null,
});

function membersOf(values: FormData, rows: Member[]): Member[] {
  const members = rows.map(({ sample }, index): Member => {
    const [father, mother, sex, affected] = ['father', 'mother', 'sex', 'affected'].map(
      (field) => values.get(`${field}-${index}`) || null,
    ) as (string | null)[];
    return {
      sample,
      father,
      mother,
      sex: sex as Member['sex'],
      affected: affected === null ? null : affected === 'true',
    };
  });
  const named = new Set([
    values.get('proband'),
    ...members.flatMap(({ father, mother }) => [father, mother]),
  ]);
  return members.filter(
    ({ sample, ...facts }) => named.has(sample) || Object.values(facts).some((fact) => fact !== null),
  );
}

export function PedigreeEditor({
  job,
  details: { pedigree },
}: {
  job: JobView;
  details: CaseView;
}): ReactNode {
  const { connection } = useSession();
  const forgetting = useAction();
  const [ped, setPed] = useState('');
  const samples = job.samples.map(({ name }) => name);
  const rows =
    samples.length > MOST_ROWS
      ? (pedigree?.members ?? [])
      : samples.map(
          (sample) => pedigree?.members.find((member) => member.sample === sample) ?? stranger(sample),
        );
  const send = (method: string, body?: object): Promise<void> =>
    connection.json(method, `${jobPath(job.job_id)}/pedigree`, body);
  const save = async (values: FormData): Promise<void> => {
    await send(
      'PUT',
      ped.trim()
        ? { ped }
        : { members: membersOf(values, rows), proband: textOf(values, 'proband') || undefined },
    );
    setPed('');
  };

  if (samples.length === 0)
    return <Section title="Family">The file has no sample columns, so it has no family.</Section>;
  const forget = pedigree && (
    <button type="button" onClick={() => forgetting.run(() => send('DELETE'))}>
      Reset
    </button>
  );
  return (
    <Section
      title="Family"
      aside={pedigree ? <Badge tone="good">Pedigree in use</Badge> : <Badge>No pedigree</Badge>}
    >
      <ErrorNotice error={forgetting.error} />
      <Form submit="Save the pedigree" onSubmit={save} aside={forget}>
        {rows.length > 0 && !ped.trim() && <MemberTable rows={rows} proband={pedigree?.proband} />}
        <Field label="Or paste a PED file">
          <textarea
            rows={ped ? 8 : 2}
            spellCheck={false}
            value={ped}
            onChange={({ target }) => setPed(target.value)}
          />
        </Field>
      </Form>
    </Section>
  );
}

function MemberTable({ rows, proband }: { rows: Member[]; proband?: string }): ReactNode {
  const choice =
    (field: Exclude<keyof Member, 'sample'>, options?: string[] | Record<string, string>) =>
    (member: Member, index: number) => (
      <Select
        className="short"
        name={`${field}-${index}`}
        aria-label={`${member.sample}: ${field}`}
        blank={options ? 'unknown' : 'none'}
        options={options ?? rows.map(({ sample }) => sample).filter((sample) => sample !== member.sample)}
        defaultValue={String(member[field] ?? '')}
      />
    );
  return (
    <Table
      rows={rows}
      columns={{
        Sample: ({ sample }) => <strong>{sample}</strong>,
        Proband: ({ sample }) => (
          <input
            type="radio"
            name="proband"
            value={sample}
            aria-label={`${sample}: proband`}
            defaultChecked={sample === proband}
          />
        ),
        Father: choice('father'),
        Mother: choice('mother'),
        Sex: choice('sex', ['female', 'male']),
        Affected: choice('affected', { true: 'yes', false: 'no' }),
      }}
    />
  );
}
