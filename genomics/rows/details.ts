import type { AnnotatedAllele } from '../annotation/allele-annotation.js';
import type { Impact } from '../consequence/terms.js';
import type {
  PlaceRange,
  SiftPrediction,
  TranscriptConsequence,
} from '../consequence/transcript-consequence.js';
import type { ManeStatus } from '../consequence/transcript.js';
import type {
  ClinvarCondition,
  ClinvarRecord,
  SomaticAssertion,
} from '../reference/layers/clinvar/record.js';
import type { GnomadRecord, GroupCounts } from '../reference/layers/gnomad/record.js';

export interface TranscriptDetail {
  gene: string | null;
  gene_id: string | null;
  transcript: string;
  /** The identical transcript of the other provider, where MANE pairs them. */
  partner_transcript: string | null;
  biotype: string;
  mane: ManeStatus | null;
  canonical: boolean;
  strand: 1 | -1;
  /** Whether this is the one that the row shows. */
  shown: boolean;
  consequence: string[];
  impact: Impact;
  /** Such as `10/23`. */
  exon: string | null;
  intron: string | null;
  hgvsc: string | null;
  hgvsp: string | null;
  partner_hgvsc: string | null;
  partner_hgvsp: string | null;
  amino_acids: string | null;
  codons: string | null;
  distance: number | null;
  sift: SiftPrediction | null;
}

export interface FrequencyDetail extends Omit<GroupCounts, 'name'> {
  hemizygotes: number | null;
  faf95: number | null;
  highest_group: string | null;
  groups: GroupCounts[];
  filters: string[];
  release: string;
}

export interface ClinvarDetail {
  variation_id: number | null;
  significance: string | null;
  review_status: string | null;
  stars: number;
  conflicts: { significance: string; submissions: number }[];
  conditions: ClinvarCondition[];
  oncogenicity: SomaticAssertion | null;
  somatic_impact: SomaticAssertion | null;
  rsids: string[];
  release: string;
}

/** What a row leaves out of an allele's annotation. */
export interface AlleleDetails {
  hgvsg: string | null;
  transcripts: TranscriptDetail[] | null;
  gnomad: FrequencyDetail | null;
  clinvar: ClinvarDetail | null;
}

export const NO_DETAILS: AlleleDetails = { hgvsg: null, transcripts: null, gnomad: null, clinvar: null };

function numbered(range: PlaceRange | null, total: number): string | null {
  return range && `${[...new Set(range.filter((place) => place !== null))].join('-')}/${total}`;
}

function transcriptDetail(effect: TranscriptConsequence, shown: boolean): TranscriptDetail {
  const { transcript } = effect;
  return {
    gene: transcript.symbol,
    gene_id: transcript.geneId,
    transcript: transcript.id,
    partner_transcript: transcript.partnerId,
    biotype: transcript.biotype,
    mane: transcript.mane,
    canonical: transcript.canonical,
    strand: transcript.strand,
    shown,
    consequence: [...effect.terms],
    impact: effect.impact,
    exon: numbered(effect.exons, transcript.exons.length),
    intron: numbered(effect.introns, transcript.exons.length - 1),
    hgvsc: effect.hgvsc,
    hgvsp: effect.hgvsp,
    partner_hgvsc: effect.partnerHgvsc,
    partner_hgvsp: effect.partnerHgvsp,
    amino_acids: effect.aminoAcids,
    codons: effect.codons,
    distance: effect.distance,
    sift: effect.sift,
  };
}

function frequencyDetail(record: GnomadRecord): FrequencyDetail {
  const { af, ac, an, homozygotes, hemizygotes, faf95, release } = record;
  const groups = record.groups.map(({ name, af, ac, an, homozygotes }) => ({
    name,
    af,
    ac,
    an,
    homozygotes,
  }));
  const highest_group = record.highestGroup?.name ?? null;
  return {
    af,
    ac,
    an,
    homozygotes,
    hemizygotes,
    faf95,
    highest_group,
    groups,
    filters: [...record.filters],
    release,
  };
}

function clinvarDetail(record: ClinvarRecord): ClinvarDetail {
  return {
    variation_id: record.variationId,
    significance: record.significance,
    review_status: record.reviewStatus,
    stars: record.stars,
    conflicts: [...record.conflicts],
    conditions: [...record.conditions],
    oncogenicity: record.oncogenicity,
    somatic_impact: record.somaticImpact,
    rsids: [...record.rsids],
    release: record.release,
  };
}

/** The shown transcript comes first. */
export function alleleDetails(annotation: AnnotatedAllele, shownTranscript: string | null): AlleleDetails {
  const { hgvsg, consequences, gnomad, clinvar } = annotation;
  const transcripts = consequences
    .map((effect) => transcriptDetail(effect, effect.transcript.id === shownTranscript))
    .sort((first, second) => Number(second.shown) - Number(first.shown));
  return {
    hgvsg,
    transcripts,
    gnomad: gnomad && frequencyDetail(gnomad),
    clinvar: clinvar && clinvarDetail(clinvar),
  };
}
