import { Problem } from '../../../../common/problem.js';
import { AlleleStore, bestRow } from '../../alleles/allele-store.js';
import { type AlleleWriter, buildAlleleTables } from '../../alleles/allele-writer.js';
import { InfoFields } from '../../alleles/info-fields.js';
import { importVcf } from '../../alleles/vcf-source.js';
import type { BuildContext, Layer, Source } from '../../layer.js';
import type { Block } from '../../table/block.js';
import { decodeFraction, encodeFraction } from '../../table/values.js';
import { download } from './download.js';

/** The delta scores in the gene where the highest of them is highest. */
export interface SpliceAiRecord {
  /** The highest of the four. */
  readonly score: number;
  readonly gene: string | null;
  readonly acceptorGain: number;
  readonly acceptorLoss: number;
  readonly donorGain: number;
  readonly donorLoss: number;
}

const GENE_COLUMN = 1;
const DELTA_COLUMNS = [2, 3, 4, 5];
const SHAPE = { numberColumns: 6, textColumns: 1, blockRows: 8192 };

export const spliceaiLayer: Layer<AlleleStore<SpliceAiRecord>> = {
  name: 'spliceai',
  version: 2,
  download,
  build: (context) =>
    buildAlleleTables(context, SHAPE, (source, writer) => importScores(context, source, writer)),
  open: (context) =>
    new AlleleStore(context, (block, first, table, allele) => {
      const row = bestRow(block, first, allele, (other) => Math.max(...deltasOf(block, other)));
      const deltas = deltasOf(block, row);
      const [acceptorGain, acceptorLoss, donorGain, donorLoss] = deltas;
      const gene = table.word(block.number(GENE_COLUMN, row));
      return { score: Math.max(...deltas), gene, acceptorGain, acceptorLoss, donorGain, donorLoss };
    }),
};

function deltasOf(block: Block, row: number): number[] {
  return DELTA_COLUMNS.map((column) => decodeFraction(block.number(column, row))!);
}

interface Prediction {
  gene: string;
  deltas: number[];
}

async function importScores(
  { genome }: BuildContext,
  source: Source,
  writer: AlleleWriter,
): Promise<string | null> {
  let prediction: Prediction | undefined;
  const header = await importVcf({
    source,
    genome,
    writer,
    info: new InfoFields(),
    resumesWith: [],
    keeps: (record, altIndex) =>
      (prediction = strongestPrediction(record.info('SpliceAI') ?? '', record.alts[altIndex])) !== undefined,
    onAllele() {
      const { gene, deltas } = prediction!;
      writer.table.setWord(GENE_COLUMN, gene || null);
      DELTA_COLUMNS.forEach((column, at) => writer.table.setNumber(column, encodeFraction(deltas[at])));
    },
  });
  const description = header.info.get('SpliceAI')?.description;
  if (description === undefined && writer.records === 0) {
    throw new Problem(
      'invalid_reference_source',
      `${source.name} has no SpliceAI field. Check the file and its layer.`,
    );
  }
  return /SpliceAI\s?v?(\d+(?:\.\d+)+)/.exec(description ?? '')?.[1] ?? null;
}

/** Each entry is `ALLELE|SYMBOL|DS_AG|DS_AL|DS_DG|DS_DL`, then four distances. */
function strongestPrediction(value: string, alt: string): Prediction | undefined {
  return value
    .split(',')
    .map((entry) => entry.split('|'))
    .filter((parts) => parts[0] === alt && parts.length >= 6)
    .map((parts) => ({
      gene: parts[1],
      deltas: parts.slice(2, 6).map((delta) => Math.abs(parseFloat(delta))),
    }))
    .filter(({ deltas }) => deltas.every((delta) => delta <= 1))
    .sort((a, b) => Math.max(...b.deltas) - Math.max(...a.deltas))[0];
}
