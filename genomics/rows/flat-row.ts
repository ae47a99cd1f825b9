import type { TableDescription } from './row-file.js';
import type { Genotype, VariantRow } from './row.js';

export type FlatCell = string | number | null | undefined;

const ROW_CELLS: Record<string, (row: VariantRow) => FlatCell> = {
  chrom: (row) => row.chrom,
  pos: (row) => row.pos,
  ref: (row) => row.ref,
  alt: (row) => row.alt,
  id: (row) => row.id,
  qual: (row) => row.qual,
  filter: (row) => row.filter,
  low_confidence: (row) => row.low_confidence?.toString(),
  origin: (row) => row.origin,
  gene: (row) => row.gene,
  genes: (row) => row.genes?.join(';'),
  transcript: (row) => row.transcript,
  consequence: (row) => row.consequence?.join('&'),
  impact: (row) => row.impact,
  hgvsc: (row) => row.hgvsc,
  hgvsp: (row) => row.hgvsp,
  partner_hgvsc: (row) => row.partner_hgvsc,
  partner_hgvsp: (row) => row.partner_hgvsp,
  amino_acids: (row) => row.amino_acids,
  on_mane_select: ({ on_mane_select: main }) =>
    main && [main.hgvsc ?? main.transcript, main.hgvsp, main.consequence.join('&')].filter(Boolean).join(' '),
  joint_effects: (row) =>
    row.joint_effects
      ?.map(({ sample, phase, consequence }) => `${sample}: ${consequence.join('&')} (phase ${phase})`)
      .join('; '),
  sift_prediction: (row) => row.sift?.prediction,
  sift_score: (row) => row.sift?.score,
  gnomad_status: (row) => row.gnomad_status,
  gnomad_af: (row) => row.gnomad?.af,
  gnomad_highest_af: (row) => row.gnomad?.highest_af,
  gnomad_homozygotes: (row) => row.gnomad?.homozygotes,
  gnomad_filters: (row) => row.gnomad?.filters.join(';'),
  clinvar_status: (row) => row.clinvar_status,
  clinvar_significance: (row) => row.clinvar?.significance,
  clinvar_stars: (row) => row.clinvar?.stars,
  clinvar_variation_id: (row) => row.clinvar?.variation_id,
  alphamissense: (row) => row.pathogenicity?.alphamissense?.score,
  revel: (row) => row.pathogenicity?.revel?.score,
  spliceai: (row) => row.pathogenicity?.spliceai?.score,
  sv_type: (row) => row.sv?.type,
  sv_end: (row) => row.sv?.end,
  sv_length: (row) => row.sv?.length,
  sv_rank: (row) => row.sv?.rank,
  sv_mate: (row) => row.sv?.mate && `${row.sv.mate.chrom}:${row.sv.mate.pos}`,
  sv_gnomad_status: (row) => row.sv?.gnomad_status,
  sv_gnomad_af: (row) => row.sv?.gnomad_af,
  sv_dgv_status: (row) => row.sv?.dgv_status,
  sv_dgv_af: (row) => row.sv?.dgv_af,
  sv_clinvar_count: (row) => row.sv?.clinvar_count,
  not_annotated: (row) => row.not_annotated?.code,
};

/** Read counts take a column each, since a spreadsheet reads `12,345` as one number. */
const CALL_CELLS: Record<string, (call: Genotype) => FlatCell> = {
  gt: (call) => call.gt,
  zygosity: (call) => call.zygosity,
  dp: (call) => call.dp,
  ad_ref: (call) => call.ad?.[0],
  ad_alt: (call) => call.ad?.[1],
  allele_fraction: (call) => call.allele_fraction,
  gq: (call) => call.gq,
  phase_set: (call) => call.phase_set,
};

/** Lays rows out as the lines of a spreadsheet. */
export class FlatLayout {
  readonly header: string[];
  private readonly cells: ((row: VariantRow) => FlatCell)[];

  constructor(samples: readonly string[], { extra_columns, track_columns }: TableDescription) {
    const columns: [string, (row: VariantRow) => FlatCell][] = Object.entries(ROW_CELLS);
    for (const sample of samples) {
      for (const [name, cell] of Object.entries(CALL_CELLS)) {
        columns.push([`${sample}.${name}`, (row) => cell(row.genotypes[sample])]);
      }
    }
    for (const name of track_columns) columns.push([`tracks.${name}`, (row) => row.tracks?.[name]]);
    for (const name of extra_columns ?? []) columns.push([`extra.${name}`, (row) => row.extra?.[name]]);
    this.header = columns.map(([name]) => name);
    this.cells = columns.map(([, cell]) => cell);
  }

  line(row: VariantRow): FlatCell[] {
    return this.cells.map((cell) => cell(row));
  }
}
