import { type ReactNode, useState } from 'react';
import { casePath } from '../../client/cases.js';
import { useGo } from '../app/location.js';
import { useAction } from '../app/requests.js';
import { useSession } from '../app/session.js';
import { EditForm } from '../ui/EditForm.js';
import { PageTitle } from '../ui/layout.js';
import { ErrorNotice } from '../ui/notices.js';
import { blankIntake, type Intake, requestOf } from './intake.js';
import { IntakeFields } from './IntakeFields.js';

async function readPhenopacket(file: File): Promise<Record<string, unknown>> {
  try {
    return JSON.parse(await file.text());
  } catch {
    throw new Error(`${file.name} is not JSON. Choose a GA4GH Phenopacket or Family in its JSON form.`);
  }
}

export function NewCasePage(): ReactNode {
  const { cases, account } = useSession();
  const go = useGo();
  const importing = useAction();
  const [blank] = useState(() => blankIntake(account.holder));
  const open = async (changes: Partial<Intake>): Promise<void> => {
    const request = requestOf({ ...blank, ...changes });
    const { case_id } = await cases.create(request);
    await go(`${casePath(case_id)}/${request.ped ? 'intake' : 'files'}`);
  };
  const openPhenopacket = async (file: File): Promise<void> => {
    const { case_id } = await cases.create({
      phenopacket: await readPhenopacket(file),
      assignee: account.holder,
    });
    await go(`${casePath(case_id)}/intake`);
  };
  return (
    <div className="page narrow">
      <PageTitle>New case</PageTitle>
      <header className="row">
        <h1>New case</h1>
        <label className="push button">
          Import a Phenopacket
          <input
            className="visually-hidden"
            type="file"
            disabled={importing.busy}
            onChange={({ target }) => {
              const [file] = target.files!;
              if (file) importing.run(() => openPhenopacket(file));
              target.value = '';
            }}
          />
        </label>
      </header>
      <ErrorNotice error={importing.error} />
      <EditForm submit="Open the case" saved={blank} onSave={open}>
        {(editor) => <IntakeFields {...editor} />}
      </EditForm>
    </div>
  );
}
