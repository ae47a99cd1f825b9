import { nameKey } from '../../phenotype/words.js';
import type { ClinvarCondition } from '../../reference/layers/clinvar/record.js';
import {
  AUTOSOMAL_RECESSIVE,
  type GeneDosage,
  SUFFICIENT_EVIDENCE,
} from '../../reference/layers/dosage/types.js';
import type { PanelRules } from '../../reference/layers/gene-rules/types.js';
import type { Inheritance } from '../../reference/layers/hpo/index.js';
import type { Contig } from '../../reference/genome.js';
import type { Condition } from '../result.js';
import type { ConditionCount } from './known-variants.js';
import type { PhenotypeFit } from './types.js';

export interface DiseaseClues {
  gene: string;
  contig: Contig;
  isNull: boolean;
  phenotypeTerms: string[];
  phenotype: PhenotypeFit;
  /** Those of the variant's own ClinVar record, unless it is hidden. */
  ownConditions: readonly ClinvarCondition[];
  geneConditions: ConditionCount[];
  panel: PanelRules | null;
  dosage: GeneDosage | null;
  modesByDisease: [diseaseId: string, Inheritance[]][];
}

/** A disease is picked by a phenotype that it mostly explains, unless many genes would do as well. */
const FITTING = { score: 0.6, genes: 100 };
const MAIN_SHARE = 0.2;
/** With fewer variants than this, a tie between conditions is chance. */
const ENOUGH_REPORTS = 3;

/** ClinVar's placeholders, and the umbrella terms that laboratories file whole panels under. */
const NOT_A_DISEASE =
  /^(not (provided|specified)|see cases|inborn genetic diseases?|hereditary (cancer-predisposing|neoplastic) syndrome|cardiovascular phenotype|\S+-related (disorders?|conditions?))$/i;

function fittingDisease(fit: PhenotypeFit): string | null {
  const fits =
    fit.status === 'compared' && fit.score >= FITTING.score && fit.genesFittingAsWell <= FITTING.genes;
  return fits ? fit.diseaseId : null;
}

function chooseDisease(clues: DiseaseClues): { disease: ClinvarCondition | null; basis: string } {
  const { phenotypeTerms, phenotype, ownConditions, geneConditions, dosage, gene } = clues;
  const isDisease = ({ name }: ClinvarCondition) => !NOT_A_DISEASE.test(name);
  const ofGene = geneConditions.filter(isDisease);
  const ofVariant = ownConditions.filter(isDisease);
  const all = [...ofGene, ...ofVariant];

  // ClinVar also files a few variants under mere features, such as "Seizure", which a patient's HPO terms must not pick.
  const features = new Set(
    phenotype.status === 'compared' ? phenotype.terms.map(({ name }) => nameKey(name)) : [],
  );
  const isMain = (key: string) =>
    ofGene.some(({ name, variants }) => nameKey(name) === key && variants >= MAIN_SHARE * ofGene[0].variants);
  const asked = new Set(phenotypeTerms.map(nameKey).filter((key) => !features.has(key) || isMain(key)));
  const named =
    asked.size > 0 &&
    all.find(
      ({ name, ids }) =>
        asked.has(nameKey(name)) || ids.some((id) => !id.startsWith('HP:') && phenotypeTerms.includes(id)),
    );
  if (named) return { disease: named, basis: 'Named in the request' };
  const fittingId = fittingDisease(phenotype)?.replace('ORPHA:', 'Orphanet:');
  const fitting = fittingId && all.find(({ ids }) => ids.includes(fittingId));
  if (fitting) return { disease: fitting, basis: `The disease of ${gene} that best fits the phenotype` };

  const shared = ofGene.filter(({ name }) => ofVariant.some((own) => own.name === name));
  const candidates = ofVariant.length > 0 ? [...shared, ...ofVariant] : ofGene;
  const curated = candidates.find(({ ids }) => ids.includes(dosage?.haploinsufficiencyDisease ?? ''));
  // ClinGen's disease is the one of lost function, which a missense variant need not cause.
  const isLoss = clues.isNull && clues.panel?.applies.PVS1 !== false;
  if (curated && isLoss) return { disease: curated, basis: `The disease that ClinGen curated for ${gene}` };
  const leads =
    ofGene.length > 0 &&
    (ofGene[0].variants >= ENOUGH_REPORTS || ofGene[0].variants > (ofGene[1]?.variants ?? 0));
  if (ofVariant.length === 0 && !leads)
    return { disease: null, basis: 'The installed data single out no disease' };
  const scope =
    ofVariant.length > 0 ? "Of the conditions in this variant's ClinVar record, the" : 'The condition';
  return { disease: candidates[0], basis: `${scope} most often reported for pathogenic variants of ${gene}` };
}

function modesByDosage({ dosage, contig }: DiseaseClues): Inheritance[] {
  const score = dosage?.haploinsufficiency;
  if (score !== SUFFICIENT_EVIDENCE && score !== AUTOSOMAL_RECESSIVE) return [];
  if (/^(chr)?X$/.test(contig.name)) return ['X-linked'];
  return [score === AUTOSOMAL_RECESSIVE ? 'autosomal recessive' : 'autosomal dominant'];
}

function modesOfDisease(clues: DiseaseClues, disease: ClinvarCondition | null): Inheritance[] {
  const { modesByDisease, phenotype, dosage, contig } = clues;
  if (contig.mitochondrial) return ['mitochondrial'];
  const stated = /autosomal (dominant|recessive)/i.exec(disease?.name ?? '')?.[0].toLowerCase();
  if (stated) return [stated as Inheritance];
  const ids = disease?.ids ?? [fittingDisease(phenotype)].filter((id) => id !== null);
  const listed = new Set(modesByDisease.filter(([id]) => ids.includes(id)).flatMap(([, modes]) => modes));
  return listed.size === 0 && ids.includes(dosage?.haploinsufficiencyDisease ?? '')
    ? modesByDosage(clues)
    : [...listed];
}

/** A curated mode may belong to another of the gene's diseases, so one that more of them have is named beside it. */
function modesOfGene(clues: DiseaseClues): [Inheritance[], source: string] {
  const byPanel = clues.panel?.inheritance ?? [];
  const curated = byPanel.length > 0 ? byPanel : modesByDosage(clues);
  const source = curated.length > 0 && (byPanel.length > 0 ? 'the expert panel' : 'ClinGen');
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
