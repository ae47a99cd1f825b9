import {
  formatRange,
  type PlaceRange,
  type TranscriptConsequence,
} from '../consequence/transcript-consequence.js';
import type { Transcript } from '../consequence/transcript.js';
import { bySource, listFields } from '../rows/field.js';
import { SOURCE_FIELDS } from './source-fields.js';

// An entry's fields, in the runs that are written together.
const FEATURE_FIELDS = [
  'Allele',
  'Consequence',
  'IMPACT',
  'SYMBOL',
  'Gene',
  'Feature_type',
  'Feature',
  'BIOTYPE',
];
const PLACE_FIELDS = ['EXON', 'INTRON', 'HGVSc'];
export const PROTEIN_FIELDS = [
  'HGVSp',
  'cDNA_position',
  'CDS_position',
  'Protein_position',
  'Amino_acids',
  'Codons',
  'SIFT',
];
const MODEL_FIELDS = ['DISTANCE', 'STRAND', 'FLAGS', 'MANE_SELECT', 'MANE_PLUS_CLINICAL'];
const ALLELE_FIELDS = ['PICK', 'ALLELE_NUM', 'HGVSg', 'WARNING'];

export const TRANSCRIPT_FIELDS = [...FEATURE_FIELDS, ...PLACE_FIELDS, ...PROTEIN_FIELDS, ...MODEL_FIELDS];

export interface CsqOptions {
  scores?: boolean;
  /** The annotator's `trackColumns`. */
  trackColumns?: readonly string[];
}

/** The fields that the layers declare for CSQ. */
export function sourceSections({ scores = false }: CsqOptions): ReturnType<typeof bySource> {
  return bySource(
    listFields(SOURCE_FIELDS).filter(({ csq, path }) => csq && (scores || path[0] !== 'pathogenicity')),
  );
}

export function csqFields(options: CsqOptions): string[] {
  const declared = sourceSections(options).flatMap(({ fields }) => fields.map(({ csq }) => csq!));
  return [...TRANSCRIPT_FIELDS, ...ALLELE_FIELDS, ...declared, ...(options.trackColumns ?? [])];
}

const ESCAPES: Record<string, string> = { ',': '&', '|': '&', ';': '%3B', '=': '%3D' };

/** As VEP does it. */
export function escapeCsq(text: string | null): string {
  return text?.replace(/[,|;=\s]/g, (character) => ESCAPES[character] ?? '_') ?? '';
}

/** From `SYMBOL` to `BIOTYPE`. */
export function featureText({ symbol, geneId, id, biotype }: Transcript): string {
  return [symbol, geneId, 'Transcript', id, biotype].map(escapeCsq).join('|');
}

/** From `STRAND` to `MANE_PLUS_CLINICAL`. A MANE field holds the partner's accession, as in VEP. */
export function modelText(transcript: Transcript): string {
  const { strand, cds, mane, partnerId, id } = transcript;
  const flags = [
    cds?.startIncomplete && 'cds_start_NF',
    cds?.endIncomplete && 'cds_end_NF',
    (transcript.alignmentGaps || transcript.unalignedDifference) && 'differs_from_genome',
  ];
  const partner = escapeCsq(partnerId ?? id);
  const manes = [mane === 'select' ? partner : '', mane === 'plus_clinical' ? partner : ''];
  return [strand, flags.filter(Boolean).join('&'), ...manes].join('|');
}

/** `EXON` and `INTRON`. */
export function numbersText({ transcript, exons, introns }: TranscriptConsequence): string {
  const outOf = (range: PlaceRange | null, total: number): string =>
    range ? `${formatRange(range)}/${total}` : '';
  return `${outOf(exons, transcript.exons.length)}|${outOf(introns, transcript.exons.length - 1)}`;
}

/** From `HGVSp` to `SIFT`. */
export function proteinText(consequence: TranscriptConsequence): string {
  const cdna = formatRange(consequence.cdnaPosition);
  if (!consequence.coding) return `|${cdna}|||||`;
  const { hgvsp, cdsPosition, proteinPosition, aminoAcids, codons, sift } = consequence;
  const places = `${cdna}|${formatRange(cdsPosition)}|${formatRange(proteinPosition)}`;
  const siftText = sift ? `${sift.prediction}(${sift.score})` : '';
  return `${escapeCsq(hgvsp)}|${places}|${aminoAcids ?? ''}|${codons ?? ''}|${siftText}`;
}
