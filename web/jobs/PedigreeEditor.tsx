import { type ReactNode, useState } from 'react';
import type { JobView } from '../../api/jobs/schemas.js';
import type { CaseView } from '../../api/workbench/schemas.js';
import { jobPath } from '../../client/jobs.js';
import { useSession } from '../app/session.js';
import { FamilyTable } from '../family/FamilyTable.js';
import { PedField } from '../family/PedField.js';
import type { Relative } from '../family/pedigree-layout.js';
import { PedigreeDrawing } from '../family/PedigreeDrawing.js';
import { Badge } from '../ui/badges.js';
import { ConfirmButton } from '../ui/ConfirmButton.js';
import { EditForm } from '../ui/EditForm.js';
import { Section } from '../ui/layout.js';
import { Warnings } from '../ui/notices.js';

/** A larger job is a cohort, whose families come as PED text. */
const MOST_ROWS = 16;

const STRANGER = { father: null, mother: null, sex: null, affected: null };

function rowsOf(job: JobView, pedigree: CaseView['pedigree']): Relative[] {
  const members = new Map(pedigree?.members.map(({ sample, ...facts }) => [sample, facts]));
  const ids = job.samples.length > MOST_ROWS ? [...members.keys()] : job.samples.map(({ name }) => name);
  return ids.map((id) => ({ id, proband: id === pedigree?.proband, ...(members.get(id) ?? STRANGER) }));
}

/** A sample of which nothing is said is no member of the family. */
function familyOf(rows: Relative[]): Relative[] {
  const parents = rows.flatMap(({ father, mother }) => [father, mother]);
  return rows.filter(
    ({ id, proband, ...facts }) =>
      proband || parents.includes(id) || Object.values(facts).some((fact) => fact !== null),
  );
}

export function PedigreeEditor({
  job,
  pedigree,
}: {
  job: JobView;
  pedigree: CaseView['pedigree'];
}): ReactNode {
  const { connection } = useSession();
  const [warnings, setWarnings] = useState<CaseView['warnings']>([]);
  const path = `${jobPath(job.job_id)}/pedigree`;
  const saved = { rows: rowsOf(job, pedigree), ped: '' };
  const save = async ({ rows = saved.rows, ped }: Partial<typeof saved>): Promise<void> => {
    const members = familyOf(rows).map(({ id, proband, ...facts }) => ({ sample: id, ...facts }));
    const request = ped?.trim() ? { ped } : { members, proband: rows.find(({ proband }) => proband)?.id };
    const answer = await connection.json<CaseView>('PUT', path, request);
    setWarnings(answer.warnings.filter(({ code }) => code === 'people_not_in_job'));
  };

  if (job.samples.length === 0)
    return <Section title="Family">The file has no sample columns, so it has no family.</Section>;
  const state = pedigree ? (
    <>
      <Badge tone="good">Pedigree in use</Badge>
      <ConfirmButton
        label="Reset"
        question="Forget this pedigree?"
        onConfirm={() => connection.json('DELETE', path)}
      >
        The relationships that were entered here are removed.
      </ConfirmButton>
    </>
  ) : (
    <Badge>No pedigree</Badge>
  );
  return (
    <Section title="Family" aside={state}>
      <Warnings warnings={warnings} />
      <EditForm submit="Save the pedigree" saved={saved} onSave={save}>
        {({ values: { rows, ped }, change }) => (
          <>
            {familyOf(rows).length > 0 && <PedigreeDrawing people={familyOf(rows)} />}
            {rows.length > 0 && (
              <FamilyTable
                people={rows}
                onChange={(changed) => change({ rows: changed })}
                before={{ Sample: ({ id }) => <strong>{id}</strong> }}
              />
            )}
            <PedField text={ped} onChange={(text) => change({ ped: text })} />
          </>
        )}
      </EditForm>
    </Section>
  );
}
