import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { EvidenceItem, GradedFinding } from '../../genomics/classification/result.js';
import { Unknown } from '../ui/badges.js';
import { Badge } from '../ui/badges.js';
import { capitalized, plural } from '../ui/format.js';
import { Checkbox } from '../ui/forms.js';
import { Section, Table } from '../ui/layout.js';

const MOST_UNFOLDED = 4;

function Source({ item: { source, url } }: { item: EvidenceItem }): ReactNode {
  if (!url?.startsWith('https://')) return source;
  return (
    <Link to={url} target="_blank" rel="noreferrer">
      {source}
    </Link>
  );
}

/** The evidence that one criterion cites. */
export function Citation({ items, open }: { items: EvidenceItem[]; open: boolean }): ReactNode {
  if (items.length === 0) return null;
  return (
    <details className="citation" open={open && items.length <= MOST_UNFOLDED}>
      <summary>{plural(items.length, 'source')}</summary>
      {items.map((item) => (
        <small key={item.id}>
          <strong>
            <Source item={item} />
          </strong>{' '}
          {item.summary}
        </small>
      ))}
    </details>
  );
}

export function Evidence({ items }: { items: EvidenceItem[] }): ReactNode {
  return (
    <Section title="All evidence">
      <Table
        rows={items}
        columns={{
          Source: (item) => <Source item={item} />,
          Release: ({ release }) => release ?? <Unknown>not stated</Unknown>,
          Finding: ({ summary }) => summary,
        }}
      />
    </Section>
  );
}

interface TumourTypeProps {
  findings: GradedFinding[];
  cited: string[];
  onChange: (cited: string[]) => void;
}

/** A reviewer names the patient's tumour type by citing one finding in each disease that is the same. */
export function TumourTypeChoice({ findings, cited, onChange }: TumourTypeProps): ReactNode {
  const findingOfDisease = new Map(findings.map(({ disease, evidence_id }) => [disease, evidence_id]));
  return (
    <fieldset className="row spacious">
      <legend>Which of the studied diseases is the patient's?</legend>
      {[...findingOfDisease].map(([disease, id]) => (
        <Checkbox
          key={id}
          label={disease}
          checked={cited.includes(id)}
          onChange={({ target }) =>
            onChange(target.checked ? [...cited, id] : cited.filter((other) => other !== id))
          }
        />
      ))}
    </fieldset>
  );
}

export function AmpFindings({ findings }: { findings: GradedFinding[] }): ReactNode {
  if (findings.length === 0) return null;
  return (
    <Section title="Treatment, diagnosis and prognosis">
      <Table
        rows={findings}
        columns={{
          Level: ({ level }) => level ?? <span className="muted">none</span>,
          Finding: ({ kind, significance, supports, therapies }) => (
            <>
              {capitalized(kind)}: {!supports && <strong>evidence against </strong>}
              {significance}
              <small>{therapies.join(', ')}</small>
            </>
          ),
          Disease: ({ disease, in_tumour_type }) => (
            <>
              {disease}
              <small>{in_tumour_type ? "the patient's tumour type" : 'not matched to the patient'}</small>
            </>
          ),
          Studied: ({ variant, variant_match }) => `${variant} (${variant_match} match)`,
          Source: ({ citation, evidence_id, model_labelled }) => (
            <>
              {citation} {model_labelled && <Badge tone="model">model-labelled</Badge>}
              <small>{evidence_id}</small>
            </>
          ),
        }}
      />
    </Section>
  );
}
