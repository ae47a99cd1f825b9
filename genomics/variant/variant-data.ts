import type { Warning } from '../../common/warning.js';
import type { Allele } from '../reference/allele.js';

export interface Coordinates {
  chrom: string;
  pos: number;
  ref: string;
  alt: string;
}

export type VariantData = Coordinates | { rsid: string } | { hgvs: string };

export interface ResolvedVariant {
  /** Normalised, on the bundle's own contig. */
  allele: Allele;
  /** The installed transcript that an HGVS name was read on. */
  transcript: string | null;
  warnings: Warning[];
}

/** NCBI's notation. Its position counts from 0, and `deleted` may be a number of bases. */
export interface Spdi {
  sequence: string;
  position: number;
  deleted: string | number;
  inserted: string;
}

const SPDI = /^([A-Z]{2}_\d+\.\d+):(\d{1,10}):([ACGT]*|\d{1,10}):([ACGT]*)$/i;
const JOINED_COORDINATES = /^([\w.]{1,40}?)[-:_ ](\d{1,10})[-:_ ]?([ACGTN]+)[-:_ />]([ACGTN]+)$/i;

export function parseSpdi(text: string): Spdi | null {
  const [, sequence, position, deleted, inserted] = SPDI.exec(text.toUpperCase()) ?? [];
  if (!sequence) return null;
  return {
    sequence,
    position: Number(position),
    deleted: /\d/.test(deleted) ? Number(deleted) : deleted,
    inserted,
  };
}

/** Reads `17-43045615-G-A` and its kin, such as `chr17:43045615 G>A`. Try `parseSpdi` first. */
export function parseJoinedCoordinates(text: string): Coordinates | null {
  const [, chrom, pos, ref, alt] = JOINED_COORDINATES.exec(text) ?? [];
  // A transcript's position is not a coordinate.
  if (!chrom || /^([NX][MRP]_|ENS)/i.test(chrom)) return null;
  return { chrom, pos: Number(pos), ref: ref.toUpperCase(), alt: alt.toUpperCase() };
}

export function isRsid(text: string): boolean {
  return /^rs[1-9]\d{0,11}$/i.test(text);
}
