import { Problem } from '../../common/problem.js';
import { lineBatches, type TextSource } from '../formats/text/lines.js';

export interface OntologyTerm {
  id: string;
  name: string;
  /** Exact synonyms only: a broad or related one would match another thing. */
  synonyms: string[];
  parents: string[];
  /** Merged and replaced ids that now mean this term. */
  formerIds: string[];
}

interface Stanza extends OntologyTerm {
  obsolete: boolean;
  replacedBy: string | null;
}

const EXACT_SYNONYM = /^"((?:[^"\\]|\\.)*)" EXACT\b/;

function readTag(term: Stanza, tag: string, value: string): void {
  const id = value.split(' ', 1)[0];
  if (tag === 'id') term.id = id;
  else if (tag === 'name') term.name = value;
  else if (tag === 'is_a') term.parents.push(id);
  else if (tag === 'alt_id') term.formerIds.push(id);
  else if (tag === 'is_obsolete') term.obsolete = id === 'true';
  else if (tag === 'replaced_by') term.replacedBy = id;
  else if (tag === 'synonym') {
    const synonym = EXACT_SYNONYM.exec(value)?.[1];
    if (synonym) term.synonyms.push(synonym.replace(/\\(.)/g, '$1'));
  }
}

/** The live terms of an OBO file whose ids have this prefix, such as `HP`, and the file's release date. */
export async function readObo(
  source: TextSource,
  prefix: string,
): Promise<{ release: string | null; terms: OntologyTerm[] }> {
  const stanzas: Stanza[] = [];
  let release: string | null = null;
  let term: Stanza | null = null;
  for await (const batch of lineBatches(source)) {
    for (const line of batch) {
      if (line.startsWith('[')) {
        term = null;
        if (line.trim() !== '[Term]') continue;
        term = {
          id: '',
          name: '',
          synonyms: [],
          parents: [],
          formerIds: [],
          obsolete: false,
          replacedBy: null,
        };
        stanzas.push(term);
      } else if (line.startsWith('data-version:')) release = /\d{4}-\d\d-\d\d/.exec(line)?.[0] ?? null;
      else if (term) {
        const colon = line.indexOf(':');
        if (colon > 0) readTag(term, line.slice(0, colon), line.slice(colon + 1).trim());
      }
    }
  }
  const live = new Map(
    stanzas
      .filter(({ id, obsolete }) => id.startsWith(`${prefix}:`) && !obsolete)
      .map((each) => [each.id, each]),
  );
  if (live.size === 0) {
    throw new Problem(
      'invalid_reference_source',
      `${source.name} has no ${prefix} terms in OBO format. Check that it is listed under the right layer.`,
    );
  }
  for (const { id, replacedBy } of stanzas) if (replacedBy) live.get(replacedBy)?.formerIds.push(id);
  const terms = [...live.values()].map(({ obsolete, replacedBy, parents, ...rest }) => ({
    ...rest,
    parents: parents.filter((parent) => live.has(parent)),
  }));
  return { release, terms };
}
