import { setImmediate } from 'node:timers/promises';
import type { Warning } from '../../common/warning.js';
import type { Family } from '../../genomics/inheritance/patterns.js';
import { phaseOf } from '../../genomics/inheritance/phase.js';
import type { RowInheritance } from '../../genomics/inheritance/row-inheritance.js';
import type { NamedTerm } from '../../genomics/phenotype/ontology.js';
import { needsTwoAlleles } from '../../genomics/prioritisation/carrier.js';
import { CandidateRanker, type GeneFit } from '../../genomics/prioritisation/ranker.js';
import { type RuleClass, ruleClassOf } from '../../genomics/prioritisation/rule-class.js';
import type { Bundle } from '../../genomics/reference/bundle.js';
import { type Effect, genesOf, parseEffects } from '../../genomics/rows/effects.js';
import type { VariantFilter } from '../../storage/variant-tables/filter.js';
import { readInheritance } from '../../storage/variant-tables/row-inheritance.js';
import { readVariantGroups } from '../../storage/variant-tables/shortlist.js';
import { MOST_CALLS_A_PAGE } from '../../storage/variant-tables/shown-calls.js';
import type { Statement } from '../../storage/variant-tables/statement.js';
import { type Case, phenotypeTermsOf } from '../case.js';
import { type CaseRow, columnsOf, queryCase, readCaseRows } from '../case-table.js';
import { checkedFamily, familyAround } from '../family.js';
import type { Lab } from '../lab.js';
import { understandPhenotype } from '../phenotype.js';
import { type CandidateRequest, MOST_CLASSIFIED } from './request.js';

export interface GermlineCandidate extends RuleClass {
  score: number;
  /** The gene whose disease fits best, or else the row's. */
  gene: string | null;
  carrier_only: boolean;
  inheritance: RowInheritance | null;
  phenotype: { gene: string; score: number; disease_id: string; matches: GeneFit['matches'] } | null;
  variant: CaseRow;
}

export interface GermlineCandidates {
  /** The best first. */
  candidates: GermlineCandidate[];
  total: number;
  hpo_terms: NamedTerm[];
  warnings: Warning[];
}

interface Shortlisted {
  variant: CaseRow;
  effects: Effect[];
  inheritance: RowInheritance | null;
}

const NO_PATIENT: Warning = {
  code: 'patient_unknown',
  message:
    "It is not stated which sample is the patient, so these are any sample's variants. Choose a sample, or give a pedigree.",
};

type Classified = Shortlisted & RuleClass & { fit: GeneFit | null; gene: string | null };

/** The most promising of the matching rows. */
async function readShortlist(
  statement: Statement,
  ofCase: Case,
  { filter, family, ranker }: { filter: VariantFilter; family: Family | null; ranker: CandidateRanker },
): Promise<{ total: number; shortlist: Shortlisted[] }> {
  const groups = await readVariantGroups(statement, filter, MOST_CLASSIFIED);
  const rowIds = groups
    .map((group) => ({ ...group, expected: ranker.expectedScore(group) }))
    .sort((first, second) => second.expected - first.expected)
    .flatMap((group) => group.rowIds);
  const members = family && [family.patient, ...family.relatives].map(({ sample }) => sample);
  const everyone = columnsOf(ofCase);
  const columns = members ?? (everyone.length * MOST_CLASSIFIED <= MOST_CALLS_A_PAGE ? everyone : []);
  const rows = await readCaseRows(ofCase, statement, rowIds.slice(0, MOST_CLASSIFIED), columns);
  const inheritance =
    family &&
    (await readInheritance(
      statement,
      family,
      rows.map(({ stored }) => stored),
    ));
  return {
    total: groups.reduce((sum, group) => sum + group.rows, 0),
    shortlist: rows.map(({ variant, stored }, at) => ({
      variant,
      effects: parseEffects(stored.effects),
      inheritance: inheritance?.[at] ?? null,
    })),
  };
}

function harms({ effects, gene: shown }: Classified, gene: string): boolean {
  return shown === gene || genesOf(effects.filter(({ impact }) => impact !== 'MODIFIER')).includes(gene);
}

/** One heterozygous allele of a recessive disease, with no second candidate in its gene that may be in trans. */
function isCarrierOnly(bundle: Bundle, family: Family | null, one: Classified, all: Classified[]): boolean {
  const { gene, fit, variant } = one;
  if (
    family === null ||
    gene === null ||
    variant.genotypes[family.patient.sample].zygosity !== 'heterozygous'
  )
    return false;
  if (!needsTwoAlleles(bundle, gene, fit?.score ? fit.diseaseId : null)) return false;
  return !all.some(
    (other) =>
      other !== one &&
      harms(other, gene) &&
      !other.classification?.endsWith('Benign') &&
      phaseOf(bundle.assembly, family, variant, other.variant).phase !== 'cis',
  );
}

function phenotypeOf({ gene, score, diseaseId, matches }: GeneFit): GermlineCandidate['phenotype'] {
  const named = ({ id, name }: NamedTerm): NamedTerm => ({ id, name });
  return {
    gene,
    score,
    disease_id: diseaseId,
    matches: matches.map(({ term, shared }) => ({ term: named(term), shared: named(shared) })),
  };
}

/** Orders the patient's variants by their class, the fit of the phenotype and the fit of the inheritance. */
export async function rankGermline(
  lab: Lab,
  bundle: Bundle,
  { ofCase, filter, phenotype: texts }: CandidateRequest,
  signal?: AbortSignal,
): Promise<GermlineCandidates> {
  const patient = ofCase.people.find(({ id }) => id === filter.sample);
  const phenotype = understandPhenotype(
    bundle,
    texts ?? (patient?.phenotype_terms.length ? patient.phenotype_terms : phenotypeTermsOf(ofCase)),
  );
  const ranker = new CandidateRanker(phenotype.profile);
  const stated = filter.sample === undefined ? null : familyAround(ofCase, filter.sample);
  const checked = stated && (await checkedFamily(lab, ofCase, stated, signal));
  const family = checked?.family ?? null;
  const { total, shortlist } = await queryCase(
    lab,
    ofCase,
    (table) => readShortlist(table, ofCase, { filter, family, ranker }),
    signal,
  );

  const classified: Classified[] = [];
  for (const one of shortlist) {
    const fit = ranker.fitOf(one.effects);
    const ruleClass = ruleClassOf(
      bundle,
      one.variant,
      phenotype.terms.map(({ id }) => id),
    );
    classified.push({ ...one, ...ruleClass, fit, gene: fit?.gene ?? one.variant.gene });
    await setImmediate(undefined, { signal });
  }
  const candidates = classified.map((one): GermlineCandidate => {
    const { fit, effects: _effects, ...shown } = one;
    const carrier_only = isCarrierOnly(bundle, family, one, classified);
    return {
      score: ranker.score(one, carrier_only),
      carrier_only,
      phenotype: fit && phenotypeOf(fit),
      ...shown,
    };
  });
  return {
    candidates: candidates.sort((first, second) => second.score - first.score),
    total,
    hpo_terms: phenotype.terms,
    warnings: [
      ...(checked?.warnings ?? (columnsOf(ofCase).length > 1 ? [NO_PATIENT] : [])),
      ...phenotype.warnings,
    ],
  };
}
