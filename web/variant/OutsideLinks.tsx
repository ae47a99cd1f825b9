import type { ReactNode } from 'react';
import type { JobView } from '../../api/jobs/schemas.js';
import type { Variant } from '../../client/variants.js';
import { outsideLinks } from './outside-links.js';

export function OutsideLinks({ job, variant }: { job: JobView; variant: Variant }): ReactNode {
  if (job.reference?.synthetic) return null;
  return Object.entries(outsideLinks(job.assembly, variant)).map(([name, href]) => (
    <a key={name} href={href} target="_blank" rel="noreferrer">
      {name} ↗
    </a>
  ));
}
