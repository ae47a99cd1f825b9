import type { Assay } from '../assay.js';
import type { Aligner } from './recipe.js';

/** bwa learns insert sizes batch by batch. A fixed batch keeps its output the same on any number of threads. */
const BWA_BATCH_BASES = '20000000';

export const bwa: Aligner = {
  indexName: 'bwa',
  bytesPerBase: 1.8,
  buildIndex: (fasta, index) => ['bwa', 'index', '-p', index, fasta],
  align: ({ index, readGroup, reads, interleaved, threads }) => [
    'bwa',
    'mem',
    ...['-t', String(threads), '-K', BWA_BATCH_BASES, '-Y', '-v', '1', '-R', readGroup],
    ...(interleaved ? ['-p'] : []),
    index,
    reads,
  ],
};

export function minimap2(preset: 'map-hifi' | 'map-ont'): Aligner {
  return {
    indexName: `minimap2-${preset}`,
    bytesPerBase: 4,
    buildIndex: (fasta, index) => ['minimap2', '-x', preset, '-d', index, fasta],
    align: ({ index, readGroup, reads, threads }) => [
      'minimap2',
      ...['-a', '-x', preset, '--secondary=no', '-t', String(threads), '-R', readGroup],
      index,
      reads,
    ],
  };
}

export function usualAligner({ sequencer }: Assay): Aligner {
  if (sequencer === 'pacbio') return minimap2('map-hifi');
  return sequencer === 'ont' ? minimap2('map-ont') : bwa;
}
