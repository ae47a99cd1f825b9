import type { UseQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { ClassificationPreview } from '../../api/classification/schemas.js';
import { useApi } from '../app/requests.js';
import { Badge, CLASS_TONES } from '../ui/badges.js';
import { signed } from '../ui/format.js';
import { Facts, Section } from '../ui/layout.js';
import { ErrorNotice } from '../ui/notices.js';
import { PointScale } from './PointScale.js';

interface Props {
  path: string;
  result: ClassificationPreview;
  /** Null unless there are unsigned changes, which `result` then includes. */
  preview: UseQueryResult | null;
  /** The stored class. */
  before: string;
}

/** What the result would be with the model's criteria put back as the rules left them. */
function useWithoutModel(
  path: string,
  { criteria }: ClassificationPreview,
): ClassificationPreview | undefined {
  const changes = criteria
    .filter(({ source }) => source !== 'rule')
    .map((criterion) => {
      const { state, strength } = criterion.source === 'model' ? criterion.rule_assessment! : criterion;
      return { code: criterion.code, state, strength };
    });
  const hasModelPart = criteria.some(({ source }) => source === 'model');
  const { data, isPlaceholderData } = useApi<ClassificationPreview>(hasModelPart ? `${path}/preview` : null, {
    body: { changes },
  });
  return isPlaceholderData ? undefined : data;
}

export function Outcome({ path, result, preview, before }: Props): ReactNode {
  const withoutModel = useWithoutModel(path, result);
  const differing = (other: string | null): string | null => (other === result.classification ? null : other);
  return (
    <Section title="Result" aside={preview && <Badge tone="caution">Preview, not signed</Badge>}>
      <ErrorNotice error={preview?.error} onRetry={preview?.refetch} />
      <div className="loaded" aria-busy={preview?.isFetching}>
        <p className={`verdict ${CLASS_TONES[result.classification]}`} role="status">
          <strong>{result.classification}</strong>
          {result.classification_type === 'acmg'
            ? `${signed(result.points)} on the scale`
            : result.level && `Level ${result.level}`}
        </p>
        {result.classification_type === 'acmg' && (
          <PointScale
            points={result.points}
            withoutModel={withoutModel?.classification_type === 'acmg' ? withoutModel.points : undefined}
          />
        )}
        <Facts
          facts={{
            'Criteria met': result.criteria_applied.join(', ') || 'none',
            Oncogenicity: result.classification_type === 'amp' && result.oncogenicity?.classification,
            'Before your changes': preview && before,
            Model: result.model ? <Badge tone="model">{result.model}</Badge> : 'none took part',
            'Without the model': withoutModel?.classification,
            ...(result.classification_type === 'acmg' && {
              'Without ClinVar': differing(result.classification_without_clinvar),
              'By the 2015 table': result.classification_2015,
            }),
          }}
        />
        {result.conflicts.map((conflict) => (
          <p key={conflict} className="notice caution">
            {conflict}
          </p>
        ))}
      </div>
    </Section>
  );
}
