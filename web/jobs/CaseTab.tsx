import type { ReactNode } from 'react';
import type { JobView } from '../../api/jobs/schemas.js';
import type { CaseView } from '../../api/workbench/schemas.js';
import { jobPath } from '../../client/jobs.js';
import { useSession } from '../app/session.js';
import { IndicationGenes } from '../case/IndicationGenes.js';
import { TermPicker } from '../phenotype/TermPicker.js';
import { EditForm } from '../ui/EditForm.js';
import { Checkbox } from '../ui/forms.js';
import { Section } from '../ui/layout.js';
import { Warnings } from '../ui/notices.js';
import { PedigreeEditor } from './PedigreeEditor.js';

/** The patient behind a job that is analysed by itself. */
export function CaseTab({ job, details }: { job: JobView; details: CaseView }): ReactNode {
  const { connection } = useSession();
  return (
    <div className="page">
      <Warnings warnings={details.warnings} />
      <div className="columns">
        <Section title="Patient">
          <EditForm
            submit="Save the case"
            saved={details}
            onSave={(changes) => connection.json('PATCH', `${jobPath(job.job_id)}/case`, changes)}
          >
            {({ values, change }) => (
              <>
                <TermPicker
                  label="Phenotype"
                  hint="These features rank the candidates."
                  terms={values.phenotype_terms}
                  onChange={(phenotype_terms) => change({ phenotype_terms })}
                />
                <IndicationGenes
                  genes={values.indication_genes}
                  onChange={(indication_genes) => change({ indication_genes })}
                />
                <Checkbox
                  label="The patient has opted in to secondary findings"
                  checked={values.secondary_findings}
                  onChange={({ target }) => change({ secondary_findings: target.checked })}
                />
              </>
            )}
          </EditForm>
        </Section>
        <PedigreeEditor job={job} pedigree={details.pedigree} />
      </div>
    </div>
  );
}
