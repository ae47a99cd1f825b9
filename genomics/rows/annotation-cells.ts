import type { AnnotatedAllele } from '../annotation/allele-annotation.js';
import { impactOf, type Term, TERM } from '../consequence/terms.js';
import type { TranscriptConsequence } from '../consequence/transcript-consequence.js';
import type { Transcript } from '../consequence/transcript.js';
import type { AnnotatedStructural } from '../structural/annotation.js';
import type { CellWriter } from './cell-writer.js';
import { type Effect, formatEffects } from './effects.js';
import type { RowJointEffect, RowManeSelect } from './row.js';

const SHOWN_CELLS = 15;
const GNOMAD_CELLS = 6;
const CLINVAR_CELLS = 4;
const SCORE_CELLS = 4;
const LOOKUP_CELLS = 3 + GNOMAD_CELLS + CLINVAR_CELLS + SCORE_CELLS;
const STRUCTURAL_CELLS = 7;
const PATHOGENIC = /^(likely.)?pathogenic/i;

function geneOf({ symbol, geneId }: Transcript): string | null {
  return symbol ?? geneId;
}

function smallEffects({ consequences, impact, terms }: AnnotatedAllele): Effect[] {
  if (consequences.length === 0) return impact ? [{ gene: null, impact, terms }] : [];
  return consequences.map(({ transcript, impact, terms }) => ({ gene: geneOf(transcript), impact, terms }));
}

function onManeSelect({ shown, consequences }: AnnotatedAllele): RowManeSelect | null {
  if (!shown || shown.transcript.mane === 'select') return null;
  const gene = geneOf(shown.transcript);
  const main = consequences.find(
    ({ transcript }) => transcript.mane === 'select' && geneOf(transcript) === gene,
  );
  if (!main) return null;
  return { transcript: main.transcript.id, consequence: main.terms, hgvsc: main.hgvsc, hgvsp: main.hgvsp };
}

function jointEffect({ shown }: AnnotatedAllele, { consequence }: RowJointEffect): Effect {
  const termSet = consequence.reduce((set, term) => set | TERM[term as Term], 0);
  return { gene: shown && geneOf(shown.transcript), impact: impactOf(termSet), terms: consequence };
}

/** `sv.genes` is capped, with the gravest first. A gene beyond the cap gets the last listed gene's effect. */
function structuralEffects({ sv, geneSymbols, consequences, impact }: AnnotatedStructural): Effect[] {
  if (consequences.length === 0) return [];
  const listed = sv.genes.map((hit) => ({
    gene: hit.symbol,
    impact: hit.impact,
    terms: [hit.consequence],
  }));
  const named = new Set(sv.genes.map(({ symbol }) => symbol));
  const rest = geneSymbols
    .filter((gene) => !named.has(gene))
    .map((gene) => ({ impact, terms: consequences, ...listed.at(-1), gene }));
  return [...listed, ...rest, { gene: null, impact, terms: consequences }];
}

function sameEffects(
  first: readonly TranscriptConsequence[],
  second: readonly TranscriptConsequence[],
): boolean {
  if (first.length !== second.length) return false;
  for (let index = 0; index < first.length; index++) {
    if (first[index].transcript !== second[index].transcript) return false;
    if (first[index].termSet !== second[index].termSet) return false;
  }
  return true;
}

/** Writes a row's cells from `effects` to `sv`, in the order of `ANNOTATION_COLUMNS`. */
export class AnnotationCells {
  /** Neighbouring rows mostly lie in one intron or between the same genes, and share their first cells. */
  private previous: AnnotatedAllele | null = null;
  private previousCells: Buffer = Buffer.alloc(0);

  constructor(private readonly out: CellWriter) {}

  write(
    small: AnnotatedAllele | null,
    structural: AnnotatedStructural | null,
    jointEffects: readonly RowJointEffect[] | null,
    calledEnd: number | null = null,
  ): void {
    const { out } = this;
    if (small) {
      if (structural || jointEffects) this.writeCombinedEffects(small, structural, jointEffects);
      else this.writeEffects(small);
      this.writeNames(small);
      this.writeLookups(small);
    } else {
      if (structural) this.writeStructuralEffects(structural);
      else out.empty(SHOWN_CELLS);
      out.empty(LOOKUP_CELLS);
    }
    out.textCell(jointEffects && JSON.stringify(jointEffects));
    if (structural) this.writeStructural(structural);
    else this.writeCalledEnd(calledEnd);
  }

  /** An unannotated structural allele keeps its end, so that a region inside it finds it. */
  private writeCalledEnd(end: number | null): void {
    const { out } = this;
    out.empty();
    out.numberCell(end);
    out.empty(STRUCTURAL_CELLS - 2);
  }

  private writeEffects(small: AnnotatedAllele): void {
    const { out, previous } = this;
    const repeats =
      previous !== null &&
      previous.impact === small.impact &&
      previous.shown?.transcript === small.shown?.transcript &&
      sameEffects(previous.consequences, small.consequences);
    if (repeats) return out.bytes(this.previousCells);
    const start = out.length;
    this.writeShown(small, smallEffects(small));
    this.previous = small;
    this.previousCells = Buffer.from(out.buffer.subarray(start, out.length));
  }

  private writeCombinedEffects(
    small: AnnotatedAllele,
    structural: AnnotatedStructural | null,
    jointEffects: readonly RowJointEffect[] | null,
  ): void {
    this.writeShown(small, [
      ...smallEffects(small),
      ...(structural ? structuralEffects(structural) : []),
      ...(jointEffects ?? []).map((effect) => jointEffect(small, effect)),
    ]);
  }

  private writeShown({ shown, terms, impact }: AnnotatedAllele, effects: Effect[]): void {
    const { out } = this;
    out.textCell(formatEffects(effects));
    out.textCell(shown && geneOf(shown.transcript));
    out.textCell(shown?.transcript.id);
    out.textCell(terms.join('&'));
    out.textCell(impact);
    out.textCell(shown?.transcript.partnerId);
    out.textCell(shown?.transcript.partnerProteinId);
  }

  private writeNames(small: AnnotatedAllele): void {
    const { shown, sift, hasSequence } = small;
    const { out } = this;
    const main = onManeSelect(small);
    out.textCell(shown?.hgvsc);
    out.textCell(shown?.hgvsp);
    out.textCell(shown?.aminoAcids);
    out.textCell(main && JSON.stringify(main));
    out.textCell(sift?.prediction);
    out.numberCell(sift?.score);
    out.textCell(sift?.source);
    out.textCell(hasSequence ? 't' : 'f');
  }

  private writeLookups(small: AnnotatedAllele): void {
    const { gnomadStatus, gnomad, clinvarStatus, clinvar, scores, tracks } = small;
    const { out } = this;
    out.textCell(gnomadStatus);
    if (gnomad) {
      out.numberCell(gnomad.af);
      out.numberCell(gnomad.ac);
      out.numberCell(gnomad.an);
      out.numberCell(gnomad.homozygotes);
      out.numberCell(gnomad.highestGroup?.af);
      out.textCell(gnomad.filters.length > 0 ? gnomad.filters.join(';') : null);
    } else out.empty(GNOMAD_CELLS);

    out.textCell(clinvarStatus);
    if (clinvar) {
      out.textCell(clinvar.significance);
      out.textCell(clinvar.classification);
      out.numberCell(clinvar.stars);
      out.numberCell(clinvar.variationId);
    } else out.empty(CLINVAR_CELLS);

    if (scores) {
      out.numberCell(scores.alphamissense?.score);
      out.textCell(scores.alphamissense?.class);
      out.numberCell(scores.revel?.score);
      out.numberCell(scores.spliceai?.score);
    } else out.empty(SCORE_CELLS);
    out.textCell(tracks && JSON.stringify(tracks));
  }

  private writeStructuralEffects(structural: AnnotatedStructural): void {
    const { out } = this;
    const [first] = structural.sv.genes;
    const cells = [
      formatEffects(structuralEffects(structural)),
      first?.symbol,
      first?.transcript,
      structural.consequences.join('&'),
      structural.consequences.length > 0 ? structural.impact : null,
    ];
    for (const cell of cells) out.textCell(cell);
    out.empty(SHOWN_CELLS - cells.length);
  }

  private writeStructural({ sv }: AnnotatedStructural): void {
    const { out } = this;
    out.textCell(sv.type);
    out.numberCell(sv.end);
    out.numberCell(sv.length);
    out.numberCell(sv.rank);
    out.numberCell(sv.gnomad_af);
    out.textCell(sv.clinvar.some(({ significance }) => PATHOGENIC.test(significance)) ? 't' : 'f');
    out.textCell(JSON.stringify(sv));
  }
}
