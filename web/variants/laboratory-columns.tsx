import type { Variant } from '../../client/variants.js';
import { Badge, ClassBadge, Unknown } from '../ui/badges.js';
import { count } from '../ui/format.js';
import type { Column } from './columns.js';

function inHouseTitle({ carriers, homozygotes, samples }: NonNullable<Variant['in_house']>): string {
  return `${carriers} of ${samples} other people carry it, ${homozygotes} on both copies. A file with no record here may not have covered it.`;
}

/** What the laboratory itself knows of a variant. */
export const LABORATORY_COLUMN: Column = {
  heading: 'In house',
  secondary: true,
  cell: ({ variant: { in_house, lab_verdict } }) => (
    <>
      {in_house ? (
        <span title={inHouseTitle(in_house)}>
          {count(in_house.carriers)} of {count(in_house.samples)}
        </span>
      ) : (
        <Unknown />
      )}
      {lab_verdict && (
        <small>
          <ClassBadge name={lab_verdict.classification} /> {lab_verdict.imported && 'imported'}{' '}
          {lab_verdict.conflicting && <Badge tone="danger">disputed</Badge>}
        </small>
      )}
    </>
  ),
};
