import { evidenceLabel, scoreEvidence, type ScoreName } from '../../genomics/annotation/score-strengths.js';
import { decodeExtra } from '../../genomics/formats/table/carrier.js';
import { genesOf, parseEffects } from '../../genomics/rows/effects.js';
import { notAnnotatedDetail } from '../../genomics/rows/not-annotated.js';
import type {
  ANNOTATION_COLUMNS,
  CALL_COLUMNS,
  SITE_COLUMNS,
  TableDescription,
} from '../../genomics/rows/row-file.js';
import type { Genotype, RowScore, RowScores, VariantRow } from '../../genomics/rows/row.js';
import { zygosityOfLetter } from '../../genomics/rows/zygosity.js';

type Value<Type> = (Type extends 'VARCHAR' ? string : Type extends 'BOOLEAN' ? boolean : number) | null;
type Columns<Types> = { [Name in keyof Types]: Value<Types[Name]> };
type Calls = Columns<typeof CALL_COLUMNS>;

/** A row as Parquet holds it. With several samples each call column is a list. */
export type StoredRow = Columns<typeof SITE_COLUMNS & typeof ANNOTATION_COLUMNS> & {
  [Name in keyof Calls]: Calls[Name] | Calls[Name][];
} & { row_id: number; record: number; alt_index: number };

function genotypeOf(row: StoredRow, sample: number): Genotype {
  const value = <Item>(cell: Item | Item[]): Item => (Array.isArray(cell) ? cell[sample] : cell);
  const [reference, alternate] = [value(row.ad_ref), value(row.ad_alt)];
  return {
    gt: value(row.gt) || null,
    dp: value(row.dp),
    ad: reference === null && alternate === null ? null : [reference, alternate],
    gq: value(row.gq),
    allele_fraction: value(row.allele_fraction),
    phase_set: value(row.phase_set),
    zygosity: zygosityOfLetter(row.zygosity![sample]),
  };
}

function scoreOf(name: ScoreName, score: number | null): RowScore | null {
  if (score === null) return null;
  const evidence = scoreEvidence(name, score);
  return { score, acmg: evidence && evidenceLabel(evidence) };
}

function scoresOf(row: StoredRow): RowScores | null {
  const alphamissense = scoreOf('alphamissense', row.alphamissense);
  const revel = scoreOf('revel', row.revel);
  const spliceai = scoreOf('spliceai', row.spliceai);
  if (!alphamissense && !revel && !spliceai) return null;
  return {
    alphamissense: alphamissense && { ...alphamissense, class: row.alphamissense_class },
    revel,
    spliceai,
  };
}

function lookupsOf(
  row: StoredRow,
): Pick<VariantRow, 'gnomad' | 'gnomad_status' | 'clinvar' | 'clinvar_status'> {
  const gnomad = {
    af: row.gnomad_af,
    ac: row.gnomad_ac,
    an: row.gnomad_an,
    homozygotes: row.gnomad_homozygotes,
    highest_af: row.gnomad_highest_af,
    filters: row.gnomad_filters?.split(';') ?? [],
  };
  const clinvar = {
    significance: row.clinvar_significance,
    classification: row.clinvar_class,
    stars: row.clinvar_stars,
    variation_id: row.clinvar_variation_id,
  } as VariantRow['clinvar'];
  return {
    gnomad: row.gnomad_status === 'found' ? gnomad : null,
    gnomad_status: row.gnomad_status as VariantRow['gnomad_status'],
    clinvar: row.clinvar_status === 'found' ? clinvar : null,
    clinvar_status: row.clinvar_status as VariantRow['clinvar_status'],
  };
}

function onAccession(accession: string | null, name: string | null): string | null {
  return accession && name && `${accession}:${name.slice(name.indexOf(':') + 1)}`;
}

function tracksOf({ tracks }: StoredRow, { track_columns }: TableDescription): VariantRow['tracks'] {
  if (tracks === null) return null;
  const values: (string | null)[] = JSON.parse(tracks);
  return Object.fromEntries(track_columns.map((name, index) => [name, values[index]]));
}

/** The row as the API gives it, with the genotypes of the samples at these places, counted from 0. */
export function variantRow(row: StoredRow, table: TableDescription, samples: readonly number[]): VariantRow {
  const { row_id, chrom, pos, ref, alt, id, qual, filter, gene, transcript, hgvsc, hgvsp, amino_acids } = row;
  const sift = {
    prediction: row.sift_prediction,
    score: row.sift_score,
    source: row.sift_source,
  } as VariantRow['sift'];
  const code = row.not_annotated;
  return {
    ...{ row_id, chrom, pos, ref, alt, id, qual, filter },
    low_confidence: row.low_confidence || null,
    origin: row.origin,
    genotypes: Object.fromEntries(samples.map((sample) => [table.samples[sample], genotypeOf(row, sample)])),
    gene,
    genes: row.effects === null ? null : genesOf(parseEffects(row.effects)),
    transcript,
    consequence: row.consequence?.split('&') ?? null,
    impact: row.impact as VariantRow['impact'],
    hgvsc,
    hgvsp,
    partner_hgvsc: onAccession(row.partner_transcript, hgvsc),
    partner_hgvsp: onAccession(row.partner_protein, hgvsp),
    amino_acids,
    on_mane_select: JSON.parse(row.on_mane_select ?? 'null'),
    joint_effects: JSON.parse(row.joint_effects ?? 'null'),
    sift: row.sift_prediction === null ? null : sift,
    ...lookupsOf(row),
    pathogenicity: scoresOf(row),
    sv: JSON.parse(row.sv ?? 'null'),
    tracks: tracksOf(row, table),
    extra: table.extra_columns && decodeExtra(table.extra_columns, row.extra),
    has_sequence: row.has_sequence,
    not_annotated:
      code === null ? null : { code, detail: row.not_annotated_detail ?? notAnnotatedDetail(code) },
  };
}
