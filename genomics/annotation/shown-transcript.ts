import type { Warning } from '../../common/warning.js';
import { IMPACTS, severityRank, TERM } from '../consequence/terms.js';
import { FLANKING_TERMS, type TranscriptConsequence } from '../consequence/transcript-consequence.js';
import { codingLength, preferenceRank, type Transcript } from '../consequence/transcript.js';
import type { TranscriptsReader } from '../reference/layers/transcripts/types.js';
import { geneOf } from '../rows/effects.js';

/** After the three impacts above MODIFIER, what makes a transcript worth showing, best first. */
const STANDING = { smallRnaExon: 3, inside: 4, besideMain: 5, insideDoubtful: 6, beside: 7 };
const NON_CODING_EXON = TERM.non_coding_transcript_exon_variant | TERM.mature_miRNA_variant;
const SMALL_RNA = /^(?:Mt_)?(?:t|r|mi|sn|sno|sca|vault_|RNase_MRP_|RNase_P_|telomerase_)RNA$|^ribozyme$/;
/** Every term that sorts before this one has an impact above MODIFIER. */
const GRAVE_TERMS = TERM.coding_sequence_variant - 1;

/** Chooses the transcript that a row shows: MANE Select, unless a relevant one has a higher impact. */
export class TranscriptChooser {
  /** One for each pin that the bundle lacks. */
  readonly warnings: Warning[] = [];
  private readonly pinnedIds = new Set<string>();

  constructor(transcripts: TranscriptsReader | null, pins: readonly string[]) {
    for (const pin of pins) {
      const [transcript] = transcripts?.byAccession(pin) ?? [];
      if (transcript) this.pinnedIds.add(transcript.id);
      else {
        const message = `The pinned transcript ${pin} is not in this bundle, so its gene shows the usual transcript.`;
        this.warnings.push({ code: 'pinned_transcript_missing', message });
      }
    }
  }

  choose(consequences: readonly TranscriptConsequence[]): TranscriptConsequence | null {
    if (consequences.length < 2) return consequences[0] ?? null;
    const candidates = this.pinnedIds.size > 0 ? this.withoutUnpinnedIsoforms(consequences) : consequences;
    let best = candidates[0];
    let bestOrder = Infinity;
    for (const candidate of candidates) {
      const { transcript, termSet } = candidate;
      const preference = this.isPinned(transcript) ? 0 : preferenceRank(transcript);
      const order = (standing(candidate, preference === 0) * 16 + preference) * 32 + severityRank(termSet);
      if (order < bestOrder || (order === bestOrder && isCloser(candidate, best))) {
        best = candidate;
        bestOrder = order;
      }
    }
    return best;
  }

  private isPinned({ id }: Transcript): boolean {
    return this.pinnedIds.size > 0 && this.pinnedIds.has(id);
  }

  private withoutUnpinnedIsoforms(consequences: readonly TranscriptConsequence[]): TranscriptConsequence[] {
    const pinnedGenes = consequences
      .filter(({ transcript }) => this.isPinned(transcript))
      .map(({ transcript }) => geneOf(transcript));
    return consequences.filter(
      (other) => this.isPinned(other.transcript) || !pinnedGenes.includes(geneOf(other.transcript)),
    );
  }
}

function standing(consequence: TranscriptConsequence, isMain: boolean): number {
  const { transcript, termSet } = consequence;
  if (termSet & FLANKING_TERMS) return isMain ? STANDING.besideMain : STANDING.beside;
  if (transcript.lowConfidence && !isMain) return STANDING.insideDoubtful;
  if (termSet & GRAVE_TERMS && (transcript.cds || transcript.mane || isMain))
    return IMPACTS.indexOf(consequence.impact);
  // A coding change that could not be read may be anything, so an intron elsewhere must not hide it.
  if (termSet & TERM.coding_sequence_variant) return IMPACTS.indexOf('LOW');
  return termSet & NON_CODING_EXON && SMALL_RNA.test(transcript.biotype)
    ? STANDING.smallRnaExon
    : STANDING.inside;
}

/** Among equals: the nearer transcript, then the longer protein. */
function isCloser(candidate: TranscriptConsequence, best: TranscriptConsequence): boolean {
  const nearer = (best.distance ?? 0) - (candidate.distance ?? 0);
  return nearer === 0 ? codingLength(candidate.transcript) > codingLength(best.transcript) : nearer > 0;
}
