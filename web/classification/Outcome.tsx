import type { UseQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { ClassificationPreview } from '../../api/classification/schemas.js';
import type { AcmgResult } from '../../genomics/classification/result.js';
import { useApi } from '../app/requests.js';
import { Badge, CLASS_TONES } from '../ui/badges.js';
import { capitalized, signed } from '../ui/format.js';
import { Facts, Section } from '../ui/layout.js';
import { ErrorNotice } from '../ui/notices.js';
import type { ConditionChoice } from './ConditionPicker.js';
import { PointScale } from './PointScale.js';

interface Props {
  path: string;
  result: ClassificationPreview;
  choice: ConditionChoice | null;
  /** Null unless there are unsigned changes, which `result` then includes. */
  preview: UseQueryResult | null;
  /** The stored class. */
  before: string;
}

/** What the result would be with the model's criteria put back as the rules left them. */
function useWithoutModel(
  path: string,
  { criteria }: ClassificationPreview,
  choice: ConditionChoice | null,
): ClassificationPreview | undefined {
  const changes = criteria
    .filter(({ source }) => source !== 'rule')
    .map((criterion) => {
      const { state, strength } = criterion.source === 'model' ? criterion.rule_assessment! : criterion;
      return { code: criterion.code, state, strength };
    });
  const hasModelPart = criteria.some(({ source }) => source === 'model');
  const { data, isPlaceholderData } = useApi<ClassificationPreview>(hasModelPart ? `${path}/preview` : null, {
    body: { ...choice, changes },
  });
  return isPlaceholderData ? undefined : data;
}

function Flags({
  result,
}: {
  result: Pick<AcmgResult, 'vus_level' | 'risk_allele' | 'clinvar_conflict'>;
}): ReactNode {
  const { vus_level, risk_allele, clinvar_conflict } = result;
  if (!vus_level && !risk_allele && !clinvar_conflict) return null;
  return (
    <p className="row">
      {vus_level && <Badge tone={vus_level === 'high' ? 'caution' : undefined}>VUS-{vus_level}</Badge>}
      {risk_allele && <Badge tone="caution">{capitalized(risk_allele.kind)}</Badge>}
      {clinvar_conflict && <Badge tone="danger">Conflicts with ClinVar</Badge>}
    </p>
  );
}

export function Outcome({ path, result, choice, preview, before }: Props): ReactNode {
  const withoutModel = useWithoutModel(path, result, choice);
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
        {result.classification_type === 'acmg' && <Flags result={result} />}
        {result.classification_type === 'acmg' && (
          <PointScale
            points={result.points}
            classification={result.classification}
            basis={result.class_basis ?? (result.expert_verdict ? 'expert_panel' : 'criteria')}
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
