import { Problem } from '../../common/problem.js';
import type { Warning } from '../../common/warning.js';
import type { Transcript } from '../consequence/transcript.js';
import type { Bundle } from '../reference/bundle.js';
import { attempt, distinctAlleles, withCandidates } from './candidates.js';
import type { Edit, HgvsName, LocatedEdit } from './hgvs/name.js';
import { describeLegacyReading, legacyReading, legacyWarnings } from './legacy-numbering.js';
import { mapEdit } from './map-edit.js';
import { checkStatedProtein } from './stated-protein.js';
import { chooseTranscript } from './transcript-choice.js';
import { checkUnalignedModel, withModelDoubt } from './unaligned-models.js';
import type { ResolvedVariant } from './variant-data.js';

/** Resolves a `c.` or `n.` name on its accession, or on the transcript that stands for its gene. */
export function resolveTranscriptEdit(bundle: Bundle, name: HgvsName, change: LocatedEdit): ResolvedVariant {
  const { preferred, alternatives, standIn, warnings } = chooseTranscript(bundle, name);
  const mapOn = (transcript: Transcript) =>
    mapEdit(bundle.genome, transcript, name.system === 'n' ? 'n' : 'c', change);
  const readingsOn = (transcripts: Transcript[]) =>
    transcripts.flatMap((transcript) => attempt(() => mapOn(transcript).allele));
  if (!preferred) {
    throw withCandidates(
      `${name.gene} has several transcripts, and none stands for it.`,
      readingsOn(alternatives),
    );
  }
  const named = name.reference ?? name.gene!;
  if (standIn && name.system === 'n' && named.includes('.')) {
    // Versions mostly differ at their 5' end, which moves every n. position while one base in four still agrees.
    const detail = `${named} is not installed, and n. positions do not carry over to ${standIn}. Give the variant on that version, or as coordinates.`;
    throw new Problem('unknown_transcript', detail);
  }

  let resolved: ResolvedVariant;
  try {
    resolved = mapOn(preferred);
  } catch (error) {
    if (!(error instanceof Problem) || !['ref_mismatch', 'invalid_variant'].includes(error.code)) throw error;
    const legacy =
      name.reference === null && name.system === 'c' ? legacyReading(bundle, preferred, change) : null;
    if (legacy && error.code === 'ref_mismatch') {
      throw withCandidates(
        `${error.message} ${describeLegacyReading(bundle, preferred, legacy)}`,
        [legacy, ...readingsOn(alternatives)],
        error.code,
      );
    }
    if (!standIn && named === preferred.id) throw withModelDoubt(error, preferred);
    const tried = standIn
      ? `${named} is not installed, and the name does not fit ${standIn}.`
      : `The name was read on ${preferred.id}.`;
    const elsewhere = readingsOn(alternatives);
    if (elsewhere.length === 0) throw new Problem(error.code, `${tried} ${error.message}`);
    throw withCandidates(`${tried} It fits only other transcripts of the gene.`, elsewhere);
  }

  const clinical = alternatives.filter(({ mane }) => mane === 'plus_clinical');
  const readings = distinctAlleles([resolved.allele, ...readingsOn(clinical)]);
  if (readings.length > 1) {
    throw withCandidates(
      `The name is a different variant on each MANE transcript of ${preferred.symbol}.`,
      readings,
    );
  }
  const versionWarnings = standIn ? [versionWarning(named, standIn, change.edit)] : [];
  const modelWarnings = checkUnalignedModel(bundle, preferred, name.system !== 'n', resolved.allele);
  const proteinWarnings = checkStatedProtein(bundle.genome, preferred, resolved.allele, name.statedProtein);
  const numberingWarnings = legacyWarnings(bundle, preferred, name, change, resolved.allele);
  return {
    ...resolved,
    warnings: [
      ...numberingWarnings,
      ...warnings,
      ...versionWarnings,
      ...modelWarnings,
      ...proteinWarnings,
      ...resolved.warnings,
    ],
  };
}

function versionWarning(named: string, standIn: string, edit: Edit): Warning {
  const statesBases =
    edit.kind === 'repeat' ? edit.unit !== '' : 'stated' in edit && typeof edit.stated === 'string';
  const check = statesBases
    ? 'The stated bases agree with it'
    : 'The name states no bases to check against it';
  const cause = named.includes('.') ? 'is not installed' : 'has no version';
  return {
    code: 'transcript_version',
    message: `${named} ${cause}, so the name was read on ${standIn}. ${check}; positions can differ between versions.`,
  };
}
