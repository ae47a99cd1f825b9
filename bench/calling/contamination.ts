import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Assay, Sample } from '../../genomics/calling/assay.js';
import { summarizeCalls } from '../../genomics/calling/qc/call-summary.js';
import type { Contamination } from '../../genomics/calling/qc/contamination.js';
import { sum } from '../../common/statistics.js';
import { truthData } from '../support/measure.js';
import { withReference } from './accuracy.js';
import { alignLocally, callLocally, type LocalJob, type LocalSample } from './call-locally.js';
import { drawnRecords } from './forms.js';
import { ILLUMINA, sampleNamed, TRUTH_SETS, type TruthSet } from './truth-sets.js';

type ReadSet = Pick<TruthSet, 'name' | 'manifest' | 'folder' | 'assay'> & {
  /** A sample's files are one lane's after another's. */
  samples: { sample: Sample; files: string[] }[];
};

const MIXED_IN = 0.05;
const named = (name: string): TruthSet => TRUTH_SETS.find((set) => set.name === name)!;
const [HG002, NA12878, HIFI] = ['Illumina HG002', 'Illumina NA12878', 'PacBio HiFi HG002'].map(named);

const exome = (name: string, assay: Assay, ...samples: Sample[]): ReadSet => ({
  name,
  manifest: 'GRCh38-chr17.manifest.json',
  folder: 'illumina-wes-hcc1395',
  assay: { ...assay, dataType: 'wes' },
  samples: samples.map((sample) => ({
    sample,
    files: ['L003_R1', 'L003_R2', 'L004_R1', 'L004_R2'].map((part) => `${sample.id}_${part}.fastq.gz`),
  })),
});

/** The somatic mixture is left out, since its tumour is two people by design. */
const CLEAN_SETS: ReadSet[] = [
  ...TRUTH_SETS.filter(({ assay }) => assay.pipeline === 'germline'),
  {
    ...HIFI,
    name: 'PacBio HiFi HG003',
    folder: 'pacbio-hifi-hg003',
    samples: [{ sample: sampleNamed('HG003'), files: ['HG003.fastq.gz'] }],
  },
  exome('HCC1395 normal', ILLUMINA, sampleNamed('normal_HCC1395BL')),
  exome(
    'HCC1395 pair',
    { ...ILLUMINA, pipeline: 'somatic_paired' },
    sampleNamed('tumour_HCC1395', { role: 'tumor' }),
    sampleNamed('normal_HCC1395BL', { role: 'normal' }),
  ),
];

const filesOf = ({ folder, samples }: ReadSet, sample = 0): string[] =>
  samples[sample].files.map((name) => truthData('reads', folder, name));

/** A lane of the stranger's reads that makes up `MIXED_IN` of the bases once it joins the host's. */
async function strangersLane(host: ReadSet, stranger: ReadSet, directory: string): Promise<string[]> {
  const [own, others] = await Promise.all(
    [host, stranger].map((set) => Promise.all(filesOf(set).map(drawnRecords))),
  );
  const [ownBases, otherBases] = [own, others].map((mates) => sum(mates.flat().map(({ bases }) => bases)));
  const share = ((MIXED_IN / (1 - MIXED_IN)) * ownBases) / otherBases;
  return Promise.all(
    others.map(async (records, mate) => {
      const path = join(directory, `stranger_R${mate + 1}.fastq`);
      await writeFile(path, records.map(({ text, draw }) => (draw < share ? text : '')).join(''));
      return path;
    }),
  );
}

async function estimate(job: LocalJob, set: ReadSet, stranger?: ReadSet): Promise<(Contamination | null)[]> {
  const width = set.assay.layout === 'paired' ? 2 : 1;
  const aligned: LocalSample[] = [];
  for (const [position, { sample }] of set.samples.entries()) {
    const files = filesOf(set, position);
    const lanes = Array.from({ length: files.length / width }, () => files.splice(0, width));
    if (stranger) lanes.push(await strangersLane(set, stranger, job.directory));
    aligned.push(await alignLocally(job, sample, ...lanes));
  }
  const { vcf } = await callLocally(job, aligned);
  const samples = set.samples.map(({ sample }) => sample);
  return (await summarizeCalls(vcf, { assay: job.assay, bundle: job.reference.bundle, samples }))
    .contamination;
}

export async function measureContamination(): Promise<void> {
  const rows: Record<string, object> = {};
  const trials: [ReadSet, ReadSet?][] = [
    [HG002, NA12878],
    [NA12878, HG002],
    ...CLEAN_SETS.map((set): [ReadSet] => [set]),
  ];
  for (const [set, stranger] of trials) {
    const found = await withReference(set.manifest, (reference, directory) =>
      estimate({ assay: set.assay, reference, targets: reference.layout.sequence, directory }, set, stranger),
    );
    for (const [position, { sample }] of set.samples.entries()) {
      const isRight = (found[position]?.verdict === 'contaminated') === (stranger !== undefined);
      const name = `${set.name}: ${stranger ? `${100 * MIXED_IN}% of ${stranger.name}` : sample.label}`;
      rows[name] = { ...found[position], target: isRight ? 'met' : 'MISSED' };
      if (!isRight) process.exitCode = 1;
    }
  }
  console.table(rows);
}
