import type { Warning } from '../../common/warning.js';
import { GenomicChange } from '../consequence/change.js';
import { ConsequencePredictor } from '../consequence/predictor.js';
import type { Transcript } from '../consequence/transcript.js';
import type { Allele } from '../reference/allele.js';
import type { Bundle } from '../reference/bundle.js';
import { clinvarLayer } from '../reference/layers/clinvar/index.js';
import { attempt, withCandidates } from './candidates.js';
import { excerpt, type HgvsName, type LocatedEdit } from './hgvs/name.js';
import { parseHgvs, tidy } from './hgvs/parse.js';
import { mapEdit } from './map-edit.js';
import { chooseTranscript } from './transcript-choice.js';

/**
 * Older reports count from the first base of a GenBank record, and not from the start codon: U14680 and U43746
 * in the Breast Cancer Information Core (BIC), and M28668 for CFTR. This many bases come before c.1.
 */
const LEGACY_OFFSETS: Record<string, number | undefined> = { BRCA1: 119, BRCA2: 228, CFTR: 132 };

/** `BRCA1 185delAG`: a gene and a DNA change with no `c.`. */
const UNMARKED = /^([A-Z][\w.-]*)[: ]+(\d[\d_+-]* ?(?:[ACGT]>[ACGT]|(?:del|ins|dup)\w*))$/i;

export function legacyOffset({ symbol }: Transcript): number {
  return LEGACY_OFFSETS[symbol ?? ''] ?? 0;
}

/** The allele that a `c.` change is if its numbers are those of the gene's old numbering. */
export function legacyReading(bundle: Bundle, transcript: Transcript, change: LocatedEdit): Allele | null {
  const offset = legacyOffset(transcript);
  if (!offset || change.start.afterEnd || change.start.base <= offset) return null;
  const start = { ...change.start, base: change.start.base - offset };
  // An old name gives one position: the base before an insertion, or the first of `del5`.
  const { edit } = change;
  const span =
    edit.kind === 'insert' ? 2 : 'stated' in edit && typeof edit.stated === 'number' ? edit.stated : 1;
  const after = span > 1 && start.offset === 0 ? { ...start, base: start.base + span - 1 } : null;
  const end = change.end ? { ...change.end, base: change.end.base - offset } : after;
  return attempt(() => mapEdit(bundle.genome, transcript, 'c', { ...change, start, end }).allele)[0] ?? null;
}

export function describeLegacyReading({ genome }: Bundle, transcript: Transcript, allele: Allele): string {
  const { hgvsc, partnerHgvsc } = new ConsequencePredictor(genome).predict(
    transcript,
    new GenomicChange(genome, allele, true),
  );
  const name = partnerHgvsc?.startsWith('NM_') ? partnerHgvsc : hgvsc;
  return `In the old (legacy) numbering of ${transcript.symbol} it is ${name}.`;
}

/** For a valid name that, in the old numbering, is a known pathogenic variant. */
export function legacyWarnings(
  bundle: Bundle,
  transcript: Transcript,
  { reference, system }: HgvsName,
  change: LocatedEdit,
  allele: Allele,
): Warning[] {
  const { edit } = change;
  const statesBases = edit.kind === 'insert' || ('stated' in edit && edit.stated !== null);
  const legacy = system === 'c' && statesBases ? legacyReading(bundle, transcript, change) : null;
  if (legacy === null) return [];
  const isPathogenic = (reading: Allele): boolean | null => {
    const record = bundle.layer(clinvarLayer)?.lookup(reading) ?? 'not_covered';
    if (record === 'not_covered') return null;
    return record !== 'absent' && record.classification.includes('pathogenic');
  };
  // Most substitutions fit both numberings by chance, so one needs both signs of an old name.
  const signs = Number(reference === null) + Number(!isPathogenic(allele));
  if (signs < (allele.ref.length === allele.alt.length ? 2 : 1) || isPathogenic(legacy) === false) return [];
  const message = `The name was read as HGVS, but may be older. ${describeLegacyReading(bundle, transcript, legacy)} Check which is meant.`;
  return [{ code: 'legacy_numbering', message }];
}

/** Refuses a gene's DNA change that has no `c.`, and offers each reading that fits. */
export function refuseUnmarkedName(bundle: Bundle, written: string): void {
  const [, gene, changeText] = UNMARKED.exec(tidy(written)) ?? [];
  const [name] =
    gene && !bundle.genome.contig(gene) ? attempt(() => parseHgvs(`${gene}:c.${changeText}`)) : [];
  if (name?.change.kind !== 'edit') return;
  const { change } = name;
  const [transcript] = attempt(() => chooseTranscript(bundle, name).preferred);
  if (!transcript) return;
  const legacy = legacyReading(bundle, transcript, change);
  const current = attempt(() => mapEdit(bundle.genome, transcript, 'c', change).allele);
  const old = legacy ? ` ${describeLegacyReading(bundle, transcript, legacy)}` : '';
  throw withCandidates(
    `"${excerpt(written)}" has no "c.", so its numbering is unknown and may be an old one.${old}`,
    legacy ? [legacy, ...current] : current,
  );
}
