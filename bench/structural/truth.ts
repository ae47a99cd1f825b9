import { textFile } from '../../genomics/formats/text/lines.js';
import { tableRows } from '../../genomics/formats/text/rows.js';
import { VcfHeader } from '../../genomics/formats/vcf/header.js';
import { VcfRecord } from '../../genomics/formats/vcf/record.js';
import { Bundle } from '../../genomics/reference/bundle.js';
import { StructuralAnnotator } from '../../genomics/structural/annotator.js';

export interface RankedRow {
  /** ClinVar's class, from 1 to 5. */
  label: number;
  stars: number;
  varloom: number;
  /** The table has ClassifyCNV's call for classes 1 and 5 only. */
  classifyCnv: number | null;
}

export interface Accuracy {
  rows: number;
  /** The share of pathogenic rows ranked 4 or 5, and of benign rows ranked 1 or 2. */
  pathogenic: number;
  benign: number;
  /** The share of both ranked on the other side. */
  opposite: number;
}

/** A row of a truth table, whose first and last bases are given, as a VCF line. */
function vcfLine({ chrom, start, end, type }: Record<string, string>): string {
  return `${chrom}\t${Number(start) - 1}\t.\tN\t<${type}>\t.\t.\tEND=${end}`;
}

/** Ranks ClinVar's copy-number variants. ClinVar's own structural records are hidden. */
export async function rankTruthSet(bundle: Bundle, path: string): Promise<RankedRow[]> {
  const description = bundle.describe();
  delete description.layers.clinvar_sv;
  const annotator = new StructuralAnnotator(new Bundle(bundle.directory, description));
  const header = new VcfHeader([]);
  const ranked: RankedRow[] = [];
  for await (const row of tableRows(textFile(path), { required: ['clinvar_class'] })) {
    const result = annotator.annotate(VcfRecord.fromLine(vcfLine(row), header), 0);
    if (result.status === 'skipped') throw new Error(`${row.key} was not ranked: ${result.reason}`);
    ranked.push({
      label: Number(row.clinvar_class),
      stars: Number(row.stars),
      varloom: result.sv.rank,
      classifyCnv: Number(row.classifycnv_class) || null,
    });
  }
  return ranked;
}

export function accuracyOf(rows: RankedRow[], tool: 'varloom' | 'classifyCnv'): Accuracy {
  const ranksOf = (wanted: (label: number) => boolean): number[] =>
    rows.filter(({ label }) => wanted(label)).map((row) => row[tool] ?? 3);
  const [pathogenic, benign] = [ranksOf((label) => label > 3), ranksOf((label) => label < 3)];
  const high = (ranks: number[]): number => ranks.filter((rank) => rank > 3).length;
  const low = (ranks: number[]): number => ranks.filter((rank) => rank < 3).length;
  const total = pathogenic.length + benign.length;
  return {
    rows: total,
    pathogenic: high(pathogenic) / pathogenic.length,
    benign: low(benign) / benign.length,
    opposite: (low(pathogenic) + high(benign)) / total,
  };
}
