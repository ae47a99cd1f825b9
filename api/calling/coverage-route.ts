import { z } from 'zod';
import { invalidField, Problem } from '../../common/problem.js';
import { CALLABLE_DEPTH } from '../../genomics/calling/qc/coverage.js';
import { geneCoverageOf } from '../../storage/calling/gene-coverage.js';
import { ok, type Route, route } from '../http/route.js';
import { ownJob } from '../jobs/own-job.js';
import { JobParams } from '../jobs/schemas.js';
import { type JobCoverage, JobCoverageSchema } from './coverage-schema.js';
import { commaSeparated } from './form.js';

const MAX_GENES = 1000;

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
    replies: { 200: JobCoverageSchema },
    audit: 'job.coverage',
  },
  async (context) => {
    const job = await ownJob(context, context.params.id);
    const { genes, sample } = context.query;
    const names = job.samples.map(({ name }) => name).filter((name) => name === (sample ?? name));
    if (sample !== undefined && names.length === 0) throw invalidField('sample', 'is no sample of this job');
    const samples = await geneCoverageOf(context.services, job, names, genes);
    if (samples.length > 0) return ok({ below_depth: CALLABLE_DEPTH, samples } satisfies JobCoverage);
    throw new Problem(
      'conflict',
      'This job has no coverage by gene. It is measured when variants are called from reads, and Varloom 0.1.0 did not measure it.',
    );
  },
);
