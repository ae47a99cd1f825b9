import { z } from 'zod';
import { bundleOf } from '../../cases/job-table.js';
import { invalidField, Problem } from '../../common/problem.js';
import { preferenceRank, type Transcript } from '../../genomics/consequence/transcript.js';
import type { Span } from '../../genomics/reference/genome.js';
import { transcriptsLayer } from '../../genomics/reference/layers/transcripts/index.js';
import { ok, type Route, route } from '../http/route.js';
import { textInteger } from '../http/validation.js';
import { ownJob } from '../jobs/own-job.js';
import { JobParams } from '../jobs/schemas.js';

const LONGEST_REGION = 100_000;

const SpanSchema = z.object({ start: z.int(), end: z.int() });
const position = textInteger(1, Number.MAX_SAFE_INTEGER);

const GenomeRegionSchema = SpanSchema.extend({
  chrom: z.string().describe("As the bundle spells it, and so the job's alignments."),
  contig_length: z.int(),
  bases: z.string().describe('`N` where the bundle has no sequence.'),
  transcripts: z
    .array(
      SpanSchema.extend({
        transcript: z.string(),
        gene: z.string().nullable(),
        strand: z.literal([1, -1]),
        exons: z.array(SpanSchema).describe('In the order of the genome.'),
        cds: SpanSchema.nullable(),
      }),
    )
    .nullable()
    .describe('The preferred ones first. Null where the bundle has no gene models.'),
});

export type GenomeRegion = z.infer<typeof GenomeRegionSchema>;
export type GeneModel = NonNullable<GenomeRegion['transcripts']>[number];

const spanOf = ({ start, end }: Span): Span => ({ start, end });

function geneModel(transcript: Transcript): GeneModel {
  const { id, symbol, strand, exons, cds } = transcript;
  return {
    ...spanOf(transcript),
    transcript: id,
    gene: symbol,
    strand,
    exons: exons.map(spanOf),
    cds: cds && spanOf(cds),
  };
}

export const genomeRoutes: Route[] = [
  route(
    {
      method: 'get',
      path: '/jobs/:id/genome',
      tag: 'Variants',
      summary: "The sequence and gene models of a region, from the job's bundle",
      description: `Positions count from 1 and include both ends. A region has at most ${LONGEST_REGION} bases, and is cut at the contig's end.`,
      params: JobParams,
      query: z.strictObject({ chrom: z.string().min(1).max(255), start: position, end: position }),
      replies: { 200: GenomeRegionSchema },
    },
    async (context) => {
      const { chrom, start, end: askedEnd } = context.query;
      if (askedEnd < start || askedEnd - start >= LONGEST_REGION)
        throw invalidField('end', `must give a region of 1 to ${LONGEST_REGION} bases from start`);
      const bundle = await bundleOf(context.services, await ownJob(context, context.params.id));
      if (bundle === null)
        throw new Problem(
          'reference_not_installed',
          'The job used no bundle, or its bundle has been removed.',
        );
      const contig = bundle.genome.contig(chrom);
      if (contig === null)
        throw new Problem('unknown_contig', "The job's bundle has no contig of that name.");
      if (start > contig.length) throw invalidField('start', `is past the contig's ${contig.length} bases`);

      const end = Math.min(askedEnd, contig.length);
      const transcripts = bundle.layer(transcriptsLayer)?.overlapping(contig, start, end);
      return ok({
        chrom: contig.name,
        contig_length: contig.length,
        start,
        end,
        bases: bundle.genome.bases(contig, start, end),
        transcripts:
          transcripts?.toSorted((a, b) => preferenceRank(a) - preferenceRank(b)).map(geneModel) ?? null,
      } satisfies GenomeRegion);
    },
  ),
];
