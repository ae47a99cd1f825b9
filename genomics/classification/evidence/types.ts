import type { Inheritance } from '../../../common/inheritance.js';
import type { Warning } from '../../../common/warning.js';
import type { LookupStatus } from '../../annotation/allele-annotation.js';
import type { GeneSimilarity } from '../../phenotype/profile.js';
import type { NamedTerm } from '../../phenotype/ontology.js';
import type { ClinvarClass, SomaticAssertion } from '../../reference/layers/clinvar/record.js';
import type { GeneConstraint } from '../../reference/layers/constraint/types.js';
import type { Domain } from '../../reference/layers/domains/index.js';
import type { CriticalRegion, PanelRules } from '../../reference/layers/gene-rules/types.js';
import type { Curation } from '../../reference/layers/gene-validity/index.js';
import type { CrypticSite, SpliceEffect } from '../../reference/layers/maxentscan/predictor.js';
import type { CaseFacts } from '../case-facts.js';
import type { Condition, ConditionOption, Judgement, RiskAllele, VariantInfo } from '../result.js';
import type { AssayResult } from './assays.js';

export type CodonRange = [first: number, last: number];

export type EffectKind =
  | 'missense'
  | 'synonymous'
  | 'truncating'
  | 'splice_site'
  | 'start_lost'
  | 'stop_lost'
  | 'in_frame'
  | 'noncoding'
  /** No gene model or no sequence says what it does. */
  | 'unknown';

/** What a null variant is expected to do to the transcript. */
export interface Loss {
  outcome: 'no_product' | 'shorter_protein' | 'later_start' | 'none';
  /** The residues that a shorter protein, or a later start, lacks. */
  lost: CodonRange;
  explanation: string;
}

/** What the variant does to the clinically relevant transcript. */
export interface Effect {
  kind: EffectKind;
  codons: CodonRange | null;
  /** The one residue that a missense variant puts in. */
  newResidue: string | null;
  /** How many residues an in-frame change deletes or inserts, whichever is more. */
  residuesChanged: number;
  proteinLength: number;
  /** In an exon's first base or last three, or within +6 or -20 of one. */
  nearSpliceSite: boolean;
  /** The position of that exon's first or last base. */
  spliceMotif: number | null;
  /** A duplication across an exon's border, which leaves a whole splice site in its usual place. */
  duplicatesSpliceSite: boolean;
  /** An in-frame change in the length of a tandem repeat of residues. */
  inRepeat: boolean;
  loss: Loss | null;
  /** A less relevant transcript in which it is a null variant, where it is not one here. */
  nullOnlyIn: string | null;
}

export interface Frequency {
  /** Of the ancestry group where it is highest, or of everybody where the source names no group large enough. */
  highest: number;
  group: string | null;
  /** How many alleles that rests on. */
  alleleNumber: number | null;
  /** The filtering frequency: what the highest group's true frequency exceeds with 95% confidence. */
  filtering: number;
  homozygotes: number | null;
  hemizygotes: number | null;
}

export type Population =
  | { status: Exclude<LookupStatus, 'found'> }
  | { status: 'unreliable'; why: string }
  /** gnomAD has no record, and would have none even if people carried it. */
  | { status: 'unlisted'; why: string }
  | ({ status: 'found' } & Frequency);

export type Predictor = 'revel' | 'alphamissense' | 'sift' | 'spliceai';

export interface ClinvarEntry {
  evidenceId: string;
  variationId: number | null;
  /** The protein change, or else the allele. */
  name: string;
  significance: string;
  classification: ClinvarClass;
  stars: number;
  release: string;
}

export interface OwnClinvarRecord extends ClinvarEntry {
  conditions: string[];
  oncogenicity: SomaticAssertion | null;
  somaticImpact: SomaticAssertion | null;
}

export type OwnClinvar =
  { status: Exclude<LookupStatus, 'found'> | 'hidden' } | ({ status: 'found' } & OwnClinvarRecord);

/** Counts of ClinVar's starred records in the transcript. The variant's own record is never among them. */
export interface GeneSpectrum {
  pathogenic: number;
  pathogenicTruncating: number;
  /** The truncating and splice variants that are expected to leave no product. */
  pathogenicNull: number;
  pathogenicMissense: number;
  benignMissense: number;
}

/** ClinVar's starred records around the variant. Its own record is never among them. */
export interface Neighbourhood {
  /** Pathogenic missense changes of the same residue. */
  sameResidue: (ClinvarEntry & { newResidue: string; nearSpliceSite: boolean })[];
  /** Pathogenic substitutions in the same splice motif that can do harm only through splicing. */
  sameMotif: (ClinvarEntry & { isCanonical: boolean; isSameBase: boolean; spliceScore: number | null })[];
  /** How far away each residue with a pathogenic, or a benign, missense change is, up to `NEIGHBOURHOOD_RESIDUES`. */
  pathogenicDistances: number[];
  benignDistances: number[];
  /** Pathogenic variants that show the residues of `Loss.lost` to matter. */
  inLostRegion: ClinvarEntry[];
  /** How many pathogenic truncations lose less of the protein's end than this variant does. */
  laterTruncations: number;
  /** Other pathogenic variants that destroy the start codon, where this one does. */
  sameStart: ClinvarEntry[];
  /** A benign truncation that loses at least as much. */
  benignTruncation: ClinvarEntry | null;
}

/** With the counts of ClinVar's starred missense records in it. The variant's own is never among them. */
export interface KnownDomain extends Domain {
  pathogenic: number;
  benign: number;
}

export interface GeneFacts {
  panel: PanelRules | null;
  criticalRegions: CriticalRegion[] | null;
  /** Null where no installed source describes the protein. */
  domains: KnownDomain[] | null;
  /** ClinGen's score. */
  haploinsufficiency: number | null;
  constraint: GeneConstraint | null;
  /** Null without ClinVar. */
  spectrum: GeneSpectrum | null;
  /** Whether HPO lists a Mendelian disease for it. */
  hasDisease: boolean;
}

export type PhenotypeFit =
  | { status: 'none_given' | 'not_installed' | 'not_understood' | 'gene_not_described' }
  | ({
      status: 'compared';
      terms: NamedTerm[];
      /** Its id, where the bundle has no names of diseases. */
      diseaseName: string;
      genesFittingAsWell: number;
      /** Features that nearly all patients show, and that this one was found to lack. */
      lacking: NamedTerm[];
    } & GeneSimilarity);

/** The disease that the class is for, and what follows from choosing it. */
export interface AssumedDisease {
  condition: Condition | null;
  options: ConditionOption[];
  inheritance: Inheritance | null;
  curation: Curation | null;
  /** Where it was asked for: the ids of the descriptions that a phenotype may be compared with. */
  describedAs: string[] | null;
  /** Whether the gene's expert panel, if it has one, wrote its rules for this disease. */
  hasPanel: boolean;
  /** False where the variant's ClinVar record is for other diseases than the one that was asked for. */
  isOfOwnRecord: boolean;
  /** The disease that loss of function causes, where another was asked for that may come from gain of function. */
  diseaseOfLoss: string | null;
  /** A recessive disease of the gene that the dominant one's frequency limits overlook. */
  uncuratedRecessive: string | null;
  /** Neither the request nor the phenotype chose it. */
  isDefault: boolean;
  /** Whether two altered copies of the gene cause a disease of their own. */
  hasBiallelicForm: boolean;
}

export interface EvidenceBase {
  variant: VariantInfo;
  reference: Judgement['reference'];
  /** By layer; null where it is not installed. */
  releases: Record<string, string | null>;
  warnings: Warning[];
  effect: Effect;
  population: Population;
  /** On a list of alleles that are common and yet may be pathogenic. */
  isFrequencyException: boolean;
  clinvar: OwnClinvar;
  gene: GeneFacts;
  predictions: Record<Predictor, number | null>;
  /** Null without MaxEntScan, and where it cannot score the change. */
  splicing: SpliceEffect | null;
  /** One that could replace the splice site which the variant breaks. */
  crypticSite: CrypticSite | null;
  assays: AssayResult[];
  /** Null without ClinVar. */
  neighbourhood: Neighbourhood | null;
}

export interface AcmgEvidence extends EvidenceBase {
  type: 'acmg';
  phenotype: PhenotypeFit;
  disease: AssumedDisease;
  riskAllele: RiskAllele | null;
  caseFacts: CaseFacts | null;
  useClinvarCriteria: boolean;
}
