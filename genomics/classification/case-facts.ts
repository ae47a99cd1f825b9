import type { Origin } from '../inheritance/origin.js';
import type { Sex } from '../inheritance/pedigree.js';
import type { CheckVerdict, Relation } from '../inheritance/relatedness.js';
import type { Genotype } from '../rows/row.js';
import type { AcmgClass } from './codes.js';

/** A person of the case, known only by how they are related to the proband. */
export interface CasePerson {
  /** Unique in the case: `proband`, `mother`, `father`, `sibling 1`, `child 1`, `relative 2`. */
  label: string;
  sex: Sex | null;
  affected: boolean | null;
  /** Labels. */
  mother: string | null;
  father: string | null;
  /** Their call of the variant. Null where no file of theirs has a record of it, which is not a reference call. */
  call: Genotype | null;
}

/** Another rare allele that the proband carries in the variant's gene. */
export interface SecondAllele {
  /** For a reader, such as `CFTR c.1521_1523del` or `deletion chr7:117500000-117600000`. */
  name: string;
  /** The signed class where the case has one, and otherwise the rules' class without the case. */
  classification: AcmgClass | null;
  signed: boolean;
  /** Against the variant being classified. */
  phase: 'trans' | 'cis' | 'unknown';
  /** What shows the phase, as a sentence that names the calls. Null where it is unknown. */
  phase_basis: string | null;
  /** A deletion that covers the variant, which is then hemizygous although it is called homozygous. */
  covers_variant: boolean;
  call: Genotype;
}

export interface CaseCheck {
  check: Relation['check'] | 'sex' | 'contamination';
  /** Labels. A child comes last. */
  people: string[];
  verdict: CheckVerdict;
}

/**
 * What the rules and the model may know of a case, about one variant. It is plain data, and holds no case name,
 * patient id or sample name.
 */
export interface CaseFacts {
  /** The proband's, as they were given. */
  phenotype_terms: string[];
  excluded_terms: string[];
  /** The laboratory has confirmed both parents by a test of its own. */
  parentage_confirmed: boolean;
  /** The proband first. */
  people: CasePerson[];
  /** Where the proband's allele came from. Failed checks and parents without reads are already allowed for. */
  origin: Origin;
  second_alleles: SecondAllele[];
  /** Signed pathogenic or likely pathogenic primary findings of the case in other genes. */
  other_diagnoses: { name: string; gene: string; classification: AcmgClass }[];
  checks: CaseCheck[];
}
