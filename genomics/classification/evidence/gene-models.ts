import type { AnnotatedAllele } from '../../annotation/allele-annotation.js';

import { BoundedCache } from '../../consequence/bounded-cache.js';
import { GenomicChange } from '../../consequence/change.js';
import { ConsequencePredictor } from '../../consequence/predictor.js';
import { TranscriptSequences } from '../../consequence/sequence.js';
import { severityRank, TERM } from '../../consequence/terms.js';
import type { TranscriptConsequence } from '../../consequence/transcript-consequence.js';
import type { Transcript } from '../../consequence/transcript.js';
import type { Bundle } from '../../reference/bundle.js';
import { clinvarLayer } from '../../reference/layers/clinvar/index.js';
import { functionalLayer } from '../../reference/layers/functional/index.js';
import { maxentscanLayer } from '../../reference/layers/maxentscan/index.js';
import { transcriptsLayer } from '../../reference/layers/transcripts/index.js';
import { effectOn } from './effect.js';
import { isBenign, isPathogenic, type KnownVariant, KnownVariants } from './known-variants.js';

const CACHED_GENES = 1000;

/** A bundle's transcripts, with their proteins and ClinVar's variants placed on them. */
export class GeneModels {
  private readonly predictor: ConsequencePredictor;
  private readonly sequences: TranscriptSequences;
  private readonly known = new BoundedCache(
    CACHED_GENES,
    (_key: string): { variants?: KnownVariants } => ({}),
  );
  private readonly standIns = new BoundedCache(
    CACHED_GENES,
    (symbol: string) => this.bundle.layer(transcriptsLayer)?.byGene(symbol)[0]?.id ?? null,
  );

  constructor(private readonly bundle: Bundle) {
    this.predictor = new ConsequencePredictor(bundle.genome);
    this.sequences = new TranscriptSequences(bundle.genome);
  }

  /**
   * The consequence to classify: the worst on a MANE transcript, or on a gene's stand-in for one. Panels number
   * residues on those, and an exon that they lack is rarely of clinical weight. `named` narrows it to one gene.
   */
  relevant({ consequences, shown }: AnnotatedAllele, named: string | null): TranscriptConsequence | null {
    const asked = consequences.find(
      ({ transcript }) => transcript.id === named || transcript.partnerId === named,
    );
    if (named !== null && asked?.transcript.mane) return asked;
    const gene = named === null ? undefined : asked?.transcript.symbol;
    const rank = ({ termSet, transcript }: TranscriptConsequence) =>
      severityRank(termSet) + (transcript.mane === 'plus_clinical' ? 0.5 : 0) + (transcript.cds ? 0 : 100);
    const [worst] = consequences
      .filter(({ transcript, distance }) =>
        gene
          ? transcript.symbol === gene
          : distance === null || transcript.symbol === shown?.transcript.symbol,
      )
      .filter(
        ({ transcript: { mane, id, symbol } }) =>
          mane !== null || (symbol !== null && id === this.standIns.get(symbol)),
      )
      .sort((a, b) => rank(a) - rank(b));
    return worst ?? (gene ? asked! : shown);
  }

  /** An indel that seems to break a splice site, but can be read as lying in the exon beside it, spares the site. */
  readInExon(consequence: TranscriptConsequence): TranscriptConsequence {
    const { transcript, change, termSet } = consequence;
    const shifted =
      termSet & (TERM.splice_acceptor_variant | TERM.splice_donor_variant) && change.namedAlong(1);
    if (!shifted || !transcript.exons.some(({ start, end }) => shifted.start >= start && shifted.end <= end))
      return consequence;
    const { genome } = this.bundle;
    const ref = genome.bases(change.contig, shifted.start - 1, shifted.end);
    const allele = { contig: change.contig, pos: shifted.start - 1, ref, alt: ref[0] + shifted.alt };
    return this.predictor.predict(transcript, new GenomicChange(genome, allele, true));
  }

  /** Empty for a non-coding transcript, and null where its sequence is not known. */
  protein(transcript: Transcript): string | null {
    return transcript.cds ? (this.sequences.of(transcript)?.protein ?? null) : '';
  }

  /** Null without ClinVar. */
  knownVariants(transcript: Transcript): KnownVariants | null {
    if (!this.bundle.layer(clinvarLayer)) return null;
    return (this.known.get(`${transcript.contig.name} ${transcript.id}`).variants ??=
      this.placeClinvar(transcript));
  }

  private placeClinvar(transcript: Transcript): KnownVariants {
    const protein = this.protein(transcript) ?? '';
    const { genome } = this.bundle;
    const functional = this.bundle.layer(functionalLayer);
    const splicing = this.bundle.layer(maxentscanLayer);
    const variants: KnownVariant[] = [];
    for (const record of this.bundle
      .layer(clinvarLayer)!
      .inRange(transcript.contig, transcript.start, transcript.end)) {
      const { classification } = record;
      const pathogenic = isPathogenic(classification);
      if (!(pathogenic || isBenign(classification)) || record.stars === 0) continue;
      const { contig, pos, ref } = record.allele;
      const change = new GenomicChange(
        genome,
        record.allele,
        genome.hasSequence(contig, pos, pos + ref.length - 1),
      );
      const consequence = this.predictor.predict(transcript, change);
      // Most benign records are silent or intronic, and no rule reads those.
      if (!pathogenic && consequence.impact !== 'HIGH' && consequence.impact !== 'MODERATE') continue;
      const effect = effectOn(consequence, protein);
      const measurements = (effect.kind === 'missense' && functional?.measurements(consequence)) || [];
      variants.push({
        record,
        pathogenic,
        effect,
        measurements,
        name: () => consequence.hgvsp ?? consequence.hgvsc,
        spliceScore: () => splicing?.predict(consequence)?.score ?? null,
      });
    }
    return new KnownVariants(variants);
  }
}
