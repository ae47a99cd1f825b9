import type { ReactNode } from 'react';
import type { ClassificationView } from '../../api/classification/schemas.js';
import type { Assessment, Criterion } from '../../genomics/classification/result.js';
import { Badge } from '../ui/badges.js';
import { alleleName, capitalized, withoutAccession, words } from '../ui/format.js';

export function variantTitle(variant: ClassificationView['variant_info']): string {
  const { gene, hgvsc, hgvsp } = variant;
  return [gene, hgvsc ? withoutAccession(hgvsc) : alleleName(variant), hgvsp && withoutAccession(hgvsp)]
    .filter(Boolean)
    .join(' ');
}

export function assessmentName({ state, strength }: Pick<Assessment, 'state' | 'strength'>): string {
  return strength ? `Met: ${words(strength)}` : capitalized(state);
}

export function ReviewBadge({
  status,
  superseded,
}: Pick<ClassificationView['review'], 'status'> & { superseded?: boolean }): ReactNode {
  if (superseded) return <Badge>Superseded</Badge>;
  if (status === 'withdrawn') return <Badge>Withdrawn</Badge>;
  return status === 'pending' ? <Badge>Not reviewed</Badge> : <Badge tone="accent">Signed: {status}</Badge>;
}

export function SourceBadge({ source }: Pick<Criterion, 'source'>): ReactNode {
  return (
    source !== 'rule' && <Badge tone={source === 'model' ? 'model' : 'accent'}>{capitalized(source)}</Badge>
  );
}
