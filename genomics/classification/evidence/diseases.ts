import { isDoubted } from '../../../common/gene-validity.js';
import { INHERITANCE_MODES, type Inheritance } from '../../../common/inheritance.js';
import type { Ontology } from '../../phenotype/ontology.js';
import { wordsOf } from '../../phenotype/words.js';
import type { Bundle } from '../../reference/bundle.js';
import type { ClinvarCondition } from '../../reference/layers/clinvar/record.js';
import { diseaseAnnotationsLayer } from '../../reference/layers/disease-annotations/index.js';
import { type Curation, geneValidityLayer } from '../../reference/layers/gene-validity/index.js';
import { hpoLayer } from '../../reference/layers/hpo/index.js';

/** One disease of a gene, under all the names and ids that ClinGen, ClinVar and HPO give it. */
export interface GeneDisease {
  /** Empty where only its id is known. */
  names: string[];
  ids: string[];
  /** Empty where no source states one for it, or for the disease that is named most like it. */
  modes: Inheritance[];
  curations: Curation[];
  /** OMIM lists it as a Mendelian disease of the gene. */
  isMendelian: boolean;
  /** The gene's diseases whose names share a telling word with its own, by the share of words in common. */
  alike: Map<GeneDisease, number>;
}

/** ClinVar's placeholders, and the umbrella terms that laboratories file whole panels under. */
const NOT_A_DISEASE =
  /^(not (provided|specified)|see cases|inborn genetic diseases?|hereditary (cancer-predisposing|neoplastic) syndrome|cardiovascular phenotype|\S+-related (disorders?|conditions?))$/i;
const KIND_WORDS = new Set(['syndrome', 'disease', 'disorder', 'type']);
const COMMON_WORDS = new Set(
  wordsOf(
    'familial hereditary congenital related associated susceptibility predisposition and with without due ' +
      'autosomal dominant recessive linked deficiency complementation group primary early onset multiple to in or ii iii iv',
  ),
);

/** The same for names that differ in spelling, word order, or "syndrome" for "disease". */
export function diseaseKey(name: string): string {
  return wordsOf(name)
    .filter((word) => !KIND_WORDS.has(word))
    .sort()
    .join(' ');
}

/** ClinVar writes `Orphanet:586` for HPO's `ORPHA:586`. */
export function diseaseId(written: string): string {
  return written
    .trim()
    .replace(/^(mondo|omim|mim|orpha|orphanet)[:_] ?/i, (_, prefix: string) => `${prefix.toUpperCase()}:`)
    .replace(/^ORPHANET:/, 'ORPHA:')
    .replace(/^MIM:/, 'OMIM:');
}

function absorb(diseases: GeneDisease[], name: string | null, ids: string[]): GeneDisease {
  const key = name && diseaseKey(name);
  // A phenotypic series, such as OMIM:PS163950, is shared by diseases that are not the same.
  const own = ids.map(diseaseId).filter((id) => !id.startsWith('OMIM:PS'));
  let disease =
    diseases.find((other) => other.ids.some((id) => own.includes(id))) ??
    diseases.find((other) => other.names.some((each) => diseaseKey(each) === key));
  if (!disease)
    diseases.push(
      (disease = { names: [], ids: [], modes: [], curations: [], isMendelian: false, alike: new Map() }),
    );
  if (name && !disease.names.includes(name)) disease.names.push(name);
  disease.ids.push(...own.filter((id) => !disease.ids.includes(id)));
  return disease;
}

/** HPO's synonyms make one word of "polycythemia" and "erythrocytosis". */
function tellingWords({ names }: GeneDisease, gene: string, ontology: Ontology | undefined): Set<string> {
  const words = names
    .flatMap(wordsOf)
    .filter((word) => /^[a-z]{2,}$/.test(word) && word !== gene.toLowerCase())
    .filter((word) => !KIND_WORDS.has(word) && !COMMON_WORDS.has(word));
  return new Set(words.map((word) => ontology?.named(word)?.id ?? word));
}

function linkAlike(diseases: GeneDisease[], gene: string, ontology: Ontology | undefined): void {
  const words = diseases.map((disease) => tellingWords(disease, gene, ontology));
  diseases.forEach((disease, at) => {
    for (let other = 0; other < at; other++) {
      const shared = [...words[at]].filter((word) => words[other].has(word)).length;
      const likeness = shared / (words[at].size + words[other].size - shared);
      if (shared === 0) continue;
      disease.alike.set(diseases[other], likeness);
      diseases[other].alike.set(disease, likeness);
    }
  });
}

/** ClinGen's word outranks the name's, and that outranks HPO's. */
function statedModes({ curations, names, modes }: GeneDisease): Inheritance[] {
  const supported = curations.filter(({ validity }) => !isDoubted(validity));
  const curated = (supported.length > 0 ? supported : curations).map(({ inheritance }) => inheritance);
  const named = INHERITANCE_MODES.filter(
    (mode) => mode.startsWith('autosomal') && names[0]?.toLowerCase().includes(mode),
  );
  const stated = [curated.filter(Boolean), named, modes].find((listed) => listed.length > 0) ?? [];
  return INHERITANCE_MODES.filter((mode) => stated.includes(mode));
}

function modesByLikeness({ alike }: GeneDisease): Inheritance[] {
  const known = [...alike].filter(([other]) => other.modes.length > 0);
  const best = Math.max(...known.map(([, likeness]) => likeness));
  const modes = new Set(known.flatMap(([other, likeness]) => (likeness === best ? other.modes : [])));
  return modes.size === 1 ? [...modes] : [];
}

/**
 * The gene's diseases, with those `reported` in its ClinVar records. Two sources mean the same one where they share
 * an id or a name.
 */
export function diseasesOfGene(
  bundle: Bundle,
  gene: string,
  reported: readonly ClinvarCondition[] = [],
): GeneDisease[] {
  const hpo = bundle.layer(hpoLayer);
  const diseases: GeneDisease[] = [];
  for (const curation of bundle.layer(geneValidityLayer)?.ofGene(gene) ?? [])
    absorb(diseases, curation.disease, [curation.diseaseId]).curations.push(curation);
  for (const { name, ids } of reported) if (!NOT_A_DISEASE.test(name)) absorb(diseases, name, ids);
  for (const { id, name, inheritance, genes } of bundle.layer(diseaseAnnotationsLayer)?.ofGene(gene) ?? []) {
    const disease = absorb(diseases, name, [id]);
    disease.modes.push(...inheritance);
    disease.isMendelian ||= genes.some(
      ({ symbol, association }) => symbol === gene && association === 'mendelian',
    );
  }
  for (const [id, modes] of hpo?.inheritance(gene) ?? []) absorb(diseases, null, [id]).modes.push(...modes);
  for (const disease of diseases) disease.modes = statedModes(disease);
  linkAlike(diseases, gene, hpo?.ontology());
  const inferred = diseases.map((disease) =>
    disease.modes.length > 0 ? disease.modes : modesByLikeness(disease),
  );
  diseases.forEach((disease, at) => (disease.modes = inferred[at]));
  return diseases;
}

export function isSameOrAlike(disease: GeneDisease, other: GeneDisease): boolean {
  return disease === other || disease.alike.has(other);
}

/** Whether ClinGen has found at least moderate evidence that the gene causes it. */
export function isEstablished({ curations }: GeneDisease): boolean {
  return curations.some(({ validity }) => !isDoubted(validity));
}
