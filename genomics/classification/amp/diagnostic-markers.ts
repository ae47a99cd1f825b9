import { createHash } from 'node:crypto';
import type { Biomarker } from './biomarkers.js';

const WHO_MYELOID = 'WHO classification, 5th edition: Khoury et al., 2022 (PMID 35732831)';
const WHO_LYMPHOID = 'WHO classification, 5th edition: Alaggio et al., 2022 (PMID 35732829)';
const ICC_MYELOID = 'International Consensus Classification: Arber et al., 2022 (PMID 35767897)';
const ICC_LYMPHOID = 'International Consensus Classification: Campo et al., 2022 (PMID 35653592)';
const WHO_BRAIN = 'WHO classification, 5th edition: Louis et al., 2021 (PMID 34185076)';
const WHO_SOFT_TISSUE = 'WHO Classification of Tumours: Soft Tissue and Bone Tumours, 5th edition, 2020';

/** A gene, and its alterations as CIViC would name them. A fusion is filed under one of its genes. */
type Markers = Record<string, string>;

const IDH: Markers = { IDH1: 'R132', IDH2: 'R172' };
const MPL = 'W515 or S505N';
const CALR = 'Exon 9 Frameshift';
/** The recurrent codons of the HEAT repeats. */
const SF3B1 = 'E622/Y623/R625/N626/H662/T663/K666/K700/I704/G740/G742/D781';
const SPLICING_FACTORS: Markers = { SF3B1, SRSF2: 'P95', U2AF1: 'S34/Q157' };
const LOST = 'Loss-of-function';

/**
 * Alterations that a classification names in the diagnostic criteria of a tumour type. A language model wrote this
 * table from its knowledge of the cited works, and no expert has checked it.
 */
// prettier-ignore
const TABLE: [tumourType: string, citation: string, markers: Markers][] = [
  ['Acute Myeloid Leukemia', WHO_MYELOID, {
    NPM1: 'Exon 11 Frameshift', RUNX1: 'RUNX1::RUNX1T1', CBFB: 'CBFB::MYH11', DEK: 'DEK::NUP214', RBM15: 'RBM15::MRTFA',
    ABL1: 'BCR::ABL1', RARA: 'PML::RARA', KMT2A: 'KMT2A::v', NUP98: 'NUP98::v', MECOM: 'Rearrangement',
  }],
  ['Acute Myeloid Leukemia', ICC_MYELOID, {
    ...SPLICING_FACTORS, ASXL1: LOST, BCOR: LOST, EZH2: LOST, RUNX1: LOST, STAG2: LOST, ZRSR2: LOST, TP53: 'Mutation',
  }],
  ['Acute Promyelocytic Leukemia', WHO_MYELOID, { RARA: 'PML::RARA' }],
  ['Myelodysplastic Syndrome', ICC_MYELOID, { SF3B1, TP53: 'Mutation' }],
  ['Chronic Myeloid Leukemia', WHO_MYELOID, { ABL1: 'BCR::ABL1' }],
  ['Polycythemia Vera', ICC_MYELOID, { JAK2: 'V617F or Exon 12 Mutation' }],
  ['Essential Thrombocythemia', ICC_MYELOID, { JAK2: 'V617F', CALR, MPL }],
  ['Myelofibrosis', ICC_MYELOID, { JAK2: 'V617F', CALR, MPL }],
  ['Chronic Neutrophilic Leukemia', ICC_MYELOID, { CSF3R: 'T618I or T615A' }],
  ['Systemic Mastocytosis', ICC_MYELOID, { KIT: 'D816' }],
  ['Juvenile Myelomonocytic Leukemia', WHO_MYELOID, { PTPN11: 'Activating Mutation', KRAS: 'Activating Mutation', NRAS: 'Activating Mutation' }],
  ['Erdheim-Chester Disease', WHO_MYELOID, { BRAF: 'V600' }],
  ['Acute Lymphoblastic Leukemia', WHO_LYMPHOID, {
    ABL1: 'BCR::ABL1', ETV6: 'ETV6::RUNX1', TCF3: 'TCF3::PBX1 or TCF3::HLF', KMT2A: 'KMT2A::v',
  }],
  ['Hairy Cell Leukemia', WHO_LYMPHOID, { BRAF: 'V600E' }],
  ['Lymphoplasmacytic Lymphoma', ICC_LYMPHOID, { MYD88: 'L252P or L265P' }],
  ['Anaplastic Large Cell Lymphoma', WHO_LYMPHOID, { ALK: 'v::ALK' }],

  ['Astrocytoma', WHO_BRAIN, IDH],
  ['Astrocytoma, IDH-Mutant', WHO_BRAIN, { ATRX: LOST, CDKN2A: 'Deletion', CDKN2B: 'Deletion' }],
  ['Oligodendroglioma', WHO_BRAIN, IDH],
  ['Glioblastoma', WHO_BRAIN, { TERT: 'Promoter Mutation', EGFR: 'Amplification' }],
  ['Diffuse Midline Glioma', WHO_BRAIN, { 'H3-3A': 'K28M or K28I', H3C2: 'K28M', H3C3: 'K28M' }],
  ['Diffuse Hemispheric Glioma', WHO_BRAIN, { 'H3-3A': 'G35R or G35V' }],
  ['Low-grade Glioma', WHO_BRAIN, { BRAF: 'V600E or KIAA1549::BRAF' }],
  ['Pilocytic Astrocytoma', WHO_BRAIN, { BRAF: 'V600E or KIAA1549::BRAF' }],
  ['Pleomorphic Xanthoastrocytoma', WHO_BRAIN, { BRAF: 'V600E', CDKN2A: 'Deletion' }],
  ['Ependymoma', WHO_BRAIN, { ZFTA: 'ZFTA::v', YAP1: 'YAP1::v', MYCN: 'Amplification' }],
  ['Atypical Teratoid Rhabdoid Tumor', WHO_BRAIN, { SMARCB1: LOST, SMARCA4: LOST }],
  ['Meningioma', WHO_BRAIN, { TERT: 'Promoter Mutation', CDKN2A: 'Deletion', CDKN2B: 'Deletion' }],

  ['Ewing Sarcoma', WHO_SOFT_TISSUE, { EWSR1: 'EWSR1::FLI1 or EWSR1::ERG' }],
  ['Synovial Sarcoma', WHO_SOFT_TISSUE, { SS18: 'SS18::SSX1 or SS18::SSX2 or SS18::SSX4' }],
  ['Myxoid Liposarcoma', WHO_SOFT_TISSUE, { DDIT3: 'FUS::DDIT3 or EWSR1::DDIT3' }],
  ['Well-differentiated Liposarcoma', WHO_SOFT_TISSUE, { MDM2: 'Amplification' }],
  ['Dedifferentiated Liposarcoma', WHO_SOFT_TISSUE, { MDM2: 'Amplification' }],
  ['Alveolar Rhabdomyosarcoma', WHO_SOFT_TISSUE, { FOXO1: 'PAX3::FOXO1 or PAX7::FOXO1' }],
  ['Desmoplastic Small Round Cell Tumor', WHO_SOFT_TISSUE, { WT1: 'EWSR1::WT1' }],
  ['Clear Cell Sarcoma', WHO_SOFT_TISSUE, { EWSR1: 'EWSR1::ATF1 or EWSR1::CREB1' }],
  ['Solitary Fibrous Tumor', WHO_SOFT_TISSUE, { STAT6: 'NAB2::STAT6' }],
  ['Dermatofibrosarcoma Protuberans', WHO_SOFT_TISSUE, { PDGFB: 'COL1A1::PDGFB' }],
  ['Alveolar Soft Part Sarcoma', WHO_SOFT_TISSUE, { TFE3: 'ASPSCR1::TFE3' }],
  ['Infantile Fibrosarcoma', WHO_SOFT_TISSUE, { NTRK3: 'ETV6::NTRK3' }],
  ['Epithelioid Hemangioendothelioma', WHO_SOFT_TISSUE, { WWTR1: 'WWTR1::CAMTA1', YAP1: 'YAP1::TFE3' }],
  ['Desmoid Tumor', WHO_SOFT_TISSUE, { CTNNB1: 'T41A or S45F or S45P' }],
];

export const DIAGNOSTIC_MARKERS: Biomarker[] = TABLE.flatMap(([tumour_type, citation, markers]) =>
  Object.entries(markers).map(([gene, alteration]) => ({
    gene,
    alteration,
    tumour_type,
    significance: 'diagnostic',
    therapy: null,
    level: 'A',
    citation,
  })),
);

/** Changes with the table, so that a laboratory's approval covers only the rows that it read. */
export const MARKERS_VERSION = createHash('sha256')
  .update(JSON.stringify(DIAGNOSTIC_MARKERS))
  .digest('hex')
  .slice(0, 12);

export const MARKER_DISEASES = [...new Set(TABLE.map(([name]) => name))].map((name) => ({ name, id: null }));

export const MARKER_NOTICE =
  "It rests on Varloom's table of diagnostic markers, which is model-labelled and which this laboratory has not approved.";
