import { z } from 'zod';
import { HpoTermSchema, phenotypeTerms } from '../cases/schemas.js';
import { onWorker } from '../http/on-worker.js';
import { ok, route } from '../http/route.js';
import { WarningSchema } from '../jobs/schemas.js';

const MOST_RANKED = 10_000;
const score = z.number().describe('Its share of the likelihood of all that are ranked.');

export const TermEvidenceSchema = z.object({
  term: HpoTermSchema,
  excluded: z.boolean(),
  shared: HpoTermSchema.nullable().describe('The term, or a broader one, that the disease is known to show.'),
  frequency: z.number().nullable(),
  likelihood_ratio: z.number().describe('Below 1, the term counts against the disease.'),
});

export const PhenotypeRankingSchema = z.object({
  genes: z.array(z.object({ gene: z.string(), score, disease_id: z.string() })),
  diseases: z.array(
    z.object({
      id: z.string(),
      name: z.string(),
      score,
      genes: z.array(z.string()),
      terms: z
        .array(TermEvidenceSchema)
        .optional()
        .describe('What each term says. The first 20 diseases have it.'),
    }),
  ),
  hpo_terms: z.array(HpoTermSchema),
  warnings: z.array(WarningSchema),
});

export const rankRoute = route(
  {
    method: 'post',
    path: '/api/phenotype/rank',
    tag: 'Knowledge',
    summary: 'Rank genes and diseases by HPO terms alone',
    body: z.strictObject({
      phenotype_terms: phenotypeTerms.min(1),
      excluded_terms: z.array(phenotypeTerms.element).max(500).default([]),
      limit: z.int().min(1).max(MOST_RANKED).default(50),
    }),
    replies: { 200: PhenotypeRankingSchema },
  },
  async (context) => ok(await onWorker(context, 'rankByPhenotype', context.body)),
);
