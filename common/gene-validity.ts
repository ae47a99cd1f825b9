/** From the best supported down. */
export const VALIDITIES = [
  'definitive',
  'strong',
  'moderate',
  'limited',
  'no known disease relationship',
  'disputed',
  'refuted',
] as const;
export type Validity = (typeof VALIDITIES)[number];

/** Below moderate, ClinGen advises against calling any variant of the gene pathogenic for the disease. */
export function isDoubted(validity: Validity | null | undefined): boolean {
  return !!validity && VALIDITIES.indexOf(validity) > VALIDITIES.indexOf('moderate');
}
