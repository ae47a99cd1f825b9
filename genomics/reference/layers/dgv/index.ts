import { tableRows } from '../../../formats/text/rows.js';
import {
  KIND,
  NO_MATE,
  numberIn,
  POPULATION_COLUMNS,
  type PopulationColumn,
  type PopulationTrack,
} from '../../intervals/known-variants.js';
import { buildTrack, type EntrySink, openTrack } from '../../intervals/storage.js';
import type { Layer } from '../../layer.js';
import { download } from './download.js';

/** In a smaller study a few carriers already make 1%. */
const MIN_RELIABLE_SAMPLES = 500;

const REQUIRED = ['variantaccession', 'chr', 'start', 'end', 'variantsubtype', 'samplesize'];

/** The variants table of the Database of Genomic Variants. A frequency is the share of a study's samples. */
export const dgvLayer: Layer<PopulationTrack> = {
  name: 'dgv',
  version: 1,
  download,
  uncheckedAssembly: true,
  build: (context) =>
    buildTrack(context, POPULATION_COLUMNS, async (source, sink) => {
      for await (const row of tableRows(source, { required: REQUIRED })) addVariant(row, sink);
      return /\d{4}-\d\d-\d\d/.exec(source.name)?.[0] ?? null;
    }),
  open: (context) => openTrack(context, POPULATION_COLUMNS),
};

function addVariant(row: Record<string, string>, sink: EntrySink<PopulationColumn>): void {
  const start = numberIn(row.start);
  const end = numberIn(row.end);
  const samples = numberIn(row.samplesize);
  const subtype = row.variantsubtype.toLowerCase();
  const add = (kind: number, carriers: number): void => {
    const af = carriers > 0 && samples > 0 ? Math.min(carriers / samples, 1) : NaN;
    const reliable = Number(af > 0 && samples >= MIN_RELIABLE_SAMPLES);
    const span =
      kind === KIND.INS ? { start, end: start, length: 0 } : { start, end, length: end - start + 1 };
    sink.add(row.chr, { ...span, ...NO_MATE, kind, label: row.variantaccession, af, reliable });
  };
  const gains = numberIn(row.observedgains);
  const losses = numberIn(row.observedlosses);

  if (subtype.includes('insertion')) return add(KIND.INS, gains);
  if (subtype === 'inversion') return add(KIND.INV, NaN);
  const isLoss = losses > 0 || subtype === 'loss' || subtype === 'deletion';
  const isGain = gains > 0 || subtype === 'gain' || subtype.endsWith('duplication');
  if (isLoss) add(KIND.loss, losses);
  if (isGain) add(KIND.gain, gains);
  if (!isLoss && !isGain) sink.skip('unknown_sv_type');
}
