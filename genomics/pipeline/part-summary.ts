import { readFileSync, writeFileSync } from 'node:fs';
import type { Warning } from '../../common/warning.js';
import type { IndexFragment } from '../formats/tabix/fragment.js';
import type { ReasonCounts } from './counts.js';
import { parseVersioned, SHARD_FORMAT } from './shard-file.js';

/** Names that records use and the header does not define. `flag` holds INFO keys that came without a value. */
export type UndeclaredNames = Record<'contig' | 'FILTER' | 'INFO' | 'flag' | 'FORMAT', string[]>;

/** What joining needs to know about one annotated part. */
export interface PartSummary {
  /** The output's header, before lines for undeclared names are added. Only the first part has it. */
  header: string | null;
  records: number;
  reasons: ReasonCounts;
  unknownContigs: string[];
  undeclared: UndeclaredNames;
  warnings: Warning[];
  /** Null where the part is plain text. */
  index: IndexFragment | null;
}

export function writePartSummary(path: string, summary: PartSummary): void {
  writeFileSync(path, JSON.stringify({ format: SHARD_FORMAT, ...summary }));
}

export function readPartSummary(path: string): PartSummary {
  return parseVersioned(readFileSync(path, 'utf8'));
}
