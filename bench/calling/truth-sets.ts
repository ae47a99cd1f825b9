import type { Assay, Sample } from '../../genomics/calling/assay.js';

export interface TruthSet {
  name: string;
  manifest: string;
  /** Below `reads/` of the test data, as are all the files. */
  folder: string;
  assay: Assay;
  /** The first is the one that is scored. */
  samples: { sample: Sample; files: string[] }[];
  truth: string;
  regions: string;
  /** The F1 to reach, where one is set. */
  target?: { snv: number; indel: number };
}

export function sampleNamed(label: string, more: Partial<Sample> = {}): Sample {
  return { label, id: label, relationship: null, role: null, sex: null, ...more };
}

const pairOf = (stem: string): string[] => [`${stem}_R1.fastq.gz`, `${stem}_R2.fastq.gz`];
export const ILLUMINA: Assay = {
  pipeline: 'germline',
  sequencer: 'illumina',
  dataType: 'wgs',
  layout: 'paired',
};
const GRCH37 = 'GRCh37-chr20.manifest.json';
const GRCH38 = 'GRCh38-chr20.manifest.json';
const LONG_READS = {
  manifest: GRCH38,
  samples: [{ sample: sampleNamed('HG002'), files: ['HG002.fastq.gz'] }],
  truth: 'truth.vcf',
  regions: 'confident.bed',
};

export const TRUTH_SETS: TruthSet[] = [
  {
    name: 'Illumina HG002',
    manifest: GRCH37,
    folder: 'illumina-wgs-hg002',
    assay: ILLUMINA,
    samples: [{ sample: sampleNamed('HG002'), files: pairOf('HG002') }],
    truth: 'truth.vcf',
    regions: 'confident.bed',
    target: { snv: 0.995, indel: 0.96 },
  },
  {
    ...LONG_READS,
    name: 'PacBio HiFi HG002',
    folder: 'pacbio-hifi-hg002',
    assay: { ...ILLUMINA, sequencer: 'pacbio', layout: 'single' },
    target: { snv: 0.995, indel: 0.88 },
  },
  {
    ...LONG_READS,
    name: 'ONT R10 HG002',
    folder: 'ont-r10-hg002',
    assay: { ...ILLUMINA, sequencer: 'ont', layout: 'single' },
    target: { snv: 0.99, indel: 0.5 },
  },
  {
    name: 'Somatic mixture',
    manifest: GRCH37,
    folder: 'somatic-mixture-na12878-hg002',
    assay: { ...ILLUMINA, pipeline: 'somatic_paired' },
    samples: [
      { sample: sampleNamed('tumour', { role: 'tumor' }), files: pairOf('tumour') },
      { sample: sampleNamed('normal', { role: 'normal' }), files: pairOf('normal') },
    ],
    truth: 'truth.vcf',
    regions: 'evaluation.bed',
    target: { snv: 0.99, indel: 0.9 },
  },
  {
    name: 'Illumina NA12878',
    manifest: GRCH37,
    folder: 'illumina-wgs-na12878',
    assay: ILLUMINA,
    samples: [{ sample: sampleNamed('NA12878'), files: pairOf('NA12878') }],
    truth: 'truth.vcf',
    regions: 'evaluation.bed',
  },
  {
    name: 'Illumina trio, child',
    manifest: GRCH37,
    folder: 'illumina-wgs-trio',
    assay: ILLUMINA,
    samples: [
      { sample: sampleNamed('child', { relationship: 'proband' }), files: pairOf('child_NA12878') },
      { sample: sampleNamed('father', { relationship: 'father' }), files: pairOf('father_NA12891') },
      { sample: sampleNamed('mother', { relationship: 'mother' }), files: pairOf('mother_NA12892') },
    ],
    truth: 'child_truth.vcf',
    regions: 'child_confident.bed',
  },
];
