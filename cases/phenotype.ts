import { ASSEMBLIES } from '../common/assembly.js';
import { Problem } from '../common/problem.js';
import type { Warning } from '../common/warning.js';
import { shortList } from '../genomics/classification/wording.js';
import { diseaseIndexOf } from '../genomics/phenotype/disease-index.js';
import { PhenotypeLikelihood } from '../genomics/phenotype/likelihood.js';
import { matchPhenotypes } from '../genomics/phenotype/match.js';
import type { NamedTerm } from '../genomics/phenotype/ontology.js';
import { PhenotypeProfile } from '../genomics/phenotype/profile.js';
import type { Bundle } from '../genomics/reference/bundle.js';
import { hpoLayer } from '../genomics/reference/layers/hpo/index.js';
import type { Lab } from './lab.js';

const TEXTS_NAMED = 10;

export interface Phenotype {
  terms: NamedTerm[];
  /** Null where no text was understood. */
  profile: PhenotypeProfile | null;
  /** The same. It is worked out when it is first read. */
  readonly likelihood: PhenotypeLikelihood | null;
  warnings: Warning[];
}

const NO_PHENOTYPE = { terms: [], profile: null, likelihood: null };

export function understandPhenotype(
  bundle: Bundle | null,
  texts: readonly string[],
  excludedTexts: readonly string[] = [],
): Phenotype {
  if (texts.length === 0) return { ...NO_PHENOTYPE, warnings: [] };
  const hpo = bundle?.layer(hpoLayer);
  if (!hpo) {
    const message = "The job's bundle has no hpo layer, so the phenotype terms are not used.";
    return { ...NO_PHENOTYPE, warnings: [{ code: 'hpo_not_installed', message }] };
  }
  const [observed, excluded] = [texts, excludedTexts].map((each) => matchPhenotypes(hpo.ontology(), each));
  const terms = observed.terms.map(({ id, name }) => ({ id, name }));
  const unmatched = [...observed.unmatched, ...excluded.unmatched];
  const message = `These name no HPO term, and are not used: ${shortList(unmatched, TEXTS_NAMED)}.`;
  let likelihood: PhenotypeLikelihood | undefined;
  return {
    terms,
    profile: terms.length > 0 ? new PhenotypeProfile(hpo, terms) : null,
    get likelihood() {
      return terms.length > 0
        ? (likelihood ??= new PhenotypeLikelihood(diseaseIndexOf(bundle!)!, terms, excluded.terms))
        : null;
    },
    warnings:
      unmatched.length > 0 ? [{ code: 'unknown_phenotype_terms', message, count: unmatched.length }] : [],
  };
}

/** HPO is the same for both assemblies. */
export async function bundleWithHpo({ bundles }: Pick<Lab, 'bundles'>): Promise<Bundle> {
  for (const assembly of ASSEMBLIES) {
    const current = await bundles.current(assembly);
    const bundle = current && (await bundles.open(current.id));
    if (bundle?.layer(hpoLayer)) return bundle;
  }
  throw new Problem(
    'reference_not_installed',
    'The reference data has no Human Phenotype Ontology. The operator can run "varloom data install".',
  );
}
