import type { Warning } from '../../../common/warning.js';
import { BoundedCache } from '../../consequence/bounded-cache.js';
import type { NamedTerm, Ontology } from '../../phenotype/ontology.js';
import type { Bundle } from '../../reference/bundle.js';
import { civicLayer } from '../../reference/layers/civic/index.js';
import { diseaseOntologyLayer } from '../../reference/layers/disease-ontology/index.js';
import { hpoLayer } from '../../reference/layers/hpo/index.js';
import type { TumourType } from '../evidence/types.js';
import { shortList } from '../wording.js';
import { impliedWords, isHaematological, isKindOf, presentTumour, tumourWords } from './tumour-names.js';

export interface StudiedDisease {
  name: string;
  id: string | null;
  /** Whether a finding in it is an approval or a guideline. */
  hasLevelA: boolean;
}

interface Tumour {
  name: string;
  id: string | null;
  /** Null where the Disease Ontology is not installed, or does not know it. */
  lineage: ReadonlySet<string> | null;
  ownWords: Set<string>;
  words: Set<string>;
  isRecognised: boolean;
}

const CACHED_NAMES = 2000;
const ANY_SOLID_TUMOUR = /^solid tumou?r$/i;

/** Decides which of the findings' diseases a patient's tumour is a kind of. */
export class TumourMatcher {
  private readonly diseaseWords = new BoundedCache(CACHED_NAMES, tumourWords);
  private readonly tumours = new BoundedCache(CACHED_NAMES, (text: string) => this.read(text));

  constructor(private readonly bundle: Bundle) {}

  match(texts: string[], studied: StudiedDisease[]): { tumourType: TumourType; warnings: Warning[] } {
    if (texts.length === 0)
      return { tumourType: { status: 'none_given', condition: null, diseases: [] }, warnings: [] };
    const tumours = texts.map((text) => this.tumours.get(text));
    const matched = studied.filter((disease) => tumours.some((tumour) => this.isOf(tumour, disease)));
    const isNamed = ({ name }: StudiedDisease) =>
      tumours.some(
        ({ ownWords }) =>
          isKindOf(this.diseaseWords.get(name), ownWords) && isKindOf(ownWords, this.diseaseWords.get(name)),
      );
    const closest =
      matched.find(isNamed) ?? matched.toSorted((a, b) => this.specificity(b) - this.specificity(a)).at(0);
    const recognised =
      tumours.find((tumour) => closest && this.isOf(tumour, closest)) ??
      tumours.find(({ isRecognised }) => isRecognised);
    const how = recognised?.lineage ? 'through the Disease Ontology' : 'by name only';
    const condition = closest
      ? {
          name: closest.name,
          id: closest.id,
          inheritance: null,
          basis: `"${recognised!.name}" was matched to it ${how}.`,
        }
      : null;
    return {
      tumourType: {
        status: recognised ? 'understood' : 'not_understood',
        condition,
        diseases: matched.map(({ name }) => name),
      },
      warnings: [...this.namesOnly(tumours), ...this.narrowerTypes(tumours, studied, matched)],
    };
  }

  private ontology(): Ontology | null {
    return this.bundle.layer(diseaseOntologyLayer)?.ontology() ?? null;
  }

  private read(text: string): Tumour {
    const id = /^(DOID|HP):\d+$/i.exec(text.trim())?.[0].toUpperCase() ?? null;
    const name = (id?.startsWith('HP') && this.bundle.layer(hpoLayer)?.ontology().term(id)?.name) || text;
    const ontology = this.ontology();
    const term: NamedTerm | null = (id ? ontology?.term(id) : null) ?? ontology?.named(name) ?? null;
    const present = term?.name ?? presentTumour(name);
    const words = impliedWords(present);
    const isInCivic = this.bundle
      .layer(civicLayer)
      ?.diseases()
      .some((disease) => isKindOf(words, this.diseaseWords.get(disease)));
    return {
      name: term?.name ?? name,
      id: term?.id ?? id,
      lineage: term && ontology!.lineage(term.id),
      ownWords: tumourWords(present),
      words,
      isRecognised: term !== null || isInCivic === true,
    };
  }

  private isOf(tumour: Tumour, { name, id, hasLevelA }: StudiedDisease): boolean {
    // A study of "cancer" at large is no evidence in this tumour type, but a tumour-agnostic approval is.
    if (ANY_SOLID_TUMOUR.test(name))
      return hasLevelA && tumour.isRecognised && !isHaematological(tumour.words);
    const words = this.diseaseWords.get(name);
    if (words.size === 0) return false;
    if (id !== null && id === tumour.id) return true;
    const term = tumour.lineage && id !== null ? this.ontology()!.term(id) : null;
    if (!term) return isKindOf(tumour.words, words);
    // The ontology parts "ovarian cancer" from "ovarian carcinoma", which reports use alike.
    return (
      tumour.lineage!.has(term.id) || (isKindOf(tumour.words, words) && isKindOf(words, tumour.ownWords))
    );
  }

  private specificity({ name, id, hasLevelA }: StudiedDisease): number {
    if (ANY_SOLID_TUMOUR.test(name)) return -1;
    const depth = (id && this.ontology()?.lineage(id).size) || this.diseaseWords.get(name).size;
    return depth + (hasLevelA ? 0.5 : 0);
  }

  private namesOnly(tumours: Tumour[]): Warning[] {
    if (tumours.every(({ lineage }) => lineage !== null)) return [];
    const why = this.ontology()
      ? 'The Disease Ontology has no term of that name'
      : 'The Disease Ontology is not installed';
    return [
      { code: 'tumour_names_only', message: `${why}, so only the names of tumour types were compared.` },
    ];
  }

  private narrowerTypes(tumours: Tumour[], studied: StudiedDisease[], matched: StudiedDisease[]): Warning[] {
    const narrower = studied
      .filter((disease) => disease.hasLevelA && !matched.includes(disease))
      .filter(({ name }) => tumours.some(({ ownWords }) => isKindOf(this.tumours.get(name).words, ownWords)));
    if (narrower.length === 0) return [];
    const names = shortList(narrower.map(({ name }) => name));
    return [
      {
        code: 'tumour_type_too_broad',
        message: `There is level A evidence in a narrower tumour type (${names}). If the tumour is of that type, name it so.`,
      },
    ];
  }
}
