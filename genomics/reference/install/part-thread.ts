import { join } from 'node:path';
import type { Assembly } from '../../../common/assembly.js';
import { taskHandler } from '../../../common/thread-tasks.js';
import type { WorkOptions } from '../../../common/work.js';
import type { SourceReport } from '../layer.js';
import { GENOME_LAYER, openGenome } from '../sequence/packed-genome.js';
import { LocatedSource, type SourceAddress } from '../sources/located-source.js';
import { layerNamed } from './registry.js';

export interface PartTask {
  layerName: string;
  assembly: Assembly;
  /** The unfinished bundle, which already has its genome. */
  draftDirectory: string;
  source: SourceAddress;
  directory: string;
}

/** Converts one source of a layer whose sources are independent. */
async function buildPart(
  task: PartTask,
  { signal, onProgress }: Required<WorkOptions>,
): Promise<SourceReport> {
  const { assembly, directory } = task;
  const layer = layerNamed(task.layerName)!;
  const genome = openGenome(join(task.draftDirectory, GENOME_LAYER.name), assembly);
  const located = await LocatedSource.locateAgain(task.source, signal);
  located.onProgress = onProgress;
  const source = await located.asSource(genome);
  const [report] = await layer.build({
    directory,
    version: layer.version,
    assembly,
    genome,
    signal,
    layer: () => null,
    sources: [source],
    buildParts: async (build) => [await build(source, directory)],
  });
  return report;
}

export const TASKS = { part: async (): Promise<typeof buildPart> => buildPart };

export default taskHandler(TASKS);
