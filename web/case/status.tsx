import type { ReactNode } from 'react';
import type { CaseSummary } from '../../api/cases/schemas.js';
import { Badge, type Tone } from '../ui/badges.js';

export const STATUS_NAMES: Record<CaseSummary['status'], string> = {
  open: 'Open',
  in_review: 'In review',
  reported: 'Reported',
  closed: 'Closed',
};

export const TYPE_NAMES: Record<CaseSummary['type'], string> = { germline: 'Germline', somatic: 'Tumour' };

const TONES: Record<CaseSummary['status'], Tone> = {
  open: 'accent',
  in_review: 'caution',
  reported: 'good',
  closed: 'neutral',
};

export function CaseStatus({ status }: Pick<CaseSummary, 'status'>): ReactNode {
  return <Badge tone={TONES[status]}>{STATUS_NAMES[status]}</Badge>;
}
