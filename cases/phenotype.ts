import type { Warning } from '../common/warning.js';
import { shortList } from '../genomics/classification/wording.js';
import { matchPhenotypes } from '../genomics/phenotype/match.js';
import type { NamedTerm } from '../genomics/phenotype/ontology.js';
import { PhenotypeProfile } from '../genomics/phenotype/profile.js';
import type { Bundle } from '../genomics/reference/bundle.js';
import { hpoLayer } from '../genomics/reference/layers/hpo/index.js';

const TEXTS_NAMED = 10;

export interface Phenotype {
  terms: NamedTerm[];
  /** Null where no text was understood. */
  profile: PhenotypeProfile | null;
  warnings: Warning[];
}

export function understandPhenotype(bundle: Bundle | null, texts: readonly string[]): Phenotype {
  if (texts.length === 0) return { terms: [], profile: null, warnings: [] };
  const hpo = bundle?.layer(hpoLayer);
  if (!hpo) {
    const message = "The job's bundle has no hpo layer, so the phenotype terms are not used.";
    return { terms: [], profile: null, warnings: [{ code: 'hpo_not_installed', message }] };
  }
  const { terms, unmatched } = matchPhenotypes(hpo.ontology(), texts);
  const message = `These name no HPO term, and are not used: ${shortList(unmatched, TEXTS_NAMED)}.`;
  return {
    terms: terms.map(({ id, name }) => ({ id, name })),
    profile: terms.length > 0 ? new PhenotypeProfile(hpo, terms) : null,
    warnings:
      unmatched.length > 0 ? [{ code: 'unknown_phenotype_terms', message, count: unmatched.length }] : [],
  };
}
