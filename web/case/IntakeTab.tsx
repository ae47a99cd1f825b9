import type { ReactNode } from 'react';
import type { CaseView } from '../../api/cases/schemas.js';
import { useSession } from '../app/session.js';
import { EditForm } from '../ui/EditForm.js';
import { Warnings } from '../ui/notices.js';
import { intakeOf, requestOf } from './intake.js';
import { IntakeFields } from './IntakeFields.js';

export function IntakeTab({ view }: { view: CaseView }): ReactNode {
  const { cases } = useSession();
  return (
    <div className="page narrow">
      <Warnings warnings={view.warnings} />
      <EditForm
        submit="Save the case"
        saved={intakeOf(view)}
        onSave={(changes) => cases.update(view.case_id, { ...requestOf(changes), revision: view.revision })}
      >
        {(editor) => <IntakeFields {...editor} />}
      </EditForm>
    </div>
  );
}
