import { VALIDITIES } from '../../../common/gene-validity.js';
import type { Inheritance } from '../../../common/inheritance.js';
import { invalidField } from '../../../common/problem.js';
import { nameKey } from '../../phenotype/words.js';
import type { GeneDosage } from '../../reference/layers/dosage/types.js';
import type { PanelRules } from '../../reference/layers/gene-rules/types.js';
import { shortList } from '../wording.js';
import { diseaseId, diseaseKey, type GeneDisease, isEstablished, isSameOrAlike } from './diseases.js';
import type { PhenotypeFit } from './types.js';

export interface DiseaseClues {
  gene: string;
  diseases: readonly GeneDisease[];
  /** How many of the gene's other pathogenic variants ClinVar files under each. */
  reports: ReadonlyMap<GeneDisease, number>;
  /** The highest of those, and at least 1. */
  mostReports: number;
  /** Those of the variant's own ClinVar record, unless it is hidden. */
  ofRecord: readonly GeneDisease[];
  /** The id that the caller or a reviewer gave. */
  requestedId: string | undefined;
  phenotypeTerms: string[];
  phenotype: PhenotypeFit;
  /** Whether the proband has two altered copies of the gene. Null without a case. */
  isBiallelic: boolean | null;
  isNull: boolean;
  panel: PanelRules | null;
  dosage: GeneDosage | null;
}

export interface Choice {
  disease: GeneDisease | null;
  basis: string;
  by: 'request' | 'phenotype' | 'default';
}

/** A disease is picked by a phenotype that it mostly explains, unless many genes would do as well. */
const FITTING = { score: 0.6, genes: 100 };
const MAIN_SHARE = 0.2;
/** With fewer variants than this, a tie between conditions is chance. */
const ENOUGH_REPORTS = 3;
/** OMIM's subtypes, as in "Noonan syndrome 1" and "Hirschsprung disease, susceptibility to, 1". */
const SUBTYPE = /,.*$| (type )?\d+[a-z]?$/i;

/** Whether a good share of the gene's pathogenic variants are reported for it. */
export function isMain({ reports, mostReports }: DiseaseClues, disease: GeneDisease): boolean {
  return reports.get(disease)! >= Math.max(1, MAIN_SHARE * mostReports);
}

export function idOf({ ids, curations }: GeneDisease): string | null {
  return curations[0]?.diseaseId ?? ids.find((id) => id.startsWith('MONDO:')) ?? ids[0] ?? null;
}

export function isDosageDisease({ dosage }: DiseaseClues, { ids }: GeneDisease): boolean {
  return ids.includes(dosage?.haploinsufficiencyDisease ?? '');
}

export function fitsGenotype({ isBiallelic }: DiseaseClues, mode: Inheritance): boolean {
  return isBiallelic === (mode === 'autosomal recessive');
}

function byId({ requestedId, diseases, gene }: DiseaseClues): Choice | null {
  if (requestedId === undefined) return null;
  const disease =
    diseases.find(({ ids }) => ids.includes(diseaseId(requestedId))) ??
    diseases.find(({ names }) => names.some((name) => diseaseKey(name) === diseaseKey(requestedId)));
  if (disease) return { disease, basis: 'Chosen on request', by: 'request' };
  const known = diseases
    .filter((each) => idOf(each))
    .map((each) => [idOf(each), each.names[0]].join(' ').trim());
  const cure = known.length > 0 ? `Choose from ${shortList(known, 12)}` : 'Leave it out';
  throw invalidField(
    'condition',
    `the installed data do not link ${gene || 'this variant'} to ${requestedId}. ${cure}`,
  );
}

function byName(clues: DiseaseClues, trim: (name: string) => string, basis: string): Choice | null {
  const { phenotypeTerms, phenotype, diseases } = clues;
  if (phenotypeTerms.length === 0) return null;
  // ClinVar also files a few variants under mere features, such as "Seizure", which a patient's HPO terms must not pick.
  const features = new Set(
    phenotype.status === 'compared' ? phenotype.terms.map(({ name }) => nameKey(name)) : [],
  );
  const names = (disease: GeneDisease, term: string) =>
    (!term.startsWith('HP:') && disease.ids.includes(diseaseId(term))) ||
    (disease.names.some((name) => diseaseKey(trim(name)) === diseaseKey(term)) &&
      (!features.has(nameKey(term)) || isMain(clues, disease)));
  const disease = diseases.find((each) => phenotypeTerms.some((term) => names(each, term)));
  return disease ? { disease, basis, by: 'request' } : null;
}

function byPhenotype({ phenotype: fit, diseases, gene }: DiseaseClues): Choice | null {
  if (fit.status !== 'compared' || fit.score < FITTING.score || fit.genesFittingAsWell > FITTING.genes)
    return null;
  const fitting = diseases.find(({ ids }) => ids.includes(fit.diseaseId));
  if (!fitting || fitting.names.length === 0) return null;
  // ClinGen often curates as one disease what OMIM and Orphanet list as several.
  const [curated] = [...fitting.alike]
    .filter(([other]) => isEstablished(other) && other.modes.some((mode) => fitting.modes.includes(mode)))
    .sort(([, a], [, b]) => b - a);
  const disease = isEstablished(fitting) || !curated ? fitting : curated[0];
  return { disease, basis: `The disease of ${gene} that best fits the phenotype`, by: 'phenotype' };
}

/** What speaks for a disease where nobody has named one, the weightiest first. */
function merits(clues: DiseaseClues, disease: GeneDisease, hasEstablished: boolean): number[] {
  const { ofRecord, panel, reports, isNull } = clues;
  const { curations, modes } = disease;
  const validity = Math.min(...curations.map((each) => VALIDITIES.indexOf(each.validity)));
  return [
    curations.length === 0 || isEstablished(disease),
    (modes.length > 0 || !hasEstablished) &&
      ofRecord.some((listed) => (hasEstablished ? isSameOrAlike(disease, listed) : disease === listed)),
    isEstablished(disease),
    (isEstablished(disease) || disease.isMendelian) && modes.some((mode) => fitsGenotype(clues, mode)),
    isEstablished(disease) && modes.some((mode) => panel?.inheritance.includes(mode)),
    // ClinGen's disease is the one of lost function, which a missense variant need not cause.
    isNull && panel?.applies.PVS1 !== false && isDosageDisease(clues, disease),
    ofRecord.includes(disease),
    validity <= VALIDITIES.indexOf('strong'),
    // With no curator to say that one lost copy is enough, a null variant is likelier to be a recessive allele.
    isNull && !hasEstablished && disease.isMendelian && modes.includes('autosomal recessive'),
    reports.get(disease)!,
    disease.isMendelian,
  ].map(Number);
}

function compareMerits(first: number[], second: number[]): number {
  const at = first.findIndex((merit, index) => merit !== second[index]);
  return at < 0 ? 0 : second[at] - first[at];
}

function basisOf(clues: DiseaseClues, disease: GeneDisease): string {
  const { gene, ofRecord, reports } = clues;
  const isListed = ofRecord.some((listed) => isSameOrAlike(disease, listed));
  if (disease.curations.length > 0 || (clues.isNull && isDosageDisease(clues, disease)))
    return `The disease that ClinGen curated for ${gene}${isListed ? ", in keeping with this variant's ClinVar record" : ''}`;
  if (isListed)
    return `Of the conditions in this variant's ClinVar record, the most often reported for ${gene}`;
  return reports.get(disease)! > 0
    ? `The condition most often reported for pathogenic variants of ${gene}`
    : `The Mendelian disease that OMIM lists for ${gene}`;
}

/** The disease to assume from the reference data alone. */
export function usualDisease(clues: DiseaseClues): Choice {
  const hasEstablished = clues.diseases.some(isEstablished);
  const [best, next] = clues.diseases
    .filter(({ names }) => names.length > 0)
    .map((disease) => ({ disease, merits: merits(clues, disease, hasEstablished) }))
    .sort((a, b) => compareMerits(a.merits, b.merits));
  const isChance =
    next &&
    compareMerits(best.merits, next.merits) === 0 &&
    best.disease.curations.length === 0 &&
    !clues.ofRecord.includes(best.disease) &&
    clues.reports.get(best.disease)! < ENOUGH_REPORTS;
  return !best || isChance
    ? { disease: null, basis: 'The installed data single out no disease', by: 'default' }
    : { disease: best.disease, basis: basisOf(clues, best.disease), by: 'default' };
}

/** The disease that the request names or describes. Throws `invalid_request` for an id that is not one of the gene's. */
export function requestedDisease(clues: DiseaseClues): Choice | null {
  return (
    byId(clues) ??
    byName(clues, (name) => name, 'Named in the request') ??
    byPhenotype(clues) ??
    byName(clues, (name) => name.replace(SUBTYPE, ''), 'A form of the disease in the request')
  );
}
