import { isDoubted } from '../../../common/gene-validity.js';
import type { Inheritance } from '../../../common/inheritance.js';
import type { Warning } from '../../../common/warning.js';
import type { Contig } from '../../reference/genome.js';
import { AUTOSOMAL_RECESSIVE, SUFFICIENT_EVIDENCE } from '../../reference/layers/dosage/types.js';
import type { Curation } from '../../reference/layers/gene-validity/index.js';
import type { ConditionOption } from '../result.js';
import {
  type Choice,
  type DiseaseClues,
  fitsGenotype,
  idOf,
  isDosageDisease,
  isMain,
  requestedDisease,
  usualDisease,
} from './disease-choice.js';
import { type GeneDisease, isEstablished, isSameOrAlike } from './diseases.js';
import type { AssumedDisease, GeneSpectrum } from './types.js';

export interface ConditionClues extends DiseaseClues {
  contig: Contig;
  requestedMode: Inheritance | undefined;
  spectrum: GeneSpectrum | null;
  /** ClinVar calls it pathogenic, and yet it is too common for the panel's disease. */
  isCommonPathogenic: boolean;
}

/** With this share of missense among its pathogenic variants, a gene may cause some disease by gain of function. */
const MIXED_MECHANISM_SHARE = 0.25;
const RECESSIVE = 'autosomal recessive';

function nameOf({ gene }: DiseaseClues, disease: GeneDisease | null): string {
  const name = disease?.names[0] ?? `${gene}-related disease`;
  return name.replace(/^[a-z](?![A-Z])/, (letter) => letter.toUpperCase());
}

function curatedModes({ panel, dosage, contig }: ConditionClues): Inheritance[] {
  if (panel && panel.inheritance.length > 0) return panel.inheritance;
  const score = dosage?.haploinsufficiency;
  if (score !== SUFFICIENT_EVIDENCE && score !== AUTOSOMAL_RECESSIVE) return [];
  if (/^(chr)?X$/.test(contig.name)) return ['X-linked'];
  return [score === AUTOSOMAL_RECESSIVE ? RECESSIVE : 'autosomal dominant'];
}

/** A gene's curators speak of its leading disease. Any other has a mode only where all the gene's diseases agree. */
function modeOfGene(clues: ConditionClues, disease: GeneDisease | null): Inheritance | null {
  const { reports, mostReports, diseases } = clues;
  const isLeading = (each: GeneDisease) => reports.get(each) === mostReports || isDosageDisease(clues, each);
  const curated = curatedModes(clues);
  const isCurated = !disease || diseases.some((each) => isLeading(each) && isSameOrAlike(disease, each));
  const modes = new Set(
    isCurated && curated.length > 0 ? curated : [...curated, ...diseases.flatMap((each) => each.modes)],
  );
  return modes.size === 1 ? [...modes][0] : null;
}

function modeOf(clues: ConditionClues, disease: GeneDisease | null): Inheritance | null {
  if (clues.contig.mitochondrial) return 'mitochondrial';
  const modes = disease?.modes ?? [];
  return (
    modes.find((mode) => fitsGenotype(clues, mode)) ??
    modes.find((mode) => clues.panel?.inheritance.includes(mode)) ??
    modes.at(0) ??
    modeOfGene(clues, disease)
  );
}

function curationOf(disease: GeneDisease | null, mode: Inheritance | null): Curation | null {
  return disease?.curations.find(({ inheritance }) => (inheritance ?? mode) === mode) ?? null;
}

/** A table of panels' rules seldom names the disease, so it is taken to be the gene's main one with the panel's mode. */
function isPanelDisease(clues: ConditionClues, { disease, by }: Choice, mode: Inheritance | null): boolean {
  const { panel, diseases, requestedMode } = clues;
  if (panel?.diseaseIds?.length && disease && !disease.ids.some((id) => panel.diseaseIds!.includes(id)))
    return false;
  const established = diseases.filter(isEstablished).flatMap(({ modes }) => modes);
  const modes = panel?.inheritance.length
    ? panel.inheritance
    : established.length > 0
      ? established
      : curatedModes(clues);
  if (mode && modes.length > 0 && !modes.includes(mode)) return false;
  if (by !== 'request' || panel?.diseaseIds?.length) return true;
  const main = diseases.filter((each) => isEstablished(each) || isMain(clues, each));
  const isKnownMode = mode !== null || requestedMode !== undefined || modes.length !== 1;
  return isKnownMode && (main.length === 0 || main.some((each) => isSameOrAlike(disease!, each)));
}

/**
 * A recessive disease of a gene that ClinGen has curated only as dominant, such as VHL's polycythaemia. Its alleles
 * are not those of the dominant disease, and the panel's frequency limits were not written for them.
 */
function uncuratedRecessive(
  { diseases, panel }: ConditionClues,
  disease: GeneDisease | null,
): GeneDisease | null {
  const curated = [
    ...diseases.filter(isEstablished).flatMap(({ modes }) => modes),
    ...(panel?.inheritance ?? []),
  ];
  if (!disease || !isEstablished(disease) || curated.includes(RECESSIVE)) return null;
  const isApart = (other: GeneDisease) =>
    other.isMendelian && other.modes.join() === RECESSIVE && !isSameOrAlike(disease, other);
  return diseases.find(isApart) ?? null;
}

function choose(clues: ConditionClues, usual: Choice): Choice {
  const requested = requestedDisease(clues);
  if (requested) return requested;
  const recessive = clues.isCommonPathogenic && uncuratedRecessive(clues, usual.disease);
  const listed = recessive && clues.ofRecord.find((each) => isSameOrAlike(recessive, each));
  const basis =
    "The recessive disease in this variant's ClinVar record, since it is too common for the dominant one";
  return listed ? { disease: listed, basis, by: 'default' } : usual;
}

/** RET's null variants cause Hirschsprung disease and its missense ones MEN2. Gives the name of the former. */
function diseaseOfLoss(
  clues: ConditionClues,
  { disease, by }: Choice,
  mode: Inheritance | null,
): string | null {
  const { isNull, spectrum, dosage, diseases } = clues;
  const curatedId = dosage?.haploinsufficiencyDisease;
  if (!isNull || by === 'default' || !curatedId || mode === RECESSIVE) return null;
  if (!spectrum || spectrum.pathogenicMissense < MIXED_MECHANISM_SHARE * spectrum.pathogenic) return null;
  const curated = diseases.find((each) => isDosageDisease(clues, each));
  return curated && isSameOrAlike(curated, disease!) ? null : (curated?.names[0] ?? curatedId);
}

function validityWarning(
  clues: ConditionClues,
  { disease }: Choice,
  curation: Curation | null,
): string | false {
  const all = clues.diseases.flatMap(({ curations }) => curations);
  const ofOtherMode = disease?.curations.find(({ validity }) => isDoubted(validity));
  const doubted = curation ?? (all.some(({ validity }) => !isDoubted(validity)) ? ofOtherMode : all[0]);
  return (
    isDoubted(doubted?.validity) &&
    `ClinGen classes the link between ${clues.gene} and ${doubted!.disease} as ${doubted!.validity}. It advises against calling a variant pathogenic for such a disease.`
  );
}

function optionsOf(clues: ConditionClues, chosen: GeneDisease | null): ConditionOption[] {
  const isOffered = (disease: GeneDisease) =>
    disease === chosen ||
    disease.curations.length > 0 ||
    disease.isMendelian ||
    isMain(clues, disease) ||
    clues.ofRecord.includes(disease);
  return clues.diseases.filter(isOffered).flatMap((disease) => {
    const id = idOf(disease);
    const modes = new Set([
      ...disease.modes,
      ...disease.curations.flatMap(({ inheritance }) => inheritance ?? []),
    ]);
    return (id === null ? [] : modes.size > 0 ? [...modes] : [null]).map((inheritance) => ({
      id: id!,
      name: nameOf(clues, disease),
      inheritance,
      validity: curationOf(disease, inheritance)?.validity ?? null,
    }));
  });
}

/** The one disease and the one mode of inheritance that the class is for, and what follows from them. */
export function assumeCondition(clues: ConditionClues): AssumedDisease & { warnings: Warning[] } {
  const { gene, diseases, ofRecord, panel, requestedMode } = clues;
  const usual = usualDisease(clues);
  const choice = choose(clues, usual);
  const { disease, by } = choice;
  const mode = requestedMode ?? modeOf(clues, disease);
  const name = nameOf(clues, disease);
  const curation = curationOf(disease, mode);
  const hasPanel = isPanelDisease(clues, choice, mode);
  const ofLoss = diseaseOfLoss(clues, choice, mode);
  const isUnusual = by === 'request' && disease !== usual.disease;
  const messages = {
    gene_disease_validity: validityWarning(clues, choice, curation),
    inheritance_unusual:
      requestedMode &&
      disease?.modes.length &&
      !disease.modes.includes(requestedMode) &&
      `The installed data have ${name} as ${disease.modes.join(' or ')}, not ${requestedMode}.`,
    panel_of_other_disease:
      panel &&
      !hasPanel &&
      `The expert panel wrote its rules for another disease or inheritance of ${gene}, so the general rules were used.`,
    mechanism_of_other_disease:
      ofLoss && `ClinGen ties loss of ${gene}'s function to ${ofLoss}. Check that it also causes ${name}.`,
  };
  const modeBasis = requestedMode
    ? ' The inheritance was chosen on request.'
    : mode && !disease?.modes.length
      ? " The inheritance is the gene's."
      : '';
  const recessive = mode === RECESSIVE ? null : uncuratedRecessive(clues, disease);
  return {
    condition:
      disease || mode
        ? {
            name,
            id: disease && idOf(disease),
            inheritance: mode,
            basis: `${choice.basis}.${modeBasis}`,
            validity: curation?.validity ?? null,
          }
        : null,
    options: optionsOf(clues, disease),
    inheritance: mode,
    curation,
    describedAs:
      by === 'request'
        ? diseases.filter((each) => isSameOrAlike(disease!, each)).flatMap(({ ids }) => ids)
        : null,
    hasPanel,
    isOfOwnRecord:
      !isUnusual || ofRecord.length === 0 || ofRecord.some((listed) => isSameOrAlike(disease!, listed)),
    diseaseOfLoss: by === 'request' && !(panel && hasPanel) ? ofLoss : null,
    uncuratedRecessive: recessive && nameOf(clues, recessive),
    isDefault: by === 'default' && !requestedMode,
    hasBiallelicForm: !!curation?.isSemidominant || diseases.some(({ modes }) => modes.includes(RECESSIVE)),
    warnings: Object.entries(messages).flatMap(([code, message]) => (message ? { code, message } : [])),
  };
}
