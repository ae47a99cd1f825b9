import type { JobFile } from '../jobs/job.js';

/** The tables of depth that a job from reads keeps for each sample, by the endings of their names. */
export const DEPTH_TABLES = { exons: '.exon-coverage.tsv.gz', bins: '.target-depths.tsv.gz' };

export type DepthTable = keyof typeof DEPTH_TABLES;

/** Jobs of the first release have none. */
export function depthTableOf(files: JobFile[], sample: string, table: DepthTable): JobFile | undefined {
  return files.find(
    (file) => file.kind === 'qc' && file.sample === sample && file.name.endsWith(DEPTH_TABLES[table]),
  );
}
