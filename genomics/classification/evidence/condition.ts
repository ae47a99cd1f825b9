import { nameKey } from '../../phenotype/words.js';
import type { ClinvarCondition } from '../../reference/layers/clinvar/record.js';
import {
  AUTOSOMAL_RECESSIVE,
  type GeneDosage,
  SUFFICIENT_EVIDENCE,
} from '../../reference/layers/dosage/types.js';
import type { PanelRules } from '../../reference/layers/gene-rules/types.js';
import type { Inheritance } from '../../reference/layers/hpo/index.js';
import type { Condition } from '../result.js';
import type { ConditionCount } from './known-variants.js';
import type { PhenotypeFit } from './types.js';

export interface DiseaseClues {
  gene: string;
  chrom: string;
  phenotypeTerms: string[];
  phenotype: PhenotypeFit;
  /** Those of the variant's own ClinVar record, unless it is hidden. */
  ownConditions: readonly ClinvarCondition[];
  geneConditions: ConditionCount[];
  panel: PanelRules | null;
  dosage: GeneDosage | null;
  modesByDisease: [diseaseId: string, Inheritance[]][];
}

/** A phenotype that explains this share of the patient's picks the disease. */
const FITTING_SCORE = 0.6;

/** ClinVar's placeholders, and the umbrella terms that laboratories file whole panels under. */
const NOT_A_DISEASE =
  /^(not (provided|specified)|see cases|inborn genetic diseases?|hereditary (cancer-predisposing|neoplastic) syndrome|cardiovascular phenotype|\S+-related (disorders?|conditions?))$/i;

function chooseDisease(clues: DiseaseClues): { disease: ClinvarCondition | null; basis: string } {
  const { phenotypeTerms, phenotype, ownConditions, geneConditions, dosage, gene } = clues;
  const isDisease = ({ name }: ClinvarCondition) => !NOT_A_DISEASE.test(name);
  const ofGene = geneConditions.filter(isDisease);
  const ofVariant = ownConditions.filter(isDisease);
  const all = [...ofGene, ...ofVariant];

  const asked = new Set(phenotypeTerms.map(nameKey));
  const named =
    asked.size > 0 &&
    all.find(({ name, ids }) => asked.has(nameKey(name)) || ids.some((id) => phenotypeTerms.includes(id)));
  if (named) return { disease: named, basis: 'Named in the request' };
  const fitting =
    phenotype.status === 'compared' &&
    phenotype.score >= FITTING_SCORE &&
    all.find(({ ids }) => ids.includes(phenotype.diseaseId));
  if (fitting) return { disease: fitting, basis: `The disease of ${gene} that best fits the phenotype` };

  const shared = ofGene.filter(({ name }) => ofVariant.some((own) => own.name === name));
  const candidates = ofVariant.length > 0 ? [...shared, ...ofVariant] : ofGene;
  const curated = candidates.find(({ ids }) => ids.includes(dosage?.haploinsufficiencyDisease ?? ''));
  if (curated) return { disease: curated, basis: `The disease that ClinGen curated for ${gene}` };
  if (candidates.length === 0) return { disease: null, basis: 'The installed data name no disease' };
  const scope =
    ofVariant.length > 0 ? "Of the conditions in this variant's ClinVar record, the" : 'The condition';
  return { disease: candidates[0], basis: `${scope} most often reported for pathogenic variants of ${gene}` };
}

function modesOfDisease(
  { modesByDisease, phenotype }: DiseaseClues,
  disease: ClinvarCondition | null,
): Inheritance[] {
  const stated = /autosomal (dominant|recessive)/i.exec(disease?.name ?? '')?.[0].toLowerCase();
  if (stated) return [stated as Inheritance];
  const fits = !disease && phenotype.status === 'compared' && phenotype.score >= FITTING_SCORE;
  const ids = fits ? [phenotype.diseaseId] : (disease?.ids ?? []);
  return [...new Set(modesByDisease.filter(([id]) => ids.includes(id)).flatMap(([, modes]) => modes))];
}

function curatedModes({ panel, dosage, chrom }: DiseaseClues): [Inheritance[], source: string] {
  if (panel?.inheritance.length) return [panel.inheritance, 'the expert panel'];
  const score = dosage?.haploinsufficiency;
  if (score !== SUFFICIENT_EVIDENCE && score !== AUTOSOMAL_RECESSIVE) return [[], ''];
  const autosomal = score === AUTOSOMAL_RECESSIVE ? 'autosomal recessive' : 'autosomal dominant';
  return [[/^(chr)?X$/.test(chrom) ? 'X-linked' : autosomal], 'ClinGen'];
}

/** A curated mode may belong to another of the gene's diseases, so one that more of them have is named beside it. */
function modesOfGene(clues: DiseaseClues): [Inheritance[], source: string] {
  const [curated, source] = curatedModes(clues);
  const listed = clues.modesByDisease.flatMap(([, modes]) => modes);
  const diseasesWith = (mode: Inheritance) => listed.filter((other) => other === mode).length;
  const toBeat = Math.max(0, ...curated.map(diseasesWith));
  const commoner = [...new Set(listed)].filter((mode) => diseasesWith(mode) > toBeat);
  return [
    [...curated, ...commoner].sort(),
    [source, commoner.length > 0 ? 'HPO' : ''].filter(Boolean).join(' and '),
  ];
}

/** The disease and the modes of inheritance that the rules assume. */
export function assumeCondition(clues: DiseaseClues): {
  condition: Condition | null;
  inheritance: Inheritance[];
} {
  const { disease, basis } = chooseDisease(clues);
  const own = modesOfDisease(clues, disease);
  const [inheritance, source] = own.length > 0 ? [own, null] : modesOfGene(clues);
  if (!disease && inheritance.length === 0) return { condition: null, inheritance };
  return {
    inheritance,
    condition: {
      name: disease?.name ?? `${clues.gene}-related disease`,
      id: disease?.ids.find((id) => id.startsWith('MONDO:')) ?? disease?.ids[0] ?? null,
      inheritance: inheritance.join(' or ') || null,
      basis: `${basis}.${source ? ` The inheritance is the gene's, from ${source}.` : ''}`,
    },
  };
}
