import type { Warning } from '../../../common/warning.js';
import type { Hotspot } from '../../reference/layers/hotspots/index.js';
import type { AcmgEvidence, EvidenceBase } from '../evidence/types.js';
import type { Condition, EnteredTumourType, EvidenceItem, Finding, PartialProfile } from '../result.js';

export interface TumourType {
  status: 'none_given' | 'not_understood' | 'understood';
  entered: EnteredTumourType | null;
  condition: Condition | null;
  /** The findings' diseases that the tumour is a kind of. */
  diseases: string[];
}

/** What published statements say of a variant in tumours. */
export interface ClinicalEvidence {
  findings: Finding[];
  /** The items behind the findings, and behind any other statement that a criterion cites. */
  statements: EvidenceItem[];
  tumourType: TumourType;
  partialProfiles: PartialProfile[];
  warnings: Warning[];
}

export interface GeneRole {
  oncogene: boolean;
  suppressor: boolean;
  /** How that is known. Null where no installed source describes cancer genes. */
  item: EvidenceItem | null;
}

export interface AmpEvidence extends EvidenceBase, ClinicalEvidence {
  type: 'amp';
  /** The predictions, assays and neighbours that the germline rules read, which bear on oncogenicity too. */
  molecular: AcmgEvidence;
  role: GeneRole;
  /** The reference residue of a substitution. */
  residue: string | null;
  hotspot: Hotspot | null;
  /** How many tumours of the hotspot have this very change. */
  hotspotTumours: number;
  /** The protein domain that it changes, with how many of the domain's residues are hotspots. */
  domain: { name: string; hotspots: number } | null;
  /** CIViC's statements that this very change is oncogenic. */
  oncogenicIds: string[];
  /** CIViC's experiments on this very change that show an oncogenic effect. */
  experimentIds: string[];
  /** CIViC's curated assertions of its oncogenicity, and its validated uses as a biomarker. */
  establishedIds: string[];
  /** CIViC's studies of tumours or cells with this very change; `isClinical` marks trials and cohorts. */
  studies: { id: string; isClinical: boolean }[];
}

export interface AlterationEvidence extends ClinicalEvidence, Pick<EvidenceBase, 'variant' | 'reference'> {
  type: 'alteration';
  role: GeneRole;
  /** Why it proves nothing that CIViC has no statement on it. */
  whyCivicIsSilent: string | null;
}
