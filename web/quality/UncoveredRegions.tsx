import type { ReactNode } from 'react';
import type { Report } from '../../api/reports/schemas.js';
import { count, plural, regionName } from '../ui/format.js';

export type UncoveredSample = NonNullable<Report['uncovered_regions']>[number];

export function UncoveredRegions({ samples }: { samples: UncoveredSample[] }): ReactNode {
  return samples.map(({ sample, bases, below_depth, region_count, regions }) => (
    <div key={sample}>
      <p>
        <strong>{sample}</strong>: {plural(bases, 'base')} in {plural(region_count, 'region')} with fewer than{' '}
        {below_depth} reads.
        {regions.length < region_count && ` The first ${count(regions.length)} are listed.`}
      </p>
      <small className="region-list">{regions.map(regionName).join('\n')}</small>
    </div>
  ));
}
