import { setImmediate } from 'node:timers/promises';
import { readJobDetails } from '../../cases/job-case.js';
import { isInputProblem, Problem } from '../../common/problem.js';
import { classifyVariant } from '../../genomics/classification/classify.js';
import { ACMG_CLASSES } from '../../genomics/classification/codes.js';
import { classificationRequestSchema } from '../../genomics/classification/request.js';
import type { AcmgResult } from '../../genomics/classification/result.js';
import type { Pedigree } from '../../genomics/inheritance/pedigree.js';
import type { NamedTerm } from '../../genomics/phenotype/ontology.js';
import type { Bundle } from '../../genomics/reference/bundle.js';
import { hpoLayer } from '../../genomics/reference/layers/hpo/index.js';
import { parseEffects } from '../../genomics/rows/effects.js';
import { CandidateRanker, type GeneFit, type Suspect } from '../../genomics/rows/ranking.js';
import type { VariantRow } from '../../genomics/rows/row.js';
import type { VariantFilter } from '../../storage/variant-tables/filter.js';
import { readLeads } from '../../storage/variant-tables/leads.js';
import { readRows } from '../../storage/variant-tables/page.js';
import type { Statement } from '../../storage/variant-tables/statement.js';
import { variantRow } from '../../storage/variant-tables/stored-row.js';
import { ok, route } from '../http/route.js';
import { textInteger } from '../http/validation.js';
import { ownJob } from '../jobs/own-job.js';
import { JobParams } from '../jobs/schemas.js';
import { FilterQuery, listParameter } from '../variants/filter-query.js';
import { bundleOf, queryTable } from '../variants/job-table.js';
import { resolveFilter, shownSamples } from '../variants/resolve-filter.js';
import { jobSource } from '../variants/table-source.js';
import { understandPhenotype } from '../../cases/phenotype.js';
import { type Candidates, CandidatesSchema } from './schemas.js';

const MOST_CLASSIFIED = 200;
const DEFAULT_MAX_AF = 0.01;

type Candidate = Candidates['candidates'][number];
type RuleVerdict = Pick<Candidate, 'classification' | 'points' | 'criteria_applied'>;

const UNCLASSIFIED: RuleVerdict = { classification: null, points: null, criteria_applied: [] };

function sequenceVerdict(
  bundle: Bundle,
  { chrom, pos, ref, alt }: VariantRow,
  terms: NamedTerm[],
): RuleVerdict {
  const request = classificationRequestSchema.safeParse({
    variant_data: { chrom, pos, ref, alt },
    classification_type: 'acmg',
    assembly: bundle.assembly,
    phenotype_terms: terms.map(({ id }) => id),
  });
  if (!request.success) return UNCLASSIFIED;
  try {
    const { classification, points, criteria_applied } = classifyVariant(bundle, request.data) as AcmgResult;
    return { classification, points, criteria_applied };
  } catch (error) {
    if (isInputProblem(error)) return UNCLASSIFIED;
    throw error;
  }
}

/** A long indel with both annotations gets the graver class, since either may be the one that knows it. */
function ruleVerdict(bundle: Bundle, variant: VariantRow, terms: NamedTerm[]): RuleVerdict {
  const { sv, gnomad_status } = variant;
  const bySequence = sv && gnomad_status === null ? UNCLASSIFIED : sequenceVerdict(bundle, variant, terms);
  const { classification } = bySequence;
  if (!sv || (classification && ACMG_CLASSES.indexOf(classification) >= sv.rank - 1)) return bySequence;
  return { ...UNCLASSIFIED, classification: ACMG_CLASSES[sv.rank - 1] };
}

function fitView({ gene, score, diseaseId, matches }: GeneFit): Candidate['phenotype'] {
  const named = ({ id, name }: NamedTerm): NamedTerm => ({ id, name });
  return {
    gene,
    score,
    disease_id: diseaseId,
    matches: matches.map(({ term, shared }) => ({ term: named(term), shared: named(shared) })),
  };
}

/** The most promising of the matching rows, with the family's genotypes. */
async function readShortList(
  statement: Statement,
  filter: VariantFilter,
  ranker: CandidateRanker,
  pedigree: Pedigree | null,
) {
  const samples =
    pedigree?.members.map(({ sample }) => statement.sampleNumber(sample) - 1) ??
    shownSamples(statement, filter);
  const leads = await readLeads(statement, filter, MOST_CLASSIFIED);
  const rowIds = leads
    .map((lead) => ({ ...lead, expected: ranker.expectedScore(lead) }))
    .sort((first, second) => second.expected - first.expected)
    .flatMap((lead) => lead.rowIds);
  const rows = await readRows(statement, rowIds.slice(0, MOST_CLASSIFIED));
  return {
    total: leads.reduce((sum, lead) => sum + lead.rows, 0),
    shortList: rows.map((row) => ({
      variant: variantRow(row, statement.table, samples),
      effects: parseEffects(row.effects),
    })),
  };
}

export const candidatesRoute = route(
  {
    method: 'get',
    path: '/jobs/:id/candidates',
    tag: 'Cases',
    summary: "Rank variants by the rules' class and the patient's HPO terms",
    description: `Takes the filters of the variant list. \`max_af\` is ${DEFAULT_MAX_AF} and \`sample\` is the proband unless given.`,
    params: JobParams,
    query: FilterQuery.extend({
      phenotype: listParameter(classificationRequestSchema.shape.phenotype_terms.unwrap().element, {
        longest: 100,
      }).describe("HPO terms in place of the case's."),
      limit: textInteger(1, MOST_CLASSIFIED).default(50),
    }),
    replies: { 200: CandidatesSchema },
    audit: 'variants.read',
  },
  async (context) => {
    const { services, signal } = context;
    const { phenotype: texts, limit, ...parameters } = context.query;
    const job = await ownJob(context, context.params.id);
    const { phenotype_terms, pedigree } = await readJobDetails(services, job);
    const defaults = { max_af: DEFAULT_MAX_AF, sample: pedigree?.proband };
    const { filter, warnings } = await resolveFilter(context, jobSource(context, job), parameters, defaults);
    const bundle = await bundleOf(services, job);
    if (!bundle)
      throw new Problem(
        'reference_not_installed',
        `Ranking needs the job's annotation and its bundle. POST /jobs/${job.id}/reanalyze gives both.`,
      );
    const phenotype = understandPhenotype(bundle, texts ?? phenotype_terms);
    const ranker = new CandidateRanker(phenotype.profile, bundle.layer(hpoLayer));
    const { total, shortList } = await queryTable(context, job, (statement) =>
      readShortList(statement, filter, ranker, pedigree),
    );
    const patient = filter.sample ?? (job.samples.length === 1 ? job.samples[0].name : null);

    const suspects: (Suspect & RuleVerdict & { variant: VariantRow })[] = [];
    for (const { variant, effects } of shortList) {
      const fit = ranker.fitOf(effects);
      const call = patient === null ? null : (variant.genotypes[patient] ?? null);
      suspects.push({
        ...ruleVerdict(bundle, variant, phenotype.terms),
        gene: fit?.gene ?? variant.gene,
        fit,
        call,
        variant,
      });
      await setImmediate(undefined, { signal });
    }
    const scored = suspects.map((suspect) => {
      const { gene, fit, call, ...shown } = suspect;
      const carrier_only = ranker.isCarrierOnly(suspect, suspects);
      return {
        score: ranker.score(suspect, carrier_only),
        carrier_only,
        phenotype: fit && fitView(fit),
        ...shown,
      };
    });
    const best = scored.sort((first, second) => second.score - first.score).slice(0, limit);
    return ok({
      candidates: best.map((candidate, index) => ({ rank: index + 1, ...candidate })),
      total,
      classified: scored.length,
      hpo_terms: phenotype.terms,
      warnings: [...warnings, ...phenotype.warnings],
    } satisfies Candidates);
  },
);
