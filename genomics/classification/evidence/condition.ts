import type { Warning } from '../../../common/warning.js';
import { nameKey, wordsOf } from '../../phenotype/words.js';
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
import type { GeneSpectrum, PhenotypeFit } from './types.js';

export interface DiseaseClues {
  gene: string;
  contig: Contig;
  isNull: boolean;
  phenotypeTerms: string[];
  phenotype: PhenotypeFit;
  /** Those of the variant's own ClinVar record, unless it is hidden. */
  ownConditions: readonly ClinvarCondition[];
  geneConditions: ConditionCount[];
  spectrum: GeneSpectrum | null;
  panel: PanelRules | null;
  dosage: GeneDosage | null;
  modesByDisease: [diseaseId: string, Inheritance[]][];
}

/** A disease is picked by a phenotype that it mostly explains, unless many genes would do as well. */
const FITTING = { score: 0.6, genes: 100 };
const MAIN_SHARE = 0.2;
/** With fewer variants than this, a tie between conditions is chance. */
const ENOUGH_REPORTS = 3;
/** With this share of missense among its pathogenic variants, a gene may cause some disease by gain of function. */
const MIXED_MECHANISM_SHARE = 0.25;

/** ClinVar's placeholders, and the umbrella terms that laboratories file whole panels under. */
const NOT_A_DISEASE =
  /^(not (provided|specified)|see cases|inborn genetic diseases?|hereditary (cancer-predisposing|neoplastic) syndrome|cardiovascular phenotype|\S+-related (disorders?|conditions?))$/i;

function isDisease({ name }: ClinvarCondition): boolean {
  return !NOT_A_DISEASE.test(name);
}

function isFormOf(form: ClinvarCondition, disease: ClinvarCondition): boolean {
  const words = wordsOf(form.name);
  return wordsOf(disease.name).every((word) => words.includes(word));
}

function fittingDisease(fit: PhenotypeFit): string | null {
  const fits =
    fit.status === 'compared' && fit.score >= FITTING.score && fit.genesFittingAsWell <= FITTING.genes;
  return fits ? fit.diseaseId : null;
}

/** OMIM's subtypes, as in "Noonan syndrome 1" and "Hirschsprung disease, susceptibility to, 1". */
const SUBTYPE = /,.*$| (type )?\d+[a-z]?$/i;

interface Choice {
  disease: ClinvarCondition | null;
  basis: string;
  /** Chosen by the request's terms, and so perhaps not the disease that the gene's curators had in mind. */
  isRequested?: boolean;
}

function chooseDisease(clues: DiseaseClues): Choice {
  const { phenotypeTerms, phenotype, ownConditions, geneConditions, dosage, gene } = clues;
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
  const isNamed = ({ name, ids }: ClinvarCondition) =>
    asked.has(nameKey(name)) || ids.some((id) => !id.startsWith('HP:') && phenotypeTerms.includes(id));
  const named = asked.size > 0 && all.find(isNamed);
  if (named) return { disease: named, basis: 'Named in the request', isRequested: true };
  const fittingId = fittingDisease(phenotype)?.replace('ORPHA:', 'Orphanet:');
  const fitting = fittingId && all.find(({ ids }) => ids.includes(fittingId));
  if (fitting)
    return {
      disease: fitting,
      basis: `The disease of ${gene} that best fits the phenotype`,
      isRequested: true,
    };
  const subtype = asked.size > 0 && all.find(({ name }) => asked.has(nameKey(name.replace(SUBTYPE, ''))));
  if (subtype) return { disease: subtype, basis: 'A form of the disease in the request', isRequested: true };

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

/** The modes of the gene's forms of a disease that was asked for by its general name, such as "Fanconi anemia". */
function modesOfForms(clues: DiseaseClues, { disease, isRequested }: Choice): Inheritance[] {
  const forms = isRequested ? clues.geneConditions.filter((each) => isFormOf(each, disease!)) : [];
  return [...new Set(forms.flatMap((form) => modesOfDisease(clues, form)))].sort();
}

/** Whether the request picked a disease that few of the gene's variants cause, of which its curators did not speak. */
function isMinor({ geneConditions }: DiseaseClues, { disease, isRequested }: Choice): boolean {
  if (!isRequested) return false;
  const diseases = geneConditions.filter(isDisease);
  const reports = diseases.find((each) => isFormOf(each, disease!))?.variants ?? 0;
  return reports < MAIN_SHARE * (diseases[0]?.variants ?? 0);
}

/**
 * A curated mode may belong to another of the gene's diseases, so one that more of them have is named beside it.
 * For a minor disease, every mode is.
 */
function modesOfGene(clues: DiseaseClues, choice: Choice): [Inheritance[], source: string] {
  const byPanel = clues.panel?.inheritance ?? [];
  const curated = byPanel.length > 0 ? byPanel : modesByDosage(clues);
  const source = curated.length > 0 && (byPanel.length > 0 ? 'the expert panel' : 'ClinGen');
  const listed = clues.modesByDisease.flatMap(([, modes]) => modes);
  const diseasesWith = (mode: Inheritance) => listed.filter((other) => other === mode).length;
  const toBeat = isMinor(clues, choice) ? 0 : Math.max(0, ...curated.map(diseasesWith));
  const commoner = [...new Set(listed)].filter(
    (mode) => !curated.includes(mode) && diseasesWith(mode) > toBeat,
  );
  return [
    [...curated, ...commoner].sort(),
    [source, commoner.length > 0 ? 'HPO' : ''].filter(Boolean).join(' and '),
  ];
}

/** RET's null variants cause Hirschsprung disease and its missense ones MEN2, but PVS1 knows only the gene. */
function mechanismWarnings(clues: DiseaseClues, { disease, isRequested }: Choice): Warning[] {
  const { isNull, spectrum, dosage, gene, geneConditions } = clues;
  const curatedId = dosage?.haploinsufficiencyDisease;
  if (!isNull || !isRequested || !curatedId || disease!.ids.includes(curatedId)) return [];
  if (!spectrum || spectrum.pathogenicMissense < MIXED_MECHANISM_SHARE * spectrum.pathogenic) return [];
  const curated = geneConditions.find(({ ids }) => ids.includes(curatedId));
  if (curated && (isFormOf(curated, disease!) || isFormOf(disease!, curated))) return [];
  const message = `PVS1 is judged for ${gene} as a whole. ClinGen ties loss of its function to ${curated?.name ?? curatedId}: check that it also causes ${disease!.name}.`;
  return [{ code: 'mechanism_of_other_disease', message }];
}

/** The disease and the modes of inheritance that the rules assume. */
export function assumeCondition(clues: DiseaseClues): {
  condition: Condition | null;
  inheritance: Inheritance[];
  warnings: Warning[];
} {
  const choice = chooseDisease(clues);
  const { disease, basis } = choice;
  const stated = modesOfDisease(clues, disease);
  const own = stated.length > 0 ? stated : modesOfForms(clues, choice);
  const [inheritance, source] = own.length > 0 ? [own, null] : modesOfGene(clues, choice);
  if (!disease && inheritance.length === 0) return { condition: null, inheritance, warnings: [] };
  return {
    inheritance,
    warnings: mechanismWarnings(clues, choice),
    condition: {
      name: disease?.name ?? `${clues.gene}-related disease`,
      id: disease?.ids.find((id) => id.startsWith('MONDO:')) ?? disease?.ids[0] ?? null,
      inheritance: inheritance.join(' or ') || null,
      basis: `${basis}.${source ? ` The inheritance is the gene's, from ${source}.` : ''}`,
    },
  };
}
