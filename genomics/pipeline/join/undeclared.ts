import type { Warning } from '../../../common/warning.js';

import { quotedList } from '../../formats/vcf/warning-tally.js';
import type { UndeclaredNames } from '../part-summary.js';

const DESCRIPTION = `Description="Not defined in the input's header"`;
/** A name with any other character would break the header line that defines it. */
const DECLARABLE = /^[^\s",<>=\\]+$/;
/** htslib needs the true type of these. Any other key is safest read as text. */
const KNOWN_TYPES = new Map([
  ['INFO/END', 'Number=1,Type=Integer'],
  ['FORMAT/GT', 'Number=1,Type=String'],
]);

export function mergeUndeclared(ofParts: UndeclaredNames[]): UndeclaredNames {
  const all = (kind: keyof UndeclaredNames): string[] => [
    ...new Set(ofParts.flatMap((names) => names[kind])),
  ];
  const valued = new Set(all('INFO'));
  const flag = all('flag').filter((key) => !valued.has(key));
  return { contig: all('contig'), FILTER: all('FILTER'), INFO: [...valued], flag, FORMAT: all('FORMAT') };
}

export function undeclaredWarnings({ contig, FILTER, INFO, flag, FORMAT }: UndeclaredNames): Warning[] {
  const named = (kind: string, names: string[]): string[] => names.map((name) => `${kind}/${name}`);
  const keys = [...named('INFO', [...INFO, ...flag]), ...named('FORMAT', FORMAT), ...named('FILTER', FILTER)];

  const warning = (what: string, names: string[]): Warning[] => {
    const message = `The header does not define the ${what} ${quotedList(names)}. Definitions were added.`;
    return names.length === 0 ? [] : [{ code: `undeclared_${what}`, message }];
  };
  return [...warning('keys', keys), ...warning('contigs', contig)];
}

/** The header lines without which bcftools would stumble over those names. */
export function definitionLines({ contig, FILTER, INFO, flag, FORMAT }: UndeclaredNames): string[] {
  const lines = (names: string[], line: (name: string) => string): string[] =>
    names.filter((name) => DECLARABLE.test(name)).map(line);
  const field = (kind: string, name: string): string =>
    `##${kind}=<ID=${name},${KNOWN_TYPES.get(`${kind}/${name}`) ?? 'Number=.,Type=String'},${DESCRIPTION}>`;
  return [
    ...lines(contig, (name) => `##contig=<ID=${name}>`),
    ...lines(FILTER, (name) => `##FILTER=<ID=${name},${DESCRIPTION}>`),
    ...lines(INFO, (name) => field('INFO', name)),
    ...lines(flag, (name) => `##INFO=<ID=${name},Number=0,Type=Flag,${DESCRIPTION}>`),
    ...lines(FORMAT, (name) => field('FORMAT', name)),
  ];
}
