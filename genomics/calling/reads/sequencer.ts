import type { Warning } from '../../../common/warning.js';
import { SEQUENCER_TYPES, SEQUENCERS, type SequencerType } from '../assay.js';

/** What a lane shows of the instrument that read it. */
export interface InstrumentClues {
  firstReadName: string;
  /** The `PL` of a BAM's read groups. */
  platforms: string[];
  meanLength: number;
}

/** Element's names have Illumina's form, so they are tried first. */
const READ_NAMES: [SequencerType, RegExp][] = [
  ['pacbio', /^m\d+\w*_\d{6}_\d{6}\w*\/\d+\//],
  ['ont', /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}/],
  ['mgi', /L\dC\d{3}R\d{3}_?\d+(\/[12])?$/],
  ['ultima', /^\d+(_\d+)?-[\w-]+-\d{10}$/],
  ['element', /^AV\d+(:[^:]+){2}(:\d+){4}/],
  ['illumina', /^[^:]+:\d+:[^:]+(:\d+){4}/],
];

/** Reads of these are trimmed and called nearly alike. */
const SHORT_AND_ACCURATE: SequencerType[] = ['illumina', 'mgi', 'element'];
const SHORTEST_LONG_READS = 310;

/** Each sequencer has its own errors, so the wrong recipe gives false calls or loses true ones. */
export function sequencerWarnings(declared: SequencerType, file: string, clues: InstrumentClues): Warning[] {
  const named = READ_NAMES.find(([, pattern]) => pattern.test(clues.firstReadName))?.[0];
  const stated = SEQUENCER_TYPES.find((type) =>
    clues.platforms.some((platform) => platform.toUpperCase() === SEQUENCERS[type].platform),
  );
  const found = named ?? stated ?? declared;
  const isAlike = found === declared || [found, declared].every((type) => SHORT_AND_ACCURATE.includes(type));
  const isTooShort = SEQUENCERS[declared].longReads && clues.meanLength < SHORTEST_LONG_READS;
  if (isAlike && !isTooShort) return [];
  const cause = isAlike
    ? `has short reads, of ${clues.meanLength} bases on average`
    : `has the ${named ? 'read names' : 'read groups'} of ${found} reads`;
  const message = `sequencer_type is ${declared}, but ${file} ${cause}. Calls may be false or missing. Send the reads again with the right sequencer_type.`;
  return [{ code: 'sequencer_mismatch', message }];
}
