import { Problem } from '../../../../common/problem.js';
import { TranscriptSequences } from '../../../consequence/sequence.js';
import type { TranscriptConsequence } from '../../../consequence/transcript-consequence.js';
import { firstLines } from '../../../formats/text/lines.js';
import { tableRows } from '../../../formats/text/rows.js';
import { JsonFile } from '../../json-file.js';
import type { BuildContext, Layer, Source, SourceReport } from '../../layer.js';
import { transcriptsLayer } from '../transcripts/index.js';
import { download } from './download.js';
import { readMavedbScoreSet, readScoreSetTable, type ScoreSet } from './score-sets.js';
import { readScores, type Scores } from './scores.js';
import type { Assay, FunctionalReader, Measurement } from './types.js';

const ASSAYS = new JsonFile<{ assay: Assay; transcript: string }[]>('assays.json');

function scoresFile(index: number): JsonFile<Scores> {
  return new JsonFile(`scores-${index}.json`);
}

/** Null for a file of scores. */
async function describedIn(source: Source): Promise<ScoreSet[] | null> {
  const [header = ''] = await firstLines(source, 1);
  if (header.startsWith('{')) return [await readMavedbScoreSet(source)];
  return header.includes('\t') ? readScoreSetTable(source) : null;
}

async function readRows(source: Source, sets: ScoreSet[]) {
  const rows: Record<string, string>[] = [];
  for await (const row of tableRows(source, { required: ['score'], separator: ',' })) rows.push(row);
  const urn = rows[0]?.accession?.split('#')[0];
  const set = sets.find(({ file }) => file === source.name) ?? sets.find(({ assay }) => assay.id === urn);
  if (set) return { rows, set };
  throw new Problem(
    'invalid_reference_source',
    `Nothing says which assay ${source.name} holds. List its MaveDB score set, or a table of score sets, beside it.`,
  );
}

async function build({ sources, directory, genome, layer }: BuildContext): Promise<SourceReport[]> {
  const described: (ScoreSet[] | null)[] = [];
  for (const source of sources) described.push(await describedIn(source));
  const sets = described.flatMap((each) => each ?? []);
  const sequences = new TranscriptSequences(genome);
  const assays: { assay: Assay; transcript: string }[] = [];

  async function importScores(source: Source): Promise<Omit<SourceReport, 'release'>> {
    const { rows, set } = await readRows(source, sets);
    const leftOut = (reason: string) => ({ records: 0, skipped: { [reason]: rows.length } });
    if (set.isRestricted) return leftOut('restricted_licence');
    if (assays.some(({ assay }) => assay.id === set.assay.id)) return leftOut('in_earlier_source');
    const transcript = layer(transcriptsLayer)?.byGene(set.assay.gene)[0];
    const sequence = transcript?.cds && sequences.of(transcript);
    if (!sequence) return leftOut('gene_not_installed');
    const { scores, skipped } = readScores(rows, set, sequence);
    await scoresFile(assays.length).write(directory, scores);
    assays.push({ assay: set.assay, transcript: transcript.id });
    return { records: Object.keys(scores).length, skipped };
  }

  const reports: SourceReport[] = [];
  for (const [at, source] of sources.entries()) {
    const counts = described[at] ? { records: described[at].length } : await importScores(source);
    reports.push({ release: 'MaveDB', ...counts });
  }
  await ASSAYS.write(directory, assays);
  return reports;
}

/** Multiplexed assays of variant effect: MaveDB's scores, each set with the ranges that its authors calibrated. */
export const functionalLayer: Layer<FunctionalReader> = {
  name: 'functional',
  version: 1,
  download,
  build,
  open({ directory }) {
    const assays = ASSAYS.lazily(directory, (entries) =>
      entries.map((entry, at) => ({
        ...entry,
        scores: scoresFile(at).lazily(directory, (scores) => scores),
      })),
    );
    return {
      measurements(consequence: TranscriptConsequence): Measurement[] {
        const ofGene = assays().filter(({ transcript }) => transcript === consequence.transcript.id);
        if (ofGene.length === 0) return [];
        const [bases, residues] = [consequence.hgvsc, consequence.hgvsp].map(
          (name) => name?.split(':').at(-1) ?? '',
        );
        return ofGene.flatMap(({ assay, scores }) => {
          const found = scores()[bases] ?? scores()[residues];
          return found ? { assay, score: found[0], readout: found[1], strength: found[2] } : [];
        });
      },
    };
  },
};
