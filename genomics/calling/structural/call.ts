import type { Bundle } from '../../reference/bundle.js';
import type { Assay, Sample, Sex } from '../assay.js';
import type { Call } from '../calls/call.js';
import type { Workspace } from '../process/workspace.js';
import type { Region } from '../reference/layout.js';
import { ploidyOf, splitByZone } from '../zones.js';

export type StructuralType = 'DEL' | 'DUP' | 'INV' | 'INS' | 'BND';

/** As in a VCF, `pos` is the base before the change, and `end` is its last base. */
export interface StructuralCall extends Call {
  type: StructuralType;
  end: number;
}

export interface StructuralTask {
  assay: Assay;
  bundle: Bundle;
  /** `alignment` is an indexed BAM. `sex` is the one that sets ploidy. */
  samples: { sample: Sample; sex: Sex | null; alignment: string; paired: boolean }[];
  fasta: string;
  threads: number;
  workspace: Workspace;
}

export const STRUCTURAL_HEADER = [
  '##ALT=<ID=DEL,Description="Deletion">',
  '##ALT=<ID=DUP,Description="Duplication">',
  '##ALT=<ID=INV,Description="Inversion">',
  '##ALT=<ID=INS,Description="Insertion">',
  '##FILTER=<ID=weak_support,Description="A structural variant with too little evidence">',
  '##FILTER=<ID=depth_disagrees,Description="A long deletion or duplication that does not change the depth">',
  '##FILTER=<ID=germline,Description="The normal has it too">',
  '##INFO=<ID=SVTYPE,Number=1,Type=String,Description="Type of structural variant">',
  '##INFO=<ID=END,Number=1,Type=Integer,Description="Last base of a structural variant">',
  '##INFO=<ID=SVLEN,Number=.,Type=Integer,Description="Difference in length between ALT and REF; for an inversion, its length">',
  '##INFO=<ID=IMPRECISE,Number=0,Type=Flag,Description="The breakpoints are not known to the base">',
  '##INFO=<ID=CIPOS,Number=2,Type=Integer,Description="Confidence interval around POS">',
  '##INFO=<ID=CIEND,Number=2,Type=Integer,Description="Confidence interval around END">',
  '##INFO=<ID=SV_CALLER,Number=1,Type=String,Description="The program whose evidence gave the call">',
  '##FORMAT=<ID=GQ,Number=1,Type=Integer,Description="Genotype quality, Phred-scaled">',
  '##FORMAT=<ID=CN,Number=1,Type=Integer,Description="Copy number, from depth">',
];

/** The fields that every structural call has. `change` is what is deleted, duplicated or inverted. */
export function structuralSite(
  { genome }: Bundle,
  type: StructuralType,
  { contig, start, end }: Region,
  length: number | null = end - start + 1,
): Omit<StructuralCall, 'quality' | 'filters' | 'samples'> {
  const pos = Math.max(1, start - 1);
  const info: Call['info'] = { SVTYPE: type };
  if (type !== 'BND') info.END = end;
  if (length !== null) info.SVLEN = type === 'DEL' ? -length : length;
  return { contig, pos, end, type, ref: genome.bases(contig, pos, pos), alt: `<${type}>`, info };
}

export function ploidyAt({ assembly }: Bundle, { contig, start }: Region, sex: Sex | null): 0 | 1 | 2 {
  return ploidyOf(splitByZone(assembly, { contig, start, end: start })[0].zone, sex);
}

/** `copies` counts the chromosomes that carry the variant; null is unknown. */
export function genotypeText(copies: number | null, ploidy: number): string {
  if (copies === null || ploidy === 0) return ploidy === 2 ? './.' : '.';
  return ploidy === 1 ? String(Math.min(1, copies)) : ['0/0', '0/1', '1/1'][Math.min(2, copies)];
}

export function carries({ GT }: Call['samples'][number]): boolean {
  return String(GT).includes('1');
}

/** Whether two calls are of one kind, and each has this share of the other. */
export function isSameChange(first: StructuralCall, second: StructuralCall, share: number): boolean {
  const shared = Math.min(first.end, second.end) - Math.max(first.pos, second.pos);
  const longest = Math.max(first.end - first.pos, second.end - second.pos);
  return first.contig === second.contig && first.type === second.type && shared >= share * longest;
}
