export const CLASSIFICATION_TYPES = ['acmg', 'amp'] as const;
export type ClassificationType = (typeof CLASSIFICATION_TYPES)[number];

/** From benign to pathogenic. */
export const ACMG_CLASSES = [
  'Benign',
  'Likely Benign',
  'Uncertain Significance (VUS)',
  'Likely Pathogenic',
  'Pathogenic',
] as const;
export type AcmgClass = (typeof ACMG_CLASSES)[number];

export const VUS = 'Uncertain Significance (VUS)' satisfies AcmgClass;

export const VUS_LEVELS = ['low', 'mid', 'high'] as const;
export type VusLevel = (typeof VUS_LEVELS)[number];

/** What set an ACMG class. */
export const CLASS_BASES = ['criteria', 'expert_panel', 'clinvar', 'risk_allele'] as const;

/** 1 for pathogenic, -1 for benign, 0 for uncertain. */
export function sideOf(name: AcmgClass): number {
  return Math.sign(ACMG_CLASSES.indexOf(name) - ACMG_CLASSES.indexOf(VUS));
}

export function isPathogenicClass(name: AcmgClass | null): boolean {
  return name !== null && sideOf(name) > 0;
}

export const AMP_TIERS = ['Tier I', 'Tier II', 'Tier III', 'Tier IV'] as const;
export type AmpTier = (typeof AMP_TIERS)[number];

// prettier-ignore
export const ACMG_CODES = [
  'PVS1',
  'PS1', 'PS2', 'PS3', 'PS4',
  'PM1', 'PM2', 'PM3', 'PM4', 'PM5', 'PM6',
  'PP1', 'PP2', 'PP3', 'PP4', 'PP5',
  'BA1',
  'BS1', 'BS2', 'BS3', 'BS4',
  'BP1', 'BP2', 'BP3', 'BP4', 'BP5', 'BP6', 'BP7',
] as const;
export type AcmgCode = (typeof ACMG_CODES)[number];

export const AMP_CODES = [
  'LEVEL_A',
  'LEVEL_B',
  'LEVEL_C',
  'LEVEL_D',
  'TUMOUR_TYPE',
  'HOTSPOT',
  'ONCOGENIC',
  'COMMON',
  'BENIGN',
] as const;
export type AmpCode = (typeof AMP_CODES)[number];

// prettier-ignore
export const ONCOGENICITY_CODES = [
  'OVS1',
  'OS1', 'OS2', 'OS3',
  'OM1', 'OM2', 'OM3', 'OM4',
  'OP1', 'OP2', 'OP3', 'OP4',
  'SBVS1',
  'SBS1', 'SBS2',
  'SBP1', 'SBP2',
] as const;
export type OncogenicityCode = (typeof ONCOGENICITY_CODES)[number];

/** From benign to oncogenic. */
export const ONCOGENICITY_CLASSES = [
  'Benign',
  'Likely Benign',
  VUS,
  'Likely Oncogenic',
  'Oncogenic',
] as const;
export type OncogenicityClass = (typeof ONCOGENICITY_CLASSES)[number];

export const CRITERION_CODES = [...ACMG_CODES, ...AMP_CODES, ...ONCOGENICITY_CODES] as const;
export type CriterionCode = (typeof CRITERION_CODES)[number];

export function isOncogenicityCode(code: CriterionCode): boolean {
  return (ONCOGENICITY_CODES as readonly string[]).includes(code);
}

export const CRITERION_STATES = ['met', 'not_met', 'not_assessed'] as const;
export type CriterionState = (typeof CRITERION_STATES)[number];

/** From weakest to strongest. */
export const STRENGTHS = ['supporting', 'moderate', 'strong', 'very_strong', 'stand_alone'] as const;
export type Strength = (typeof STRENGTHS)[number];

/** The criteria that need a reader of the case, which a model may propose, each with the most that it may claim. */
export const CASE_CRITERIA = {
  PS2: 'strong',
  PS3: 'strong',
  PS4: 'strong',
  PM3: 'strong',
  PM6: 'moderate',
  PP1: 'strong',
  PP4: 'supporting',
  BS3: 'strong',
  BS4: 'strong',
  BP2: 'supporting',
  BP5: 'supporting',
} as const satisfies Partial<Record<AcmgCode, Strength>>;

export function isBenignCode(code: CriterionCode): boolean {
  return /^B[ASP]\d$/.test(code);
}

/** The strength that a code's letters name, but for PM2, which ClinGen lowered in 2020. AMP codes have none. */
export function defaultStrength(code: CriterionCode): Strength | null {
  if (code === 'BA1') return 'stand_alone';
  if (/^(P|O|SB)VS1$/.test(code)) return 'very_strong';
  if (code === 'PM2' || /^([PBO]|SB)P\d$/.test(code)) return 'supporting';
  if (/^([PBO]|SB)S\d$/.test(code)) return 'strong';
  return /^[PO]M\d$/.test(code) ? 'moderate' : null;
}

export function weakerOf(first: Strength, second: Strength): Strength {
  return STRENGTHS.indexOf(first) <= STRENGTHS.indexOf(second) ? first : second;
}
