import type { Warning } from '../../../common/warning.js';
import { BoundedCache } from '../../consequence/bounded-cache.js';
import type { NamedTerm, Ontology } from '../../phenotype/ontology.js';
import type { Bundle } from '../../reference/bundle.js';
import { civicLayer } from '../../reference/layers/civic/index.js';
import { diseaseOntologyLayer } from '../../reference/layers/disease-ontology/index.js';
import { hpoLayer } from '../../reference/layers/hpo/index.js';
import { oncotreeLayer } from '../../reference/layers/oncotree/index.js';
import type { EnteredTumourType } from '../result.js';
import { shortList } from '../wording.js';
import { MARKER_DISEASES } from './diagnostic-markers.js';
import {
  impliedWords,
  isHaematological,
  isKindOf,
  mayInherit,
  type OwnMarker,
  presentTumour,
  tumourWords,
  withoutOwnMarker,
} from './tumour-names.js';
import type { TumourType } from './types.js';

export interface StudiedDisease {
  name: string;
  id: string | null;
  /** Whether a finding in it is an approval or a guideline. */
  hasLevelA: boolean;
}

interface Tumour extends EnteredTumourType {
  /** The ids of all that it is a kind of. Null where the Disease Ontology is not installed, or does not know it. */
  lineage: ReadonlySet<string> | null;
  ownWords: Set<string>;
  words: Set<string>;
  /** The words of each broader type in OncoTree. */
  broader: Set<string>[];
  isHaematological: boolean;
}

const CACHED_NAMES = 2000;
const ANY_SOLID_TUMOUR = /^(any |advanced )?solid tumou?rs?$/i;
const BLOOD_TISSUES = ['Myeloid', 'Lymphoid'];
const NO_MARKER: OwnMarker = { genes: [], isAmplified: false };

/** Reads a tumour type, and decides which of the findings' diseases it is a kind of. */
export class TumourMatcher {
  private readonly diseaseWords = new BoundedCache(CACHED_NAMES, tumourWords);
  private readonly tumours = new BoundedCache(CACHED_NAMES, (text: string) => this.read(text));

  constructor(private readonly bundle: Bundle) {}

  match(
    texts: string[],
    studied: StudiedDisease[],
    marker = NO_MARKER,
  ): { tumourType: TumourType; warnings: Warning[] } {
    if (texts.length === 0)
      return {
        tumourType: { status: 'none_given', entered: null, condition: null, diseases: [] },
        warnings: [],
      };
    const tumours = texts.map((text) => this.tumours.get(text));
    const fits = (tumour: Tumour, disease: StudiedDisease) => {
      const name = withoutOwnMarker(disease.name, marker);
      const isDenied = tumour.words.has('her2negative') || tumour.words.has('triplenegative');
      return (
        this.isOf(tumour, disease) ||
        (name !== disease.name && !isDenied && this.isOf(tumour, { ...disease, name, id: null }))
      );
    };
    const matched = studied.filter((disease) => tumours.some((tumour) => fits(tumour, disease)));
    const closest =
      matched.find(({ name }) => tumours.some(({ ownWords }) => this.isNamed(ownWords, name))) ??
      matched.toSorted((a, b) => this.specificity(b) - this.specificity(a)).at(0);
    const tumour =
      tumours.find((each) => closest && fits(each, closest)) ??
      tumours.find(({ understood }) => understood) ??
      tumours[0];
    const { entered, oncotree_code, doid } = tumour;
    const name = tumour.name ?? closest?.name ?? null;
    const matchedTo = closest ?? (name === null ? null : { name, id: doid });
    const how = oncotree_code
      ? 'through OncoTree'
      : tumour.lineage
        ? 'through the Disease Ontology'
        : 'by name only';
    return {
      tumourType: {
        status: matchedTo ? 'understood' : 'not_understood',
        entered: { entered, understood: matchedTo !== null, name, oncotree_code, doid },
        condition: matchedTo && {
          name: matchedTo.name,
          id: matchedTo.id,
          inheritance: null,
          basis: `"${entered}" was matched to it ${how}.`,
        },
        diseases: matched.map((disease) => disease.name),
      },
      warnings: [
        ...(matchedTo ? this.namesOnly(tumour) : [notUnderstood(texts)]),
        ...this.narrowerTypes(tumours, studied, matched),
      ],
    };
  }

  private ontology(): Ontology | null {
    return this.bundle.layer(diseaseOntologyLayer)?.ontology() ?? null;
  }

  private isNamed(words: ReadonlySet<string>, disease: string): boolean {
    const other = this.diseaseWords.get(disease);
    return other.size === words.size && isKindOf(other, words);
  }

  private read(entered: string): Tumour {
    const id = /^(DOID|HP)[:_ ]?(\d+)$/i.exec(entered.trim())?.slice(1).join(':').toUpperCase() ?? null;
    const ontology = this.ontology();
    const known = this.bundle.layer(civicLayer)?.diseases() ?? [];
    const byId: NamedTerm | { name: string } | null | undefined = id?.startsWith('HP')
      ? this.bundle.layer(hpoLayer)?.ontology().term(id)
      : id === null
        ? null
        : (ontology?.term(id) ?? known.find((disease) => disease.id === id));
    const text = byId?.name ?? entered;
    const type = this.bundle.layer(oncotreeLayer)?.find(text.replace(/^oncotree:/i, '')) ?? null;
    const term = (id ? ontology?.term(id) : null) ?? ontology?.named(type?.name ?? text) ?? null;
    const present = type?.name ?? term?.name ?? presentTumour(text);
    const [ownWords, words] = [tumourWords(present), impliedWords(present)];
    const kinds = [...known, ...MARKER_DISEASES].filter(({ name }) =>
      isKindOf(words, this.diseaseWords.get(name)),
    );
    const named = kinds.find(({ name }) => this.isNamed(ownWords, name));
    const [narrowest] = kinds.toSorted(
      (a, b) => this.diseaseWords.get(b.name).size - this.diseaseWords.get(a.name).size,
    );
    const name =
      type?.name ??
      term?.name ??
      (named ?? narrowest)?.name ??
      (ANY_SOLID_TUMOUR.test(text.trim()) ? 'Solid Tumor' : null);
    return {
      entered,
      understood: name !== null,
      name,
      oncotree_code: type?.code ?? null,
      doid: term?.id ?? named?.id ?? null,
      lineage: term && ontology!.lineage(term.id),
      ownWords,
      words,
      broader: type?.broader.map(impliedWords) ?? [],
      isHaematological: type ? BLOOD_TISSUES.includes(type.tissue) : isHaematological(words),
    };
  }

  private isOf(tumour: Tumour, { name, id, hasLevelA }: StudiedDisease): boolean {
    const words = this.diseaseWords.get(name);
    // A study of "cancer" at large is no evidence in this tumour type, but a tumour-agnostic approval is.
    if (ANY_SOLID_TUMOUR.test(name)) return hasLevelA && tumour.understood && !tumour.isHaematological;
    if (words.size === 0 || !mayInherit(tumour.words, words)) return false;
    if (id !== null && id === tumour.doid) return true;
    if (tumour.broader.some((broader) => isKindOf(broader, words))) return true;
    const term = tumour.lineage && id !== null ? this.ontology()!.term(id) : null;
    // The ontology has gaps, such as the caecum outside the colon, so an organ's cancer is also known by name.
    if (!term || (words.size === 1 && !tumour.lineage!.has(term.id))) return isKindOf(tumour.words, words);
    // The ontology parts "ovarian cancer" from "ovarian carcinoma", which reports use alike.
    return (
      tumour.lineage!.has(term.id) ||
      (isKindOf(tumour.words, words) && isKindOf(impliedWords(name), tumour.ownWords))
    );
  }

  private specificity({ name, id, hasLevelA }: StudiedDisease): number {
    if (ANY_SOLID_TUMOUR.test(name)) return -1;
    const depth = (id && this.ontology()?.lineage(id).size) || this.diseaseWords.get(name).size;
    return depth + (hasLevelA ? 0.5 : 0);
  }

  private namesOnly({ lineage, oncotree_code }: Tumour): Warning[] {
    if (lineage || oncotree_code) return [];
    const why = this.ontology()
      ? 'No installed ontology has a term of that name'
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

function notUnderstood(texts: string[]): Warning {
  return {
    code: 'tumour_type_not_understood',
    message: `The tumour type "${texts.join('; ')}" was not understood, so no evidence counts as evidence in this tumour type. Give its usual name, its OncoTree code or its DOID.`,
  };
}

const matchers = new WeakMap<Bundle, TumourMatcher>();

export function tumourMatcherOf(bundle: Bundle): TumourMatcher {
  if (!matchers.has(bundle)) matchers.set(bundle, new TumourMatcher(bundle));
  return matchers.get(bundle)!;
}
