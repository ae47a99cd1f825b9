import { distinctWarnings, type Warning } from '../common/warning.js';
import type { NamedTerm } from '../genomics/phenotype/ontology.js';
import type { Case } from './case.js';
import type { Check } from './checks/check.js';
import { checkCase } from './checks/index.js';
import { understandIndication } from './indication.js';
import { bundleOfCase } from './job-table.js';
import type { Lab } from './lab.js';
import { understandPhenotype } from './phenotype.js';

export interface CaseOverview {
  /** What each person's terms were understood to mean, in the order of the people. */
  terms: { hpo_terms: NamedTerm[]; excluded_hpo_terms: NamedTerm[] }[];
  checks: Check[];
  warnings: Warning[];
}

/** How the case's words were understood, and whether its data agree with them. */
export async function overviewOf(lab: Lab, ofCase: Case, signal?: AbortSignal): Promise<CaseOverview> {
  const [bundle, { checks, warnings }] = await Promise.all([
    bundleOfCase(lab, ofCase),
    checkCase(lab, ofCase, signal),
  ]);
  const indication = await understandIndication(bundle, ofCase.indication_genes);
  const understood = ofCase.people.map(({ phenotype_terms, excluded_terms }) =>
    [phenotype_terms, excluded_terms].map((texts) => understandPhenotype(bundle, texts)),
  );
  const ofTerms = distinctWarnings(understood.flat().flatMap((one) => one.warnings));
  return {
    terms: understood.map(([observed, excluded]) => ({
      hpo_terms: observed.terms,
      excluded_hpo_terms: excluded.terms,
    })),
    checks,
    warnings: [...warnings, ...ofTerms, ...indication.warnings],
  };
}
