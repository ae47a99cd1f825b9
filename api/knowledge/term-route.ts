import { z } from 'zod';
import { bundleWithHpo } from '../../cases/phenotype.js';
import { searchTerms } from '../../genomics/phenotype/search.js';
import { hpoLayer } from '../../genomics/reference/layers/hpo/index.js';
import { ok, route } from '../http/route.js';
import { textInteger } from '../http/validation.js';

const TermListSchema = z.object({ terms: z.array(z.object({ id: z.string(), name: z.string() })) });

export type TermList = z.infer<typeof TermListSchema>;

export const termRoute = route(
  {
    method: 'get',
    path: '/api/phenotype/terms',
    tag: 'Knowledge',
    summary: 'Find HPO terms by the start of their words, or name them by id',
    query: z.strictObject({
      q: z.string().max(200).default('').describe('Part of a name or synonym, or one id.'),
      id: z.string().optional().describe('Comma-separated ids, in place of `q`. Unknown ones are left out.'),
      limit: textInteger(1, 100).default(10).describe('The most matches of `q`.'),
    }),
    replies: { 200: TermListSchema },
  },
  async ({ services, query: { q, id, limit } }) => {
    const ontology = (await bundleWithHpo(services)).layer(hpoLayer)!.ontology();
    const terms =
      id?.split(',').flatMap((one) => ontology.term(one) ?? []) ?? searchTerms(ontology, q).slice(0, limit);
    return ok({ terms } satisfies TermList);
  },
);
