import type { Assembly } from '../../../common/assembly.js';
import { Problem } from '../../../common/problem.js';
import { assemblyNamed } from '../assembly-names.js';
import { excerpt, invalidVariant } from '../hgvs/name.js';
import type { NamedEvent } from './event.js';

const PREFIX = /^(?:arr|seq|rsa|ogm) ?(?:\[([^\]]{1,20})\] ?|(?=[(\dXY]))/i;
const BANDS = String.raw`(?:[pq](?:ter|[\d.]+)-?){1,2}`;
const RESULT = new RegExp(
  String.raw`^(\d\d?|X|Y)${BANDS} ?\(([\d,]+)[_-]([\d,]+)\) ?[x×] ?(\d{1,3})(?:[~-](\d{1,3}))?` +
    String.raw`(?: ?\[[\d.]+\])?((?: ?(?:hmz|mos|dn|[dm]?mat|d?pat|inh|c))*)$`,
  'i',
);

export function isIscn(text: string): boolean {
  return PREFIX.test(text) && /[([]/.test(text) && !/\b[cgnp]\./.test(text);
}

/** Reads one result of an array in ISCN's short form: `arr[GRCh38] 17q21.31(43044295_43125483)x1`. */
export function parseIscn(text: string, assembly: Assembly): NamedEvent {
  const [prefix, build] = PREFIX.exec(text)!;
  if (build !== undefined && assemblyNamed(build) !== assembly) {
    throw new Problem(
      'assembly_mismatch',
      `The name is on ${build}, not ${assembly}. Send it apart, on its own assembly.`,
    );
  }
  const [, chrom, first, last, copies, mosaicCopies, remarks] = RESULT.exec(text.slice(prefix.length)) ?? [];
  if (chrom === undefined) {
    throw new Problem(
      'unsupported_variant',
      `"${excerpt(text)}" is not one ISCN result with positions. Give each in a row of its own, like arr[GRCh38] 17q21.31(43044295_43125483)x1.`,
    );
  }
  const [start, end] = [first, last].map((digits) => Number(digits.replaceAll(',', '')));
  if (!(start >= 1 && start <= end && end < 2 ** 31))
    throw invalidVariant(`${excerpt(first)} to ${excerpt(last)} is not a range of positions.`);
  // A mosaic, written x1~2, lies somewhere between its two copy numbers.
  const copyNumber = (Number(copies) + Number(mosaicCopies ?? copies)) / 2;
  const isCopyNeutral = /hmz/i.test(remarks) && copyNumber === 2;
  return {
    chrom: chrom.toUpperCase(),
    type: isCopyNeutral ? 'LOH' : 'CNV',
    start,
    end,
    outerStart: null,
    outerEnd: null,
    copyNumber,
    warnings: [],
  };
}
