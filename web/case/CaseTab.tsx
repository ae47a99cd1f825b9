import { type ReactNode, useState } from 'react';
import type { JobView } from '../../api/jobs/schemas.js';
import type { CaseView } from '../../api/workbench/schemas.js';
import { jobPath } from '../../client/jobs.js';
import { useSession } from '../app/session.js';
import { Checkbox, Field, Form, genesOf, termsOf } from '../ui/forms.js';
import { Section } from '../ui/layout.js';
import { Warnings } from '../ui/notices.js';
import { HpoTerms } from './HpoTerms.js';
import { PedigreeEditor } from './PedigreeEditor.js';

interface CaseProps {
  job: JobView;
  details: CaseView;
}

export function CaseTab({ job, details }: CaseProps): ReactNode {
  return (
    <div className="page">
      <Warnings warnings={details.warnings} />
      <div className="columns">
        <Patient job={job} details={details} />
        <PedigreeEditor key={JSON.stringify(details.pedigree)} job={job} details={details} />
      </div>
    </div>
  );
}

function Patient({ job, details }: CaseProps): ReactNode {
  const { connection } = useSession();
  const [isSaved, setSaved] = useState(false);
  const save = async (values: FormData): Promise<void> => {
    const changes = {
      phenotype_terms: termsOf(values, 'phenotype_terms'),
      indication_genes: genesOf(values, 'indication_genes'),
      secondary_findings: values.has('secondary_findings'),
    };
    await connection.json('PATCH', `${jobPath(job.job_id)}/case`, changes);
    setSaved(true);
  };
  return (
    <Section title="Patient">
      <Form submit="Save the case" onSubmit={save} aside={isSaved && <span role="status">Saved</span>}>
        <div className="stack" onChange={() => setSaved(false)}>
          <Field
            label="Phenotype"
            hint="HPO ids, names or synonyms, one on a line. They rank the candidates."
          >
            <textarea name="phenotype_terms" rows={5} defaultValue={details.phenotype_terms.join('\n')} />
          </Field>
          <HpoTerms terms={details.hpo_terms} />
          <Field
            label="Genes that the test was ordered for"
            hint="A finding in one of them is never secondary."
          >
            <input name="indication_genes" defaultValue={details.indication_genes.join(', ')} />
          </Field>
          <Checkbox
            name="secondary_findings"
            label="The patient has opted in to secondary findings"
            defaultChecked={details.secondary_findings}
          />
        </div>
      </Form>
    </Section>
  );
}
