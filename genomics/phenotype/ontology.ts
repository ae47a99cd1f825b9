import type { OntologyTerm } from './obo.js';
import { nameKey } from './words.js';

/** What a layer stores: the terms, and each name's key with the index of its term. */
export interface StoredOntology {
  terms: Omit<OntologyTerm, 'synonyms'>[];
  names: [key: string, term: number][];
}

/** A term's own name wins over another's synonym, and a synonym that two terms share means neither. */
export function storedOntology(terms: OntologyTerm[]): StoredOntology {
  const owners = new Map<string, number | null>();
  terms.forEach(({ synonyms }, index) => {
    for (const key of new Set(synonyms.map(nameKey))) owners.set(key, owners.has(key) ? null : index);
  });
  terms.forEach(({ name }, index) => owners.set(nameKey(name), index));
  return {
    terms: terms.map(({ synonyms, ...term }) => term),
    names: [...owners].filter((entry): entry is [string, number] => entry[0] !== '' && entry[1] !== null),
  };
}

export interface NamedTerm {
  id: string;
  name: string;
}

export class Ontology {
  private readonly byId = new Map<string, StoredOntology['terms'][number]>();
  private readonly indexByName: Map<string, number>;
  private readonly lineages = new Map<string, ReadonlySet<string>>();

  constructor(private readonly stored: StoredOntology) {
    for (const term of stored.terms) for (const id of term.formerIds) this.byId.set(id, term);
    for (const term of stored.terms) this.byId.set(term.id, term);
    this.indexByName = new Map(stored.names);
  }

  /** By its id, or one that it had. */
  term(id: string): NamedTerm | null {
    const term = this.byId.get(id);
    return term ? { id: term.id, name: term.name } : null;
  }

  /** By its name or an exact synonym, in any spelling and word order. */
  named(name: string): NamedTerm | null {
    const index = this.indexByName.get(nameKey(name));
    return index === undefined ? null : this.term(this.stored.terms[index].id);
  }

  /** A term for each name or synonym whose words pass the test. */
  namedLike(test: (words: string[]) => boolean): NamedTerm[] {
    const { names, terms } = this.stored;
    return names.filter(([key]) => test(key.split(' '))).map(([, index]) => this.term(terms[index].id)!);
  }

  /** The ids of the term and of all that it is a kind of. */
  lineage(id: string): ReadonlySet<string> {
    let lineage = this.lineages.get(id);
    if (!lineage) {
      const found = new Set([this.byId.get(id)?.id ?? id]);
      for (const member of found)
        for (const parent of this.byId.get(member)?.parents ?? []) found.add(parent);
      this.lineages.set(id, (lineage = found));
    }
    return lineage;
  }
}
