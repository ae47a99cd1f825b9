import type { ReactNode } from 'react';
import type { ReportFinding, SmallFinding, SvFinding } from '../../api/workbench/report-schema.js';
import { variantTitle } from '../classification/labels.js';
import { ClassBadge } from '../ui/badges.js';
import { alleleName, consequenceName, count, dateTime, decimal, percent, words } from '../ui/format.js';
import { Facts, Table } from '../ui/layout.js';
import { describeFusions, RANK_METHODS, RankReasons } from '../variant/Structural.js';
import { svPlace, svTitle } from '../variants/cells.js';

const MOST_GENES_DESCRIBED = 5;
const MOST_GENES_PRINTED = 100;

export function Findings({ findings }: { findings: ReportFinding[] }): ReactNode {
  if (findings.length === 0) return <p>No signed finding.</p>;
  return findings.map((finding) =>
    finding.classification_type === 'sv' ? (
      <StructuralFinding key={finding.row_id} finding={finding} />
    ) : (
      <Finding key={finding.classification_id} finding={finding} />
    ),
  );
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

function doubtsOf({ filter, low_confidence }: ReportFinding): string {
  return [filter !== null && filter !== 'PASS' && `FILTER is ${filter}`, low_confidence && 'low confidence']
    .filter(Boolean)
    .join('; ');
}

function effectsOf({ sv }: SvFinding): string | null {
  if (sv.genes.length > MOST_GENES_DESCRIBED) return null;
  return sv.genes
    .map(
      ({ symbol, transcript, consequence, location }) =>
        `${symbol} (${transcript}): ${consequenceName(consequence)}, ${location}`,
    )
    .join('\n');
}

function genesOf({ genes, sv }: SvFinding): string {
  if (sv.gene_count === null) return 'unknown';
  const more = genes.length - MOST_GENES_PRINTED;
  return (
    genes.slice(0, MOST_GENES_PRINTED).join(', ') + (more > 0 ? ` and ${count(more)} more` : '') || 'none'
  );
}

function StructuralFinding({ finding }: { finding: SvFinding }): ReactNode {
  const { sv, engine } = finding;
  return (
    <div className="finding stack">
      <header className="row">
        <h3>{svTitle(sv)}</h3>
        <ClassBadge name={finding.classification} />
      </header>
      <Facts
        facts={{
          Variant: `${svPlace(finding.chrom, sv)} ${[sv.type, sv.subtype].filter(Boolean).join(':')}`,
          Dosage: [sv.dosage_change, sv.copy_number !== null && `copy number ${sv.copy_number}`]
            .filter(Boolean)
            .join(', '),
          Consequence: effectsOf(finding),
          Fusions: describeFusions(sv),
          'Genes affected': genesOf(finding),
          Calls: callsOf(finding),
          'Doubts about the call': doubtsOf(finding),
          'Reportable if': finding.reporting_condition,
          'Computed rank': engine && `${engine.rank} of 5 (${RANK_METHODS[engine.rank_method]}: ${decimal(engine.score)})`,
          "Reviewer's class": `${finding.class} of 5${finding.status === 'overridden' ? ', which overrides the rank' : ''}`,
          Reason: finding.reason,
          Signed: `${finding.reviewer}, ${dateTime(finding.reviewed_at)}`,
        }}
      />
      <p className="muted">How the rank was computed, before the review:</p>
      <RankReasons reasons={sv.reasons} />
    </div>
  );
}

function Finding({ finding }: { finding: SmallFinding }): ReactNode {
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
          'Doubts about the call': doubtsOf(finding),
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
