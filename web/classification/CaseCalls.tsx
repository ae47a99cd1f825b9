import type { ReactNode } from 'react';
import type { EvidenceItem } from '../../genomics/classification/result.js';
import { Facts, Section } from '../ui/layout.js';

/** What the rules read of the case. */
export function CaseCalls({ evidence }: { evidence: EvidenceItem[] }): ReactNode {
  const summaryOf = (id: string) => evidence.find((item) => item.id === id)?.summary;
  if (!summaryOf('case:calls')) return null;
  return (
    <Section title="In this case">
      <Facts
        facts={{
          Genotypes: summaryOf('case:calls'),
          'Other alleles of the gene': summaryOf('case:alleles'),
          'Other diagnoses': summaryOf('case:diagnoses'),
        }}
      />
    </Section>
  );
}
