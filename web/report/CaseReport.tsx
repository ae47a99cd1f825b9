import type { ReactNode } from 'react';
import type { Report } from '../../api/workbench/report-schema.js';
import { UncoveredRegions } from '../quality/UncoveredRegions.js';
import { dateTime } from '../ui/format.js';
import { Facts, Section, Table } from '../ui/layout.js';
import { Findings } from './Findings.js';

export function CaseReport({ report }: { report: Report }): ReactNode {
  const secondary = report.secondary_findings;
  return (
    <article className="report" aria-label="Case report">
      <h1>Case report: {report.sample_name}</h1>
      {report.reference?.synthetic && (
        <p className="notice caution strong">
          Synthetic data from the demo genome. Nothing in this report is real.
        </p>
      )}
      <Facts
        facts={{
          Samples: report.samples.join(', '),
          Proband: report.pedigree?.proband,
          'Sample type': report.sample_type,
          Phenotype: report.phenotype_terms
            .map((given) => report.hpo_terms.find(({ id }) => id === given)?.name ?? given)
            .join('; '),
          'Genes of the indication': report.indication_genes.join(', '),
          Assembly: report.assembly,
          Job: report.job_id,
          Made: dateTime(report.created_at),
          'Reviewed by': report.reviewers.join(', ') || <strong>Nobody: this report is a draft</strong>,
        }}
      />
      <Section title="Findings">
        <Findings findings={report.findings} />
      </Section>
      {secondary && (
        <Section title="Secondary findings" aside={secondary.gene_list}>
          <Findings findings={secondary.findings} />
        </Section>
      )}
      <Statements title="Methods" statements={report.methods} />
      <Statements title="Limitations" statements={report.limitations} />
      <Section title="Uncovered regions">
        {report.uncovered_regions ? (
          <UncoveredRegions samples={report.uncovered_regions} />
        ) : (
          <p>Unknown: this job has no reads to measure coverage by.</p>
        )}
      </Section>
      <Section title="Sources" aside={report.reference?.id}>
        {report.sources.length > 0 ? (
          <Table
            rows={report.sources}
            columns={{
              Data: ({ layer }) => layer,
              File: ({ name }) => name,
              Release: ({ release }) => release ?? 'not stated',
            }}
          />
        ) : (
          <p>The job used no reference data.</p>
        )}
      </Section>
      <footer>{report.disclaimer}</footer>
    </article>
  );
}

function Statements({ title, statements }: { title: string; statements: string[] }): ReactNode {
  if (statements.length === 0) return null;
  return (
    <Section title={title}>
      <ul className="bulleted">
        {statements.map((statement) => (
          <li key={statement}>{statement}</li>
        ))}
      </ul>
    </Section>
  );
}
