import { z } from 'zod';

const Span = z.object({ start: z.int(), end: z.int() });

export const ExonCoverageSchema = Span.extend({
  transcript: z.string(),
  exon: z.int(),
  chrom: z.string(),
  mean_depth: z.number(),
  gaps: z.array(Span),
}).meta({ id: 'ExonCoverage' });

export const GeneCoverageSchema = z.object({
  gene: z.string(),
  bases: z.int().describe('The coding bases and the splice sites.'),
  covered_share: z.number(),
  mean_depth: z.number(),
});

export const SampleCoverageSchema = z.object({
  sample: z.string(),
  unknown_genes: z.array(z.string()).describe('The bundle has no transcript of these.'),
});

export const belowDepth = z.int().describe('A base with fewer reads, or outside the targets, is in a gap.');

export const JobCoverageSchema = z.object({
  below_depth: belowDepth,
  samples: z.array(
    SampleCoverageSchema.extend({
      genes: z.array(GeneCoverageSchema.extend({ exons: z.array(ExonCoverageSchema) })),
    }),
  ),
});

export type JobCoverage = z.output<typeof JobCoverageSchema>;
