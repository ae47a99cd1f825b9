import type { ReactNode } from 'react';
import type { AcmgClass, AmpTier, OncogenicityClass } from '../../genomics/classification/codes.js';

export type Tone = 'neutral' | 'accent' | 'good' | 'caution' | 'danger' | 'model';

export function Badge({
  tone = 'neutral',
  title,
  children,
}: {
  tone?: Tone;
  title?: string;
  children: ReactNode;
}): ReactNode {
  return (
    <span className={`badge ${tone}`} title={title}>
      {children}
    </span>
  );
}

export const CLASS_TONES: Record<string, Tone> = {
  Pathogenic: 'danger',
  'Likely Pathogenic': 'danger',
  'Uncertain Significance (VUS)': 'caution',
  'Likely Benign': 'good',
  Benign: 'good',
  Oncogenic: 'danger',
  'Likely Oncogenic': 'danger',
  'Tier I': 'danger',
  'Tier II': 'danger',
  'Tier III': 'caution',
  'Tier IV': 'good',
} satisfies Record<AcmgClass | AmpTier | OncogenicityClass, Tone>;

export function ClassBadge({ name }: { name: string }): ReactNode {
  return <Badge tone={CLASS_TONES[name]}>{name}</Badge>;
}

export function SyntheticBadge({ reference }: { reference: { synthetic: boolean } | null }): ReactNode {
  if (!reference?.synthetic) return null;
  return (
    <Badge tone="caution" title="Made from the demo genome. No gene, variant or record in it is real.">
      Synthetic data
    </Badge>
  );
}

export function Stars({ stars }: { stars: number }): ReactNode {
  return (
    <span className="stars" role="img" aria-label={`${stars} of 4 stars`} title={`${stars} of 4 stars`}>
      {'★'.repeat(stars).padEnd(4, '☆')}
    </span>
  );
}

/** Why a value is not known. It is set apart from every finding, "absent" included. */
export function Unknown({ children = 'unknown' }: { children?: ReactNode }): ReactNode {
  return <span className="unknown">{children}</span>;
}
