import { z } from 'zod';
import { DEFAULT_MAX_AF, MOST_CLASSIFIED } from '../../cases/candidates/request.js';
import { probandOf } from '../../cases/case.js';
import { columnsOf } from '../../cases/case-table.js';
import { withKnownVariants } from '../../cases/lab-knowledge.js';
import { listParameter, textInteger } from '../../common/parameters.js';
import { distinctWarnings } from '../../common/warning.js';
import { ACMG_CLASSES } from '../../genomics/classification/codes.js';
import { TumourTypeSchema } from '../classification/result-schema.js';
import { onWorker } from '../http/on-worker.js';
import { ok, type Route, route } from '../http/route.js';
import { TermEvidenceSchema } from '../knowledge/rank-route.js';
import { somaticCandidateFields } from '../tumour/schemas.js';
import { FilterQuery } from '../variants/filter-query.js';
import { resolveFilter } from '../variants/resolve-filter.js';
import { decimal, InheritanceSchema, text } from '../variants/row-schema.js';
import { warnings } from '../variants/schemas.js';
import { CASE_SCOPES, type CaseScope } from './own-case.js';
import { HpoTermSchema, phenotypeTerms } from './schemas.js';
import { CaseRowSchema, caseSource } from './variant-routes.js';

export const CandidatesSchema = z.object({
  candidates: z.array(
    z.object({
      rank: z.int(),
      score: z.number().describe('From 0 to 1. It orders the list, and is not a probability.'),
      gene: text,
      classification: z
        .enum(ACMG_CLASSES)
        .nullable()
        .describe('By the rules alone, unreviewed. Null where they cannot classify it.'),
      points: decimal,
      criteria_applied: z.array(z.string()),
      carrier_only: z
        .boolean()
        .describe('One heterozygous allele of a recessive disease, with no second candidate in trans.'),
      inheritance: InheritanceSchema.nullable(),
      phenotype: z
        .object({
          gene: z.string(),
          score: z.number().describe('The share of the phenotype that the disease explains.'),
          disease_id: z.string(),
          disease_name: text,
          gene_rank: z.int().describe('Among all disease genes, by the phenotype alone.'),
          terms: z.array(TermEvidenceSchema),
          matches: z.array(z.object({ term: HpoTermSchema, shared: HpoTermSchema })),
        })
        .nullable()
        .describe('Null without HPO terms, or where HPO knows no disease of the genes.'),
      reasons: z.array(z.string()).describe('A sentence for each part of the score.'),
      ...somaticCandidateFields,
      variant: CaseRowSchema,
    }),
  ),
  total: z.int().describe('How many variants were considered.'),
  classified: z.int().describe('How many of the most promising of them the rules were run on.'),
  hpo_terms: z.array(HpoTermSchema),
  tumour_type: TumourTypeSchema.nullish(),
  germline: z
    .array(
      z.object({
        gene: text,
        classification: z.enum(ACMG_CLASSES),
        criteria_applied: z.array(z.string()),
        variant: CaseRowSchema,
      }),
    )
    .nullish()
    .describe(
      "Of a tumour: the normal sample's pathogenic variants, unreviewed. Null where they were not sought.",
    ),
  warnings,
});

export type Candidates = z.infer<typeof CandidatesSchema>;

function candidatesRoute({ path, params, open }: CaseScope): Route {
  return route(
    {
      method: 'get',
      path: `${path}/candidates`,
      tag: 'Cases',
      summary: "Rank variants by the rules' class, the patient's HPO terms and the family's calls",
      description: `A tumour's variants are ranked by AMP tier and oncogenicity instead. Takes the filters of the variant list. \`max_af\` is ${DEFAULT_MAX_AF} and \`sample\` is the proband unless given.`,
      params,
      query: FilterQuery.extend({
        phenotype: listParameter(phenotypeTerms.element, { longest: 100 }).describe(
          "HPO terms in place of the case's.",
        ),
        limit: textInteger(1, MOST_CLASSIFIED).default(50),
      }),
      replies: { 200: CandidatesSchema },
      audit: 'variants.read',
    },
    async (context) => {
      const { phenotype, limit, ...parameters } = context.query;
      const ofCase = await open(context);
      const proband = probandOf(ofCase)?.id;
      const sample = ofCase.ofJob && !columnsOf(ofCase).includes(proband!) ? undefined : proband;
      const source = caseSource(context, ofCase);
      const resolved = await resolveFilter(context, source, parameters, { max_af: DEFAULT_MAX_AF, sample });
      const ranked = await onWorker(context, 'rankCandidates', {
        ofCase,
        filter: resolved.filter,
        phenotype,
        limit,
      });
      const candidates = await withKnownVariants(context.services, source, ranked.candidates, context.signal);
      const distinct = distinctWarnings([...resolved.warnings, ...ranked.warnings]);
      return ok({ ...ranked, candidates, warnings: distinct } satisfies Candidates);
    },
  );
}

export const candidateRoutes: Route[] = CASE_SCOPES.map(candidatesRoute);
