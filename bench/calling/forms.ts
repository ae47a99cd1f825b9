import { createHash } from 'node:crypto';
import { writeFile } from 'node:fs/promises';
import { Workspace } from '../../genomics/calling/process/workspace.js';
import { SEQUENCERS } from '../../genomics/calling/assay.js';
import { lines, textFile } from '../../genomics/formats/text/lines.js';
import { alignLocally, type LocalJob } from './call-locally.js';
import { sampleNamed } from './truth-sets.js';

/** Turns one lane of FASTQ into the lanes that a laboratory might send instead. */
export type Form = (job: LocalJob, fastq: string[], stem: string) => Promise<string[][]>;

const LANES = 3;

/** The records of a FASTQ file, each with a number from 0 to 1 that is the same for its mate. */
export async function drawnRecords(path: string): Promise<{ text: string; bases: number; draw: number }[]> {
  const all: string[] = [];
  for await (const line of lines(textFile(path))) all.push(line);
  return Array.from({ length: all.length / 4 }, (_, at) => {
    const record = all.slice(4 * at, 4 * at + 4);
    const draw = createHash('sha256').update(String(at)).digest().readUInt32BE() / 2 ** 32;
    return { text: `${record.join('\n')}\n`, bases: record[1].length, draw };
  });
}

const asLanes: Form = async ({ directory }, fastq, stem) => {
  const lanes: string[][] = Array.from({ length: LANES }, () => []);
  for (const [mate, path] of fastq.entries()) {
    const records = await drawnRecords(path);
    for (const [lane, files] of lanes.entries()) {
      files.push(`${directory}/${stem}_L${lane}_R${mate + 1}.fastq`);
      const own = records.filter(({ draw }) => Math.floor(draw * LANES) === lane);
      await writeFile(files[mate], own.map(({ text }) => text).join(''));
    }
  }
  return lanes;
};

const asBam: Form = async (job, fastq, stem) => [[(await alignLocally(job, sampleNamed(stem), fastq)).bam]];

const asCram: Form = async (job, fastq, stem) => {
  const [[bam]] = await asBam(job, fastq, stem);
  const workspace = new Workspace(job.directory);
  const cram = workspace.path(`${stem}.cram`);
  await workspace.run(['samtools', 'view', '-C', '-T', await job.reference.fasta(), '-o', cram, bam]);
  return [[cram]];
};

const asUnalignedBam: Form = async ({ assay, directory }, [first, second], stem) => {
  const workspace = new Workspace(directory);
  const bam = workspace.path(`${stem}.unaligned.bam`);
  const reads = SEQUENCERS[assay.sequencer].longReads ? ['-0', first] : ['-1', first, '-2', second];
  await workspace.run(['samtools', 'import', ...reads, '-o', bam]);
  return [[bam]];
};

export const FORMS: Record<string, Form> = {
  FASTQ: async (_job, fastq) => [fastq],
  lanes: asLanes,
  BAM: asBam,
  CRAM: asCram,
  'unaligned BAM': asUnalignedBam,
};
