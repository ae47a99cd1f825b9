export const SECONDARY_FINDINGS_VERSION = 'ACMG SF v3.3';

/**
 * Which pathogenic and likely pathogenic variants of a gene the list asks for. `no_loss` marks a listed disease that
 * comes from an altered protein, in a gene whose loss causes another disease or none.
 */
export type ReportingRule = 'any' | 'biallelic' | 'truncating' | 'homozygous_c282y' | 'no_loss';

export interface ListedGene {
  disease: string;
  rule: ReportingRule;
  /** Where the gene has unlisted diseases too: what the names of the listed ones contain. */
  names?: RegExp;
}

const LISTED: [genes: string, disease: string, rule?: ReportingRule, names?: RegExp][] = [
  ['APC', 'familial adenomatous polyposis'],
  ['BMPR1A', 'juvenile polyposis syndrome'],
  ['BRCA1 BRCA2', 'hereditary breast and ovarian cancer'],
  ['MAX SDHAF2 SDHB SDHC SDHD TMEM127', 'hereditary paraganglioma-phaeochromocytoma syndrome'],
  ['MEN1', 'multiple endocrine neoplasia type 1'],
  ['MLH1 MSH2 MSH6 PMS2', 'Lynch syndrome'],
  ['MUTYH', 'MUTYH-associated polyposis', 'biallelic'],
  ['NF2', 'NF2-related schwannomatosis'],
  ['PALB2', 'hereditary breast cancer'],
  ['PTEN', 'PTEN hamartoma tumour syndrome'],
  ['RB1', 'retinoblastoma'],
  [
    'RET',
    'multiple endocrine neoplasia type 2 and medullary thyroid cancer',
    'no_loss',
    /endocrine|thyroid|chromocytoma/i,
  ],
  ['SMAD4', 'juvenile polyposis syndrome and hereditary haemorrhagic telangiectasia'],
  ['STK11', 'Peutz-Jeghers syndrome'],
  ['TP53', 'Li-Fraumeni syndrome'],
  ['TSC1 TSC2', 'tuberous sclerosis complex'],
  ['VHL', 'von Hippel-Lindau syndrome'],
  ['WT1', 'WT1-related Wilms tumour'],
  ['ACTA2 MYH11', 'familial thoracic aortic aneurysm'],
  ['ACTC1 MYBPC3 MYL2 MYL3 PRKAG2 TNNI3 TPM1', 'hypertrophic cardiomyopathy'],
  ['APOB PCSK9', 'familial hypercholesterolaemia', 'no_loss', /hypercholesterol/i],
  ['LDLR', 'familial hypercholesterolaemia'],
  ['BAG3 DES', 'dilated cardiomyopathy and myofibrillar myopathy'],
  ['CALM1 CALM2 CALM3', 'long QT syndrome and catecholaminergic polymorphic ventricular tachycardia'],
  ['CASQ2', 'catecholaminergic polymorphic ventricular tachycardia', 'biallelic'],
  ['COL3A1', 'vascular Ehlers-Danlos syndrome'],
  ['DSC2 DSG2 PKP2 TMEM43', 'arrhythmogenic right ventricular cardiomyopathy'],
  ['DSP', 'arrhythmogenic right ventricular and dilated cardiomyopathy'],
  ['FBN1', 'Marfan syndrome'],
  ['FLNC', 'dilated and hypertrophic cardiomyopathy and myofibrillar myopathy'],
  ['KCNH2 KCNQ1', 'long QT syndrome'],
  ['LMNA PLN RBM20 TNNC1', 'dilated cardiomyopathy'],
  ['MYH7 TNNT2', 'hypertrophic and dilated cardiomyopathy'],
  ['RYR2', 'catecholaminergic polymorphic ventricular tachycardia'],
  ['SCN5A', 'long QT syndrome, Brugada syndrome and dilated cardiomyopathy'],
  ['SMAD3 TGFBR1 TGFBR2', 'Loeys-Dietz syndrome'],
  ['TRDN', 'catecholaminergic polymorphic ventricular tachycardia and long QT syndrome', 'biallelic'],
  ['TTN', 'dilated cardiomyopathy', 'truncating'],
  ['ABCD1', 'X-linked adrenoleukodystrophy', 'biallelic'],
  ['BTD', 'biotinidase deficiency', 'biallelic'],
  ['CYP27A1', 'cerebrotendinous xanthomatosis', 'biallelic'],
  ['GAA', 'Pompe disease', 'biallelic'],
  ['GLA', 'Fabry disease'],
  ['OTC', 'ornithine transcarbamylase deficiency'],
  ['ACVRL1 ENG', 'hereditary haemorrhagic telangiectasia'],
  ['ATP7B', 'Wilson disease', 'biallelic'],
  ['CACNA1S RYR1', 'malignant hyperthermia', 'no_loss', /hyperthermia/i],
  ['HFE', 'hereditary haemochromatosis', 'homozygous_c282y'],
  ['HNF1A', 'maturity-onset diabetes of the young'],
  ['RPE65', 'RPE65-related retinopathy', 'biallelic'],
  ['TTR', 'hereditary transthyretin amyloidosis'],
];

/** Where the ACMG recommends reporting findings that are unrelated to the reason for testing (Lee et al. 2025). */
export const SECONDARY_FINDINGS: ReadonlyMap<string, ListedGene> = new Map(
  LISTED.flatMap(([genes, disease, rule = 'any', names]) =>
    genes.split(' ').map((gene) => [gene, { disease, rule, names }] as const),
  ),
);

export const SECONDARY_FINDINGS_GENES: readonly string[] = [...SECONDARY_FINDINGS.keys()].sort();
