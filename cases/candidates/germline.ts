import { setImmediate } from 'node:timers/promises';
import type { Warning } from '../../common/warning.js';
import type { Family } from '../../genomics/inheritance/patterns.js';
import { phaseOf } from '../../genomics/inheritance/phase.js';
import type { RowInheritance } from '../../genomics/inheritance/row-inheritance.js';
import type { GeneLikelihood } from '../../genomics/phenotype/likelihood.js';
import type { NamedTerm } from '../../genomics/phenotype/ontology.js';
import { needsTwoAlleles } from '../../genomics/prioritisation/carrier.js';
import { CandidateRanker, type InheritanceFit } from '../../genomics/prioritisation/ranker.js';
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
import { type PhenotypeFit, phenotypeFit, reasonsOf } from './explain.js';
import { type CandidateRequest, MOST_CLASSIFIED } from './request.js';

export interface GermlineCandidate extends RuleClass {
  score: number;
  /** The gene whose disease fits best, or else the row's. */
  gene: string | null;
  carrier_only: boolean;
  inheritance: RowInheritance | null;
  phenotype: PhenotypeFit | null;
  reasons: string[];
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

type Classified = Shortlisted & RuleClass & { fit: GeneLikelihood | null; gene: string | null };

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

/** Whether another candidate in the gene may be on the other copy. */
function hasPartner(bundle: Bundle, family: Family, one: Classified, all: Classified[]): boolean {
  return all.some(
    (other) =>
      other !== one &&
      harms(other, one.gene!) &&
      other.variant.sv?.type !== 'LOH' &&
      !other.classification?.endsWith('Benign') &&
      phaseOf(bundle.assembly, family, one.variant, other.variant).phase !== 'cis',
  );
}

function inheritanceFit(
  bundle: Bundle,
  family: Family | null,
  one: Classified,
  all: Classified[],
): InheritanceFit {
  const { gene, fit, variant, inheritance } = one;
  if (family === null || gene === null) return 'fits';
  const isAlone =
    variant.genotypes[family.patient.sample].zygosity === 'heterozygous' &&
    !hasPartner(bundle, family, one, all);
  // Orphanet's descriptions state no inheritance.
  const disease = fit?.diseases.find(
    (each) => each.logRatio > 0 && each.disease.inheritance.length > 0,
  )?.disease;
  if (isAlone && needsTwoAlleles(bundle, gene, disease?.id ?? null)) return 'carrier';
  if (inheritance?.origin === 'de_novo') return 'de_novo';
  const parent =
    inheritance?.origin === 'maternal'
      ? family.mother
      : inheritance?.origin === 'paternal'
        ? family.father
        : null;
  return isAlone && parent?.affected === false ? 'healthy_parent' : 'fits';
}

/** The two ends of a rearrangement are one candidate. */
function oneRowAnEvent(shortlist: Shortlisted[]): Shortlisted[] {
  const events = shortlist.map(
    ({ variant: { job_id, sv } }) => sv?.event && `${job_id} ${sv.event} ${sv.type}`,
  );
  return shortlist.filter((_, at) => !events[at] || events.indexOf(events[at]) === at);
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
    texts ? [] : patient?.excluded_terms,
  );
  const ranker = new CandidateRanker(phenotype.likelihood);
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
  for (const one of oneRowAnEvent(shortlist)) {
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
    const suited = inheritanceFit(bundle, family, one, classified);
    const explained = fit && phenotypeFit(phenotype, fit);
    return {
      score: ranker.score(one, suited),
      carrier_only: suited === 'carrier',
      phenotype: explained,
      reasons: reasonsOf(one, explained, suited, phenotype),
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
