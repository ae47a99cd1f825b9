import type { AnnotatedAllele, LookupStatus } from '../../annotation/allele-annotation.js';
import { type Declared, fromAllele } from '../field.js';

const allele = fromAllele((small) => small);

/** Whether a source has the allele. In CSQ a layer that is not installed says nothing. */
export function lookupStatus(
  source: string,
  status: (small: AnnotatedAllele) => LookupStatus,
): Declared<LookupStatus | null> {
  return allele.choice(['found', 'absent', 'not_covered', 'not_installed'], `${source} status`, status, {
    description: 'Only `absent` says that the allele is not there. Null where nothing was looked up.',
    csq: `${source}_status`,
    printed: (value) => (value === 'not_installed' ? null : value),
    exported: true,
  });
}
