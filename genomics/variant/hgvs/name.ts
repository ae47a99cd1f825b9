import { Problem } from '../../../common/problem.js';
import type { TranscriptPosition } from '../../consequence/mapping.js';

/** What the name says is there now: the bases, their number, or nothing. */
export type Stated = string | number | null;

export type Edit =
  | { kind: 'replace'; stated: Stated; inserted: string }
  | { kind: 'insert'; inserted: string }
  | { kind: 'duplicate' | 'invert' | 'same'; stated: Stated }
  | { kind: 'repeat'; unit: string; copies: number };

/** On a genome, only the `base` of a position counts. `end` is null where the name gives one position. */
export interface LocatedEdit {
  kind: 'edit';
  start: TranscriptPosition;
  end: TranscriptPosition | null;
  edit: Edit;
}

export interface Residue {
  /** One letter, with `*` for a stop. */
  letter: string;
  number: number;
}

export type ProteinEdit =
  | { kind: 'replace' | 'insert'; residues: string }
  | { kind: 'duplicate' | 'any' }
  | { kind: 'frameshift'; residue: string | null; stopAt: number | null };

export interface ProteinChange {
  kind: 'protein';
  start: Residue;
  end: Residue;
  edit: ProteinEdit;
}

/** Valid HGVS that gives no exact alleles. `reason` reads after "This name". */
export interface Inexact {
  kind: 'inexact';
  reason: string;
  range?: UncertainRange;
}

/** A deletion or duplication written `(A_B)_(C_D)`. Any of the four bounds may be `?`. */
export interface UncertainRange {
  type: 'DEL' | 'DUP';
  bounds: [string, string, string, string];
}

export interface SeveralEdits {
  kind: 'several';
  edits: LocatedEdit[];
}

export type NucleotideSystem = 'c' | 'n' | 'r' | 'g' | 'm';

export interface HgvsName {
  /** An accession or a contig. In `NG_007400.1(NM_000088.3)` it is the transcript. */
  reference: string | null;
  gene: string | null;
  /** An assembly in brackets, as in `chr17(GRCh37)`. */
  assembly: string | null;
  system: NucleotideSystem | 'p';
  change: LocatedEdit | SeveralEdits | ProteinChange | Inexact;
  /** What follows `p.` in a name that ends with its protein change. */
  statedProtein: string | null;
  /** A remark in brackets after the name, which was not read. */
  remark: string | null;
}

export function inexact(reason: string): Inexact {
  return { kind: 'inexact', reason };
}

export function invalidVariant(detail: string): Problem {
  return new Problem('invalid_variant', detail);
}

/** A user's text or bases, cut to fit in a message. */
export function excerpt(text: string): string {
  return text.length > 60 ? `${text.slice(0, 57)}...` : text;
}
