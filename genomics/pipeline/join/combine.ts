import { statSync } from 'node:fs';
import { join } from 'node:path';
import type { Warning } from '../../../common/warning.js';
import type { IndexFragment } from '../../formats/tabix/fragment.js';
import { carriedColumns } from '../../formats/table/carrier.js';
import { quoted, quotedList, WarningTally } from '../../formats/vcf/warning-tally.js';
import {
  isRejection,
  type Reason,
  REASON_TEXTS,
  type ReasonCount,
  type ReasonCounts,
  recordCounts,
} from '../counts.js';
import { type PartSummary, readPartSummary } from '../part-summary.js';
import type { RecordCounts, ShardResult } from '../types.js';
import { definitionLines, mergeUndeclared, undeclaredWarnings } from './undeclared.js';

export interface Part {
  path: string;
  bytes: number;
  index: IndexFragment | null;
}

export interface CombinedParts {
  header: string;
  /** In the order of the output. */
  parts: Part[];
  counts: RecordCounts;
  warnings: Warning[];
}

/** Sums what the shards found. The result does not depend on where they were cut. */
export function combineParts(results: ShardResult[], directory: string): CombinedParts {
  const ordered = results.toSorted((first, second) => first.index - second.index);
  if (ordered.length === 0 || ordered.some(({ index }, place) => index !== place)) {
    throw new Error('Joining needs the result of every shard, once.');
  }
  const summaries = ordered.map(({ files }) => readPartSummary(join(directory, files[1])));
  const parts = ordered.map(({ files, index }) => {
    const path = join(directory, files[0]);
    return { path, bytes: statSync(path).size, index: summaries[index].index };
  });
  const reasons = sumReasons(summaries);
  const undeclared = mergeUndeclared(summaries.map((summary) => summary.undeclared));
  const warnings = new WarningTally();
  warnings.addAll(
    reasonWarnings(reasons, [...new Set(summaries.flatMap(({ unknownContigs }) => unknownContigs))]),
  );
  warnings.addAll(
    summaries
      .flatMap((summary) => summary.warnings)
      .sort((first, second) => Number(first.code > second.code) - Number(first.code < second.code)),
  );
  const header = summaries[0].header!;
  const isTable = carriedColumns(header.split('\n')) !== null;
  if (!isTable) warnings.addAll(undeclaredWarnings(undeclared));
  const records = summaries.reduce((sum, summary) => sum + summary.records, 0);
  return {
    header: header.replace(
      '\n#CHROM',
      (columns) =>
        definitionLines(undeclared)
          .map((line) => `\n${line}`)
          .join('') + columns,
    ),
    parts,
    counts: recordCounts(records, reasons),
    warnings: warnings.list(),
  };
}

function sumReasons(summaries: PartSummary[]): ReasonCounts {
  const total: ReasonCounts = {};
  for (const [reason, { count, first }] of summaries.flatMap(({ reasons }) => entriesOf(reasons))) {
    (total[reason] ??= { count: 0, first }).count += count;
  }
  return total;
}

function entriesOf(reasons: ReasonCounts): [Reason, ReasonCount][] {
  return Object.entries(reasons) as [Reason, ReasonCount][];
}

/** A table's converter has already warned about its rows, by their lines. */
function deservesWarning(reason: Reason): boolean {
  return (
    reason === 'unknown_contig' ||
    reason === 'hg19_mitochondrion' ||
    (isRejection(reason) && reason !== 'invalid_row')
  );
}

function reasonWarnings(reasons: ReasonCounts, unknownContigs: string[]): Warning[] {
  return entriesOf(reasons)
    .filter(([reason]) => deservesWarning(reason))
    .map(([code, { count, first }]) => {
      const where =
        code === 'unknown_contig'
          ? `Contigs: ${quotedList(unknownContigs)}`
          : `The first is at ${quoted(first)}`;
      return {
        code,
        message: `Some records are kept without annotation, because ${REASON_TEXTS[code]}. ${where}.`,
        count,
      };
    });
}
