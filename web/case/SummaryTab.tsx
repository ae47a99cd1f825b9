import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { CaseView } from '../../api/cases/schemas.js';
import { casePath } from '../../client/cases.js';
import { PedigreeDrawing } from '../family/PedigreeDrawing.js';
import { isUnderWay } from '../jobs/status.js';
import { TermList } from '../phenotype/TermList.js';
import { Badge, type Tone, Unknown } from '../ui/badges.js';
import { count, dateTime, plural, shortList } from '../ui/format.js';
import { Facts, Section, Table } from '../ui/layout.js';
import { Warnings } from '../ui/notices.js';
import { Alerts } from './Alerts.js';

type Check = CaseView['checks'][number];

const MOST_GENES_NAMED = 30;

const CHECK_NAMES: Record<Check['check'], string> = {
  sex: 'Sex',
  parent_child: 'Parent and child',
  trio: 'Mendelian inheritance',
  distinct_people: 'Different people',
  same_person: 'The same person in each file',
  tumor_normal: 'Tumour and normal match',
  contamination: 'No contamination',
};

const VERDICTS: Record<Check['verdict'], [name: string, tone: Tone]> = {
  consistent: ['Passed', 'good'],
  inconsistent: ['Failed', 'danger'],
  too_few_sites: ['Too few sites to tell', 'neutral'],
};

function nextStep({ jobs, status }: CaseView): [tab: string, label: string] {
  if (status === 'reported') return ['report', 'Open the report'];
  if (jobs.some(({ current }) => current)) return ['candidates', 'See the candidates'];
  return ['files', jobs.some(isUnderWay) ? 'Follow the jobs' : 'Add a file'];
}

export function SummaryTab({ view }: { view: CaseView }): ReactNode {
  const [tab, label] = nextStep(view);
  const next = (
    <Link className="button primary" to={`${casePath(view.case_id)}/${tab}`}>
      {label}
    </Link>
  );
  return (
    <div className="page">
      <Warnings warnings={view.warnings} />
      <Alerts caseId={view.case_id} />
      <div className="columns">
        <Section title="Patient" aside={next}>
          <Patient view={view} />
        </Section>
        {view.people.length > 1 && (
          <Section title="Pedigree">
            <PedigreeDrawing people={view.people} />
          </Section>
        )}
      </div>
      <Section title="Checks of the data">
        {view.checks.length > 0 ? (
          <Checks checks={view.checks} />
        ) : (
          <p className="muted">Nothing has been checked. The checks need a file with genotypes.</p>
        )}
      </Section>
    </div>
  );
}

function Patient({ view }: { view: CaseView }): ReactNode {
  const { id, patient_id, sex, phenotype_terms, excluded_terms } = view.people.find(
    ({ proband }) => proband,
  )!;
  const consent = view.secondary_findings ? 'wanted' : 'declined';
  return (
    <Facts
      facts={{
        Name: id,
        'Patient ID': patient_id,
        Sex: sex ?? <Unknown />,
        'Tumour type': view.type === 'somatic' && (view.tumour_type ?? <Unknown />),
        Observed: phenotype_terms.length > 0 && <TermList terms={phenotype_terms} />,
        Excluded: excluded_terms.length > 0 && <TermList terms={excluded_terms} />,
        'Reason for the test': view.indication,
        'Genes ordered': shortList(view.indication_genes, MOST_GENES_NAMED),
        'Secondary findings': view.secondary_findings === null ? <Unknown>not asked yet</Unknown> : consent,
        Parentage: view.parentage_confirmed && 'confirmed',
        Assignee: view.assignee,
        Opened: `${dateTime(view.created_at)} (open for ${plural(view.days_open, 'day')})`,
      }}
    />
  );
}

function Checks({ checks }: Pick<CaseView, 'checks'>): ReactNode {
  return (
    <Table
      rows={checks}
      numeric={['Sites']}
      columns={{
        Check: ({ check }) => CHECK_NAMES[check],
        Result: ({ verdict }) => <Badge tone={VERDICTS[verdict][1]}>{VERDICTS[verdict][0]}</Badge>,
        People: ({ people }) => people.join(', '),
        Sites: ({ sites }) => count(sites),
      }}
    />
  );
}
