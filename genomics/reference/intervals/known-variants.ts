import { type Assembly, otherAssembly } from '../../../common/assembly.js';
import { Problem } from '../../../common/problem.js';
import { lines, type TextSource } from '../../formats/text/lines.js';
import { VcfHeader } from '../../formats/vcf/header.js';
import { VcfRecord } from '../../formats/vcf/record.js';
import { hasOtherAssemblyLength } from '../assemblies.js';
import type { StoredTrack } from './storage.js';

/** The kinds of entry in the tracks of known variants. */
export const KIND = { loss: 0, gain: 1, INS: 2, INV: 3, BND: 4 } as const;

export const NO_MATE = { mateContig: -1, matePos: 0 } as const;

/** `length` is 0 where it is unknown. The label is the variant's id. */
export const PLACEMENT_COLUMNS = ['length', 'mateContig', 'matePos'] as const;

/** `af` is NaN where it is unknown. `reliable` is 1 where the frequency may count as benign evidence. */
export const POPULATION_COLUMNS = [...PLACEMENT_COLUMNS, 'af', 'reliable'] as const;

/** `stars` is -1 where unknown. The label is the accession and the significance, parted by a tab. */
export const CLINVAR_COLUMNS = [...PLACEMENT_COLUMNS, 'stars', 'verdict'] as const;

export const VERDICT = { other: 0, benign: 1, pathogenic: 2 } as const;

export type PlacementColumn = (typeof PLACEMENT_COLUMNS)[number];
export type PopulationColumn = (typeof POPULATION_COLUMNS)[number];
export type ClinvarColumn = (typeof CLINVAR_COLUMNS)[number];

export type PopulationTrack = StoredTrack<PopulationColumn>;
export type ClinvarTrack = StoredTrack<ClinvarColumn>;

/** The records of a source in VCF. One instance is reused. */
export async function* vcfRecords(source: TextSource, assembly: Assembly): AsyncGenerator<VcfRecord> {
  const metaLines: string[] = [];
  let record: VcfRecord | null = null;
  for await (const line of lines(source)) {
    if (line.startsWith('##')) metaLines.push(line);
    if (line === '' || line.startsWith('#')) continue;
    const bytes = Buffer.from(line);
    record ??= new VcfRecord(headerOn(assembly, metaLines, source));
    yield record.read(bytes, 0, bytes.length);
  }
}

/** Symbolic alleles have no bases that would betray the other assembly, so the header has to. */
function headerOn(assembly: Assembly, metaLines: string[], source: TextSource): VcfHeader {
  const header = new VcfHeader(metaLines);
  const other = otherAssembly(assembly);
  for (const { name, length } of header.contigs.values()) {
    if (!hasOtherAssemblyLength(assembly, name, length)) continue;
    throw new Problem(
      'assembly_mismatch',
      `${source.name} gives ${name} the length that it has in ${other}. Use the provider's file for ${assembly}.`,
    );
  }
  return header;
}

export async function isVcf(source: TextSource): Promise<boolean> {
  for await (const line of lines(source)) return line.startsWith('##fileformat=VCF');
  return false;
}

/** A number in a provider's cell, or NaN where the cell is empty or says `NA`. */
export function numberIn(cell: string | null | undefined): number {
  return cell ? Number(cell) : NaN;
}
