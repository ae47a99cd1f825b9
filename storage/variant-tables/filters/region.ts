import { listParameter, nameParameter } from '../../../common/parameters.js';
import { canonicalContigName } from '../../../genomics/reference/assemblies.js';
import { allOf, anyOf, type Statement } from '../statement.js';
import { defineFilter } from './filter.js';

interface Region {
  chrom: string;
  start: number;
  end: number;
}

const LARGEST_POSITION = 2 ** 40;
/** A comma before exactly three digits belongs to a position, as in `17:43,044,295`. */
const REGION_SEPARATOR = /,(?!\d{3}(?![\w:]))/;

const region = nameParameter.transform((text, context): Region => {
  const [, chrom, first, last] = /^(\S+?)(?::(\d[\d,]*)(?:-(\d[\d,]*))?)?$/.exec(text) ?? [];
  const position = (digits: string): number => Number(digits.replaceAll(',', ''));
  const [start, end] =
    first === undefined ? [0, LARGEST_POSITION] : [position(first), position(last ?? first)];
  const isMangled = chrom === undefined || (first === undefined && chrom.includes(':'));
  if (isMangled || start > end || end > LARGEST_POSITION) {
    context.addIssue({
      code: 'custom',
      message: 'expected chrom, chrom:pos or chrom:start-end, with start up to end',
    });
  }
  return { chrom, start, end };
});

function inRegion(statement: Statement, { chrom, start, end }: Region): string {
  return allOf([
    `contig = ${statement.text(canonicalContigName(statement.table.assembly, chrom))}`,
    `pos <= ${statement.integer(end)}`,
    `coalesce(sv_end, pos + strlen(ref) - 1) >= ${statement.integer(start)}`,
  ]);
}

export const regionFilter = defineFilter({
  parameters: {
    region: listParameter(region, { separator: REGION_SEPARATOR }).meta({
      title: 'Region',
      description: '`17`, `chr17:43045700` or `17:43044295-43125483`.',
    }),
  },
  condition: (statement, given) => given.region && anyOf(given.region.map((one) => inRegion(statement, one))),
});
