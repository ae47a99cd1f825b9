import type { ReactNode } from 'react';
import type { ReportFinding } from '../../api/workbench/report-schema.js';
import { variantTitle } from '../classification/labels.js';
import { ClassBadge } from '../ui/badges.js';
import { alleleName, consequenceName, dateTime, percent, words } from '../ui/format.js';
import { Facts, Table } from '../ui/layout.js';

export function Findings({ findings }: { findings: ReportFinding[] }): ReactNode {
  if (findings.length === 0) return <p>No signed finding.</p>;
  return findings.map((finding) => <Finding key={finding.classification_id} finding={finding} />);
}

function callsOf({ genotypes }: ReportFinding): ReactNode {
  if (genotypes === null) return <strong>The job's file does not have this variant.</strong>;
  return Object.entries(genotypes)
    .map(
      ([sample, { zygosity, allele_fraction }]) =>
        `${sample}: ${words(zygosity)}${allele_fraction ? ` (${percent(allele_fraction, 0)} of reads)` : ''}`,
    )
    .join('; ');
}

function Finding({ finding }: { finding: ReportFinding }): ReactNode {
  const { condition, criteria } = finding;
  return (
    <div className="finding stack">
      <header className="row">
        <h3>{variantTitle(finding)}</h3>
        <ClassBadge name={finding.classification} />
      </header>
      <Facts
        facts={{
          Variant: [finding.hgvsc, alleleName(finding)].filter(Boolean).join('; '),
          Consequence: finding.consequence.map(consequenceName).join(', '),
          Calls: callsOf(finding),
          Condition:
            condition && [condition.name, condition.id, condition.inheritance].filter(Boolean).join(', '),
          'Reportable if': finding.reporting_condition,
          Model: finding.model,
          Comment: finding.comment,
          Signed: `${finding.reviewer}, ${dateTime(finding.reviewed_at)}`,
        }}
      />
      <p>{finding.evidence_summary}</p>
      {criteria.length > 0 && (
        <Table
          rows={criteria}
          columns={{
            Criterion: ({ code }) => <strong>{code}</strong>,
            Strength: ({ strength }) => strength && words(strength),
            By: ({ source }) => source,
            Reason: ({ reason }) => reason,
          }}
        />
      )}
    </div>
  );
}
