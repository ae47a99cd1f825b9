export const SECONDARY_FINDINGS_VERSION = 'ACMG SF v3.3';

// prettier-ignore
/** The genes in which the ACMG recommends reporting findings unrelated to the reason for testing (Lee et al. 2025). */
export const SECONDARY_FINDINGS_GENES: readonly string[] = [
  // Cancer
  'APC', 'BMPR1A', 'BRCA1', 'BRCA2', 'MAX', 'MEN1', 'MLH1', 'MSH2', 'MSH6', 'MUTYH', 'NF2', 'PALB2', 'PMS2', 'PTEN',
  'RB1', 'RET', 'SDHAF2', 'SDHB', 'SDHC', 'SDHD', 'SMAD4', 'STK11', 'TMEM127', 'TP53', 'TSC1', 'TSC2', 'VHL', 'WT1',
  // Cardiovascular
  'ACTA2', 'ACTC1', 'APOB', 'BAG3', 'CALM1', 'CALM2', 'CALM3', 'CASQ2', 'COL3A1', 'DES', 'DSC2', 'DSG2', 'DSP', 'FBN1',
  'FLNC', 'KCNH2', 'KCNQ1', 'LDLR', 'LMNA', 'MYBPC3', 'MYH11', 'MYH7', 'MYL2', 'MYL3', 'PCSK9', 'PKP2', 'PLN',
  'PRKAG2', 'RBM20', 'RYR2', 'SCN5A', 'SMAD3', 'TGFBR1', 'TGFBR2', 'TMEM43', 'TNNC1', 'TNNI3', 'TNNT2', 'TPM1', 'TRDN',
  'TTN',
  // Inborn errors of metabolism
  'ABCD1', 'BTD', 'CYP27A1', 'GAA', 'GLA', 'OTC',
  // Other
  'ACVRL1', 'ATP7B', 'CACNA1S', 'ENG', 'HFE', 'HNF1A', 'RPE65', 'RYR1', 'TTR',
];

const BIALLELIC_GENES = ['ATP7B', 'BTD', 'CASQ2', 'CYP27A1', 'GAA', 'MUTYH', 'RPE65', 'TRDN'];

/** Where the list asks for more than one pathogenic or likely pathogenic variant of any kind. */
export function secondaryFindingCondition(gene: string): string | null {
  if (BIALLELIC_GENES.includes(gene)) return 'Reportable only where both copies of the gene are affected.';
  if (gene === 'HFE') return 'Reportable only for homozygous p.Cys282Tyr.';
  return gene === 'TTN' ? 'Reportable only for truncating variants.' : null;
}
