import type { Warning } from '../../common/warning.js';
import { GenomicChange } from '../consequence/change.js';
import { ConsequencePredictor, FLANK_LENGTH } from '../consequence/predictor.js';
import { type Impact, impactOf, TERM, type Term, termsOf, type TermSet } from '../consequence/terms.js';
import type { SiftPrediction, TranscriptConsequence } from '../consequence/transcript-consequence.js';
import { mayDifferUnseen, type Transcript } from '../consequence/transcript.js';
import type { AlleleReader, Miss } from '../reference/alleles/lookup.js';
import { knownChromosome } from '../reference/assemblies.js';
import type { Bundle } from '../reference/bundle.js';
import { type Contig, type Genome, UNKNOWN_BASE } from '../reference/genome.js';
import { clinvarLayer } from '../reference/layers/clinvar/index.js';
import type { ClinvarRecord } from '../reference/layers/clinvar/record.js';
import { gnomadLayer, type GnomadReader } from '../reference/layers/gnomad/index.js';
import type { GnomadRecord } from '../reference/layers/gnomad/record.js';
import { whyUnlisted } from '../reference/layers/gnomad/unlisted.js';
import { siftLayer } from '../reference/layers/sift/index.js';
import { transcriptsLayer, type TranscriptsReader } from '../reference/layers/transcripts/index.js';
import { openTracks, type Tracks } from '../reference/tracks.js';
import { type Allele, normalizeAllele } from '../reference/allele.js';
import type {
  AlleleAnnotation,
  AnnotatedAllele,
  LookupStatus,
  SkippedAllele,
  SkipReason,
} from './allele-annotation.js';
import { type ScoreLookup, scoreLookup } from './scores.js';
import { TranscriptChooser } from './shown-transcript.js';

export interface AnnotatorOptions {
  /** Add the pathogenicity scores. */
  scores?: boolean;
  /** Accessions to show for their genes, in place of MANE Select. */
  pinnedTranscripts?: readonly string[];
}

/** The transcripts near this many bases are fetched at once, since sorted input stays there for a while. */
const WINDOW_LENGTH = 32_768;
/** Left-aligning moves an allele back past its neighbours. */
const WINDOW_LOOKBACK = 256;
const SIFT_CUTOFF = 0.05;
const NO_CONSEQUENCES: readonly TranscriptConsequence[] = [];
const UNALIGNED_MODELS: Warning = {
  code: 'transcript_not_aligned',
  message:
    "The installed RefSeq gene models have no alignments to the genome, so c. and p. positions are wrong on the few transcripts that differ from it. NCBI's own GFF3 has them.",
};
const IS_BASE = new Uint8Array(128);
for (const letter of 'ACGTN') IS_BASE[letter.charCodeAt(0)] = 1;

/** Annotates small variants from one bundle. It is fastest on sorted input, and right on any. */
export class AlleleAnnotator {
  private readonly genome: Genome;
  private readonly transcripts: TranscriptsReader | null;
  private readonly gnomad: GnomadReader | null;
  private readonly clinvar: AlleleReader<ClinvarRecord> | null;
  private readonly scores: ScoreLookup | null;
  private readonly tracks: Tracks | null;
  private readonly predictor: ConsequencePredictor;
  private readonly chooser: TranscriptChooser;

  private contigName: string | null = null;
  private contig: Contig | null = null;
  private genomicPrefix = '';
  private hasGeneModels = false;
  private windowStart = 0;
  private windowEnd = 0;
  private window: Transcript[] = [];
  private metUnalignedModel = false;

  constructor(
    private readonly bundle: Bundle,
    { scores = false, pinnedTranscripts = [] }: AnnotatorOptions = {},
  ) {
    this.genome = bundle.genome;
    this.transcripts = bundle.layer(transcriptsLayer);
    this.gnomad = bundle.layer(gnomadLayer);
    this.clinvar = bundle.layer(clinvarLayer);
    this.scores = scores ? scoreLookup(bundle) : null;
    this.tracks = openTracks(bundle);
    this.predictor = new ConsequencePredictor(bundle.genome, bundle.layer(siftLayer));
    this.chooser = new TranscriptChooser(this.transcripts, pinnedTranscripts);
  }

  /** The names of the values in an annotation's `tracks`. */
  get trackColumns(): readonly string[] {
    return this.tracks?.columns ?? [];
  }

  /** About the options and the gene models, such as a pinned transcript that the bundle lacks. */
  get warnings(): readonly Warning[] {
    return this.metUnalignedModel ? [...this.chooser.warnings, UNALIGNED_MODELS] : this.chooser.warnings;
  }

  /** Takes REF and one ALT as a VCF writes them. Every spelling of a change gives the same answer. */
  annotate(contigName: string, pos: number, ref: string, alt: string): AlleleAnnotation {
    if (!isBases(ref) || !isBases(alt)) {
      const [upperRef, upperAlt] = [ref.toUpperCase(), alt.toUpperCase()];
      if (isBases(upperRef) && isBases(upperAlt)) return this.annotate(contigName, pos, upperRef, upperAlt);
      return skipped(whyNotBases(alt));
    }
    if (contigName !== this.contigName) this.enterContig(contigName);
    const { genome, contig } = this;
    if (contig === null) return skipped('unknown_contig');
    if (!(pos >= 1 && pos + ref.length - 1 <= contig.length)) return skipped('outside_contig');

    let hasSequence = true;
    for (let at = 0; at < ref.length; at++) {
      const base = genome.baseAt(contig, pos + at);
      if (base === UNKNOWN_BASE) hasSequence = false;
      else if (base !== ref.charCodeAt(at)) return skipped('ref_mismatch');
    }
    if (ref === alt) return skipped('same_as_reference');
    return this.annotateAllele(normalizeAllele(genome, { contig, pos, ref, alt }), hasSequence);
  }

  private annotateAllele(allele: Allele, hasSequence: boolean): AnnotatedAllele {
    const change = new GenomicChange(this.genome, allele, hasSequence);
    const consequences = this.consequencesOf(change);
    let allTerms = consequences.length === 0 && this.isModelled(change) ? TERM.intergenic_variant : 0;
    for (let index = 0; index < consequences.length; index++) allTerms |= consequences[index].termSet;
    const annotation = new Annotation(
      allele,
      change,
      this.genomicPrefix,
      consequences,
      this.chooser.choose(consequences),
      allTerms,
      this.lookUpGnomad(allele),
      this.clinvar?.lookup(allele) ?? 'not_installed',
    );
    if (allTerms & TERM.missense_variant) addGnomadSift(annotation);
    if (this.scores) annotation.scores = this.scores(annotation);
    if (this.tracks) annotation.tracks = this.tracks.values(allele);
    return annotation;
  }

  /** An allele is absent only where gnomAD would have listed it, had anyone carried it. */
  private lookUpGnomad(allele: Allele): GnomadRecord | Miss | 'not_installed' {
    if (!this.gnomad) return 'not_installed';
    const result = this.gnomad.lookup(allele);
    return result === 'absent' && whyUnlisted(this.genome, this.gnomad, allele) ? 'not_covered' : result;
  }

  private enterContig(name: string): void {
    const contig = this.genome.contig(name);
    this.contigName = name;
    this.contig = contig;
    this.windowEnd = -1;
    if (contig === null) return;
    const chromosome = knownChromosome(this.bundle.assembly, contig.name);
    const isReal = chromosome?.length === contig.length;
    const accession = isReal ? chromosome.accession : contig.name;
    this.genomicPrefix = `${accession}:${contig.mitochondrial ? 'm' : 'g'}.`;
    // Every real chromosome has genes, so with none installed "intergenic" would be a guess.
    this.hasGeneModels =
      this.transcripts !== null && (!(isReal || contig.mitochondrial) || this.transcripts.covers(contig));
  }

  private isModelled({ contig, start }: GenomicChange): boolean {
    return this.hasGeneModels && (this.transcripts!.regions?.contains(contig, start, start) ?? true);
  }

  private consequencesOf(change: GenomicChange): readonly TranscriptConsequence[] {
    const { contig, start, end } = change;
    if (Math.min(start, end) < this.windowStart || Math.max(start, end) > this.windowEnd) {
      this.windowStart = start - WINDOW_LOOKBACK;
      this.windowEnd = end + WINDOW_LENGTH;
      this.window =
        this.transcripts?.overlapping(
          contig,
          this.windowStart - FLANK_LENGTH,
          this.windowEnd + FLANK_LENGTH,
        ) ?? [];
      this.metUnalignedModel ||= this.window.some((near) => mayDifferUnseen(near, this.bundle.assembly));
    }
    let consequences: TranscriptConsequence[] | null = null;
    for (const transcript of this.window) {
      if (transcript.start - FLANK_LENGTH > end) break;
      if (transcript.end + FLANK_LENGTH >= start)
        (consequences ??= []).push(this.predictor.predict(transcript, change));
    }
    return consequences ?? NO_CONSEQUENCES;
  }
}

class Annotation implements AnnotatedAllele {
  readonly status = 'annotated';
  scores: AnnotatedAllele['scores'] = null;
  tracks: readonly (string | null)[] | null = null;

  constructor(
    readonly allele: Allele,
    readonly change: GenomicChange,
    readonly genomicPrefix: string,
    readonly consequences: readonly TranscriptConsequence[],
    readonly shown: TranscriptConsequence | null,
    readonly allTerms: TermSet,
    private readonly gnomadResult: GnomadRecord | Miss | 'not_installed',
    private readonly clinvarResult: ClinvarRecord | Miss | 'not_installed',
  ) {}

  get contig(): Contig {
    return this.allele.contig;
  }

  get hasSequence(): boolean {
    return this.change.hasSequence;
  }

  get terms(): readonly Term[] {
    return termsOf(this.shown?.termSet ?? this.allTerms);
  }

  get impact(): Impact | null {
    return this.allTerms === 0 ? null : impactOf(this.shown?.termSet ?? this.allTerms);
  }

  get hgvsg(): string | null {
    const named = this.change.namedAlong(1);
    if (!named) return null;
    return `${this.genomicPrefix}${named.low}${named.high > named.low ? `_${named.high}` : ''}${named.edit}`;
  }

  get sift(): SiftPrediction | null {
    return this.shown?.sift ?? null;
  }

  get gnomadStatus(): LookupStatus {
    return typeof this.gnomadResult === 'string' ? this.gnomadResult : 'found';
  }

  get gnomad(): GnomadRecord | null {
    return typeof this.gnomadResult === 'string' ? null : this.gnomadResult;
  }

  get clinvarStatus(): LookupStatus {
    return typeof this.clinvarResult === 'string' ? this.clinvarResult : 'found';
  }

  get clinvar(): ClinvarRecord | null {
    return typeof this.clinvarResult === 'string' ? null : this.clinvarResult;
  }
}

/** gnomAD's score is for a gene's main transcript, so other isoforms do not get it. */
function addGnomadSift({ gnomad, consequences, shown }: AnnotatedAllele): void {
  const score = gnomad?.siftMax ?? null;
  if (score === null) return;
  for (const consequence of consequences) {
    if (consequence !== shown && consequence.transcript.mane !== 'select') continue;
    consequence.fallbackSift = {
      prediction: score < SIFT_CUTOFF ? 'deleterious' : 'tolerated',
      score,
      source: 'gnomad',
    };
  }
}

function isBases(text: string): boolean {
  for (let at = 0; at < text.length; at++) if (IS_BASE[text.charCodeAt(at)] !== 1) return false;
  return text.length > 0;
}

function whyNotBases(alt: string): SkipReason {
  if (alt === '*') return 'spanning_deletion';
  if (alt === '.' || alt === '<NON_REF>' || alt === '<*>') return 'no_alternate';
  return /^<.+>$|[[\]]|^\.[ACGTN]+$|^[ACGTN]+\.$/i.test(alt) ? 'symbolic_allele' : 'invalid_allele';
}

function skipped(reason: SkipReason): SkippedAllele {
  return { status: 'skipped', reason };
}
