/** A code with any strength that is tacked on, as in `PM3_Very Strong`. Write-ups often run one into the word before. */
const CODE =
  /(PVS1|[PB][ASMP][1-7])(?!\d)([_ -]?([Vv]ery[_ -]?[Ss]trong|[Ss]trong|[Mm]oderate|[Ss]upporting)\b|_\w+)?/g;

const CONCLUSION = /\bin (summary|conclusion)\b|\bclinvar\b/i;
const NAMES_A_CLASS = /classif|\bbenign\b|\bpathogenic\b|uncertain significance|\bVUS\b/i;
/** The class of the patient's other allele is case evidence. */
const OTHER_ALLELE = /\b(trans|cis|compound|phase|second (variant|allele))\b/i;

function givesVerdict(sentence: string): boolean {
  return CONCLUSION.test(sentence) || (NAMES_A_CLASS.test(sentence) && !OTHER_ALLELE.test(sentence));
}

/** A panel's reasoning without its codes, its strengths and its class. */
export function withoutVerdicts(writeUp: string): string {
  return writeUp
    .split(/(?<=\.)\s+(?=[A-Z])/)
    .filter((sentence) => !givesVerdict(sentence))
    .join(' ')
    .replace(CODE, '')
    .replace(/\([\s,;]*\)/g, '')
    .replace(/\s+([.,;:])/g, '$1')
    .replace(/\s+/g, ' ')
    .trim();
}
