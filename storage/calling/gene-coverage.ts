import { type GeneCoverage, readGeneCoverage } from '../../genomics/calling/qc/gene-coverage.js';
import { textFile } from '../../genomics/formats/text/lines.js';
import type { BlobStore } from '../blobs/blob-store.js';
import { checkedPath } from '../blobs/checked.js';
import type { Job } from '../jobs/job.js';
import type { JobStore } from '../jobs/job-store.js';
import { firstJobId } from '../jobs/lineage.js';
import { depthTableOf } from './depth-tables.js';

export interface SampleCoverage {
  sample: string;
  genes: GeneCoverage[];
  /** Those that the bundle has no transcript of, so that nothing is known of their coverage. */
  unknown_genes: string[];
}

/** How well the reads cover some genes, for those of the samples that were measured. A reanalysis has its first job's reads. */
export async function geneCoverageOf(
  { jobs, blobs }: { jobs: JobStore; blobs: BlobStore },
  job: Job,
  samples: readonly string[],
  symbols: readonly string[],
): Promise<SampleCoverage[]> {
  const files = (await jobs.find(firstJobId(job)))?.files ?? [];
  const measured: SampleCoverage[] = [];
  for (const sample of samples) {
    const table = depthTableOf(files, sample, 'exons');
    if (!table) continue;
    const genes = await readGeneCoverage(textFile(await checkedPath(blobs, table)), symbols);
    const found = new Set(genes.map(({ gene }) => gene.toUpperCase()));
    measured.push({
      sample,
      genes,
      unknown_genes: symbols.filter((symbol) => !found.has(symbol.toUpperCase())),
    });
  }
  return measured;
}
