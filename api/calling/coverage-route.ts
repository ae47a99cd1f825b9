import { z } from 'zod';
import { invalidField, Problem } from '../../common/problem.js';
import { CALLABLE_DEPTH } from '../../genomics/calling/qc/coverage.js';
import { geneCoverageOf } from '../../storage/calling/gene-coverage.js';
import { ok, type Route, route } from '../http/route.js';
import { ownJob } from '../jobs/own-job.js';
import { JobParams } from '../jobs/schemas.js';
import { commaSeparated } from './form.js';

const MAX_GENES = 1000;

const Span = z.object({ start: z.int(), end: z.int() });

const JobCoverage = z.object({
  min_depth: z.int().describe('A base with fewer reads, or outside the targets, is in a gap.'),
  samples: z.array(
    z.object({
      sample: z.string(),
      genes: z.array(
        z.object({
          gene: z.string(),
          bases: z.int().describe('The coding bases and the splice sites.'),
          covered_share: z.number(),
          mean_depth: z.number(),
          exons: z.array(
            Span.extend({
              transcript: z.string(),
              exon: z.int(),
              chrom: z.string(),
              mean_depth: z.number(),
              gaps: z.array(Span),
            }),
          ),
        }),
      ),
      unknown_genes: z.array(z.string()).describe('The bundle has no transcript of these.'),
    }),
  ),
});

export type JobCoverage = z.output<typeof JobCoverage>;

export const coverageRoute: Route = route(
  {
    method: 'get',
    path: '/jobs/:id/coverage',
    tag: 'Jobs',
    summary: 'Read how well the reads cover some genes, exon by exon',
    params: JobParams,
    query: z.strictObject({
      genes: commaSeparated(MAX_GENES).describe(`Up to ${MAX_GENES} symbols, comma-separated.`),
      sample: z.string().optional().describe('Default: every sample.'),
    }),
    replies: { 200: JobCoverage },
    audit: 'job.coverage',
  },
  async (context) => {
    const job = await ownJob(context, context.params.id);
    const { genes, sample } = context.query;
    const names = job.samples.map(({ name }) => name).filter((name) => name === (sample ?? name));
    if (sample !== undefined && names.length === 0) throw invalidField('sample', 'is no sample of this job');
    const samples = await geneCoverageOf(context.services, job, names, genes);
    if (samples.length > 0) return ok({ min_depth: CALLABLE_DEPTH, samples } satisfies JobCoverage);
    throw new Problem(
      'conflict',
      'This job has no coverage by gene. It is measured when variants are called from reads, and Varloom 0.1.0 did not measure it.',
    );
  },
);
