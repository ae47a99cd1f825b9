import { z } from 'zod';
import { ASSEMBLIES } from '../../common/assembly.js';
import { VALIDITIES } from '../../common/gene-validity.js';
import { INHERITANCE_MODES } from '../../common/inheritance.js';
import { diseasesOfGene, type GeneDisease } from '../../genomics/classification/evidence/diseases.js';
import { ok, route } from '../http/route.js';

const LAYERS = ['gene_validity', 'disease_annotations', 'hpo'];

const GeneDiseasesSchema = z.object({
  diseases: z.array(
    z.object({
      ids: z.array(z.string()).describe('MONDO, OMIM and Orphanet ids.'),
      name: z.string().nullable(),
      inheritance: z.array(z.enum(INHERITANCE_MODES)).describe('Empty where no source states it.'),
      validity: z.array(z.enum(VALIDITIES)).describe("ClinGen's verdicts on whether the gene causes it."),
    }),
  ),
  sources: z
    .array(z.object({ layer: z.string(), release: z.string() }))
    .describe('Those that are installed. With none, an empty list of diseases says nothing.'),
});

export type GeneDiseases = z.infer<typeof GeneDiseasesSchema>;

function diseaseView({ ids, names, modes, curations }: GeneDisease): GeneDiseases['diseases'][number] {
  const validity = [...new Set(curations.map((curation) => curation.validity))];
  return { ids, name: names[0] ?? null, inheritance: modes, validity };
}

export const geneRoute = route(
  {
    method: 'get',
    path: '/api/genes/:symbol/diseases',
    tag: 'Knowledge',
    summary: "A gene's diseases and their inheritance, by the current reference data",
    params: z.object({ symbol: z.string().max(100).describe("As a variant's row gives it.") }),
    query: z.strictObject({ assembly: z.enum(ASSEMBLIES).default('GRCh38') }),
    replies: { 200: GeneDiseasesSchema },
  },
  async ({ services: { bundles }, params, query }) => {
    const bundle = await bundles.open((await bundles.requireCurrent(query.assembly)).id);
    const sources = LAYERS.flatMap((layer) => {
      const release = bundle.release(layer);
      return release === null ? [] : { layer, release };
    });
    return ok({
      diseases: diseasesOfGene(bundle, params.symbol).map(diseaseView),
      sources,
    } satisfies GeneDiseases);
  },
);
