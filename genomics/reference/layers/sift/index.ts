import { createHash } from 'node:crypto';
import { closeSync, openSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { gunzipSync } from 'node:zlib';
import { BoundedCache } from '../../../consequence/bounded-cache.js';
import { TranscriptSequence } from '../../../consequence/sequence.js';
import type { SiftPrediction, SiftSource } from '../../../consequence/transcript-consequence.js';
import { BlockFile } from '../../block-file.js';
import type { BuildContext, Layer } from '../../layer.js';
import { NameIndex, NameIndexWriter } from '../genes/name-index.js';
import { transcriptsLayer } from '../transcripts/index.js';
import { download } from './download.js';
import { readMatrices } from './ensembl-sources.js';

const MATRICES_FILE = 'matrices.bin';
const INDEX_FILE = 'proteins.bin';
const CACHED_MATRICES = 128;

// A matrix is "VEP", then 16 bits for each position and residue: the call on top, the score in thousandths below.
const HEADER_BYTES = 3;
const RESIDUE_ORDER = 'ACDEFGHIKLMNPQRSTVWY';
const NO_PREDICTION = 0xffff;
const CALLS = ['tolerated', 'deleterious', 'tolerated_low_confidence', 'deleterious_low_confidence'] as const;

type Place = [offset: number, length: number];

/** Ensembl's SIFT matrices, for the proteins of the installed transcripts. */
export const siftLayer: Layer<SiftSource> = {
  name: 'sift',
  version: 1,
  download,

  async build(context) {
    const wanted = await installedProteins(context);
    const reports = new Map(context.sources.map((source) => [source, { release: null, records: 0 }]));
    const index = new NameIndexWriter<Place>();
    const file = openSync(join(context.directory, MATRICES_FILE), 'w');
    let offset = 0;
    try {
      await readMatrices(context, wanted, (source, md5, matrix) => {
        if (!wanted.delete(md5)) return;
        index.add([md5], [offset, matrix.length]);
        offset += writeSync(file, matrix);
        reports.get(source)!.records++;
      });
    } finally {
      closeSync(file);
    }
    index.write(join(context.directory, INDEX_FILE));
    return [...reports.values()];
  },

  open({ directory }) {
    const index = new NameIndex<Place>(join(directory, INDEX_FILE));
    const file = new BlockFile(join(directory, MATRICES_FILE));
    const matrices = new BoundedCache(CACHED_MATRICES, (sequence: TranscriptSequence) => {
      const [place] = index.get(proteinKey(sequence));
      return place ? gunzipSync(file.read(...place)) : null;
    });
    return { predict: (sequence, position, residue) => decode(matrices.get(sequence), position, residue) };
  },
};

function proteinKey({ protein }: TranscriptSequence): string {
  return createHash('md5').update(protein).digest('hex');
}

async function installedProteins({ genome, layer, signal }: BuildContext): Promise<Set<string>> {
  const keys = new Set<string>();
  for (const contig of genome.contigs) {
    for (const transcript of layer(transcriptsLayer)?.overlapping(contig, 1, contig.length) ?? []) {
      const { cds } = transcript;
      if (cds && genome.hasSequence(contig, cds.start, cds.start)) {
        keys.add(proteinKey(new TranscriptSequence(genome, transcript, cds)));
      }
    }
    await setImmediate(undefined, { signal });
  }
  return keys;
}

function decode(matrix: Buffer | null, position: number, residue: string): SiftPrediction | null {
  const column = RESIDUE_ORDER.indexOf(residue);
  const offset = HEADER_BYTES + 2 * ((position - 1) * RESIDUE_ORDER.length + column);
  if (matrix === null || column < 0 || offset + 2 > matrix.length) return null;
  const value = matrix.readUInt16LE(offset);
  if (value === NO_PREDICTION) return null;
  return { prediction: CALLS[value >> 14], score: (value & 0x3ff) / 1000, source: 'ensembl' };
}
