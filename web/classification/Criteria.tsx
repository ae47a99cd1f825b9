import type { ReactNode } from 'react';
import type { ClassificationView } from '../../api/classification/schemas.js';
import type { Strength } from '../../genomics/classification/codes.js';
import type { Assessment, Criterion, ReviewerChange } from '../../genomics/classification/result.js';
import { Badge } from '../ui/badges.js';
import { Select } from '../ui/forms.js';
import { Section } from '../ui/layout.js';
import { Citation, TumourTypeChoice } from './evidence.js';
import { assessmentName, SourceBadge } from './labels.js';

type Choice = Pick<Assessment, 'state' | 'strength'>;

const STRENGTHS: Strength[] = ['supporting', 'moderate', 'strong', 'very_strong'];
const GROUPS: Record<Criterion['state'], string> = {
  met: 'Met',
  not_met: 'Not met',
  not_assessed: 'Not assessed',
};

function choicesFor({ code }: Criterion, stored: ClassificationView): Choice[] {
  const isOfTier = stored.classification_type === 'amp' && stored.criteria.some((each) => each.code === code);
  const strengths = isOfTier ? [null] : code === 'BA1' ? (['stand_alone'] as const) : STRENGTHS;
  return [
    { state: 'not_assessed', strength: null },
    { state: 'not_met', strength: null },
    ...strengths.map((strength): Choice => ({ state: 'met', strength })),
  ];
}

interface Props {
  stored: ClassificationView;
  changes: ReviewerChange[];
  onChange: (changes: ReviewerChange[]) => void;
}

/** Grouped as stored, so that a row stays in place while it is being changed. */
export function Criteria(props: Props): ReactNode {
  return Object.entries(GROUPS).map(([state, title]) => {
    const criteria = props.stored.criteria.filter((criterion) => criterion.state === state);
    return (
      criteria.length > 0 && (
        <Section key={state} title={`${title} (${criteria.length})`}>
          <CriteriaList {...props} criteria={criteria} />
        </Section>
      )
    );
  });
}

export function CriteriaList({
  criteria,
  stored,
  changes,
  onChange,
}: Props & { criteria: Criterion[] }): ReactNode {
  const replace = (code: string, change: ReviewerChange | null): void =>
    onChange(
      [...changes.filter((other) => other.code !== code), ...(change ? [change] : [])].sort((a, b) =>
        a.code.localeCompare(b.code),
      ),
    );
  return (
    <ul className="criteria">
      {criteria.map((criterion) => (
        <CriterionRow
          key={criterion.code}
          stored={stored}
          criterion={criterion}
          change={changes.find(({ code }) => code === criterion.code)}
          onChange={(change) => replace(criterion.code, change)}
        />
      ))}
    </ul>
  );
}

interface RowProps {
  stored: ClassificationView;
  criterion: Criterion;
  change?: ReviewerChange;
  onChange: (change: ReviewerChange | null) => void;
}

function CriterionRow({ stored, criterion, change, onChange }: RowProps): ReactNode {
  const { code, source, reason, rule_assessment, evidence_ids } = criterion;
  const choices = choicesFor(criterion, stored);
  const choose = (name: string): void => {
    const choice = choices.find((one) => assessmentName(one) === name)!;
    onChange(name === assessmentName(criterion) ? null : { code, ...choice, reason: change?.reason ?? '' });
  };
  return (
    <li data-source={change ? 'reviewer' : source}>
      <div>
        <strong>{code}</strong> <SourceBadge source={source} />
      </div>
      <div className="stack tight">
        <p>{reason}</p>
        {rule_assessment && (
          <small>
            The rules said “{assessmentName(rule_assessment)}”: {rule_assessment.reason}
          </small>
        )}
        <ModelRemarks stored={stored} criterion={criterion} />
        <Citation
          items={stored.evidence.filter(({ id }) => evidence_ids.includes(id))}
          open={criterion.state === 'met'}
        />
        {change?.code === 'TUMOUR_TYPE' && change.state === 'met' && stored.classification_type === 'amp' && (
          <TumourTypeChoice
            findings={stored.findings}
            cited={change.evidence_ids ?? []}
            onChange={(evidence_ids) => onChange({ ...change, evidence_ids })}
          />
        )}
        {change && (
          <input
            required
            aria-label={`Reason for ${code}`}
            placeholder="Your reason (required)"
            value={change.reason}
            onChange={({ target }) => onChange({ ...change, reason: target.value })}
          />
        )}
      </div>
      <Select
        aria-label={code}
        options={choices.map(assessmentName)}
        value={assessmentName({ strength: null, ...(change ?? criterion) })}
        onChange={({ target }) => choose(target.value)}
      />
    </li>
  );
}

function ModelRemarks({
  stored,
  criterion: { code, source },
}: Pick<RowProps, 'stored' | 'criterion'>): ReactNode {
  const ofThis = <Remark extends { code: string }>(remarks: Remark[]): Remark[] =>
    remarks.filter((remark) => remark.code === code);
  const quoted = (quote?: string | null): string => (quote ? ` “${quote}”` : '');
  const proposals = source === 'model' ? ofThis(stored.amendments.proposals) : [];
  const remarks = [
    ...proposals.filter(({ quote }) => quote).map(({ quote }) => ['From the notes', quoted(quote)]),
    ...ofThis(stored.amendments.disputes).map(({ reason, quote }) => [
      'The model disputes this',
      reason + quoted(quote),
    ]),
    ...ofThis(stored.ignored_proposals).map(({ reason }) => ["The model's proposal was not used", reason]),
  ];
  return remarks.map(([label, text], index) => (
    <p key={index}>
      <Badge tone="model">{label}</Badge> {text}
    </p>
  ));
}
