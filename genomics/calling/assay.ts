export const PIPELINE_TYPES = ['germline', 'somatic_paired', 'somatic_tumor_only'] as const;
export const SEQUENCER_TYPES = ['illumina', 'pacbio', 'ont', 'ultima', 'mgi', 'element'] as const;
export const DATA_TYPES = ['wgs', 'wes'] as const;
export const READ_LAYOUTS = ['paired', 'single'] as const;
export const RELATIONSHIPS = ['proband', 'mother', 'father', 'sibling', 'other'] as const;
export const SEXES = ['female', 'male'] as const;
export const SAMPLE_ROLES = ['tumor', 'normal'] as const;

export type PipelineType = (typeof PIPELINE_TYPES)[number];
export type SequencerType = (typeof SEQUENCER_TYPES)[number];
export type Relationship = (typeof RELATIONSHIPS)[number];
export type Sex = (typeof SEXES)[number];
export type SampleRole = (typeof SAMPLE_ROLES)[number];

/** How the reads were made, and what is sought in them. */
export interface Assay {
  pipeline: PipelineType;
  sequencer: SequencerType;
  dataType: (typeof DATA_TYPES)[number];
  layout: (typeof READ_LAYOUTS)[number];
}

export interface Sample {
  /** The user's name for it, which heads its column of the VCF. */
  label: string;
  /** The label made safe for file names and read groups. */
  id: string;
  relationship: Relationship | null;
  role: SampleRole | null;
  /** As declared. */
  sex: Sex | null;
}

interface Sequencer {
  /** The `PL` of a SAM read group. */
  platform: string;
  longReads: boolean;
  /** Why its indels are marked `LOW_CONFIDENCE`, where they are. */
  indelCaveat?: string;
  /** Whether `bench/calling` scores reads of this kind. */
  measured: boolean;
}

export const SEQUENCERS: Record<SequencerType, Sequencer> = {
  illumina: { platform: 'ILLUMINA', longReads: false, measured: true },
  mgi: { platform: 'DNBSEQ', longReads: false, measured: false },
  element: { platform: 'ELEMENT', longReads: false, measured: false },
  ultima: {
    platform: 'ULTIMA',
    longReads: false,
    measured: false,
    indelCaveat: 'Ultima reads miscount homopolymers, and FASTQ lacks the flow tags that correct for it',
  },
  pacbio: { platform: 'PACBIO', longReads: true, measured: true },
  ont: {
    platform: 'ONT',
    longReads: true,
    measured: true,
    indelCaveat: 'nanopore reads miscount homopolymers, so many indels are missed or false',
  },
};

/** Distinct names of letters, digits, `_`, `.` and `-`, one for each label. */
export function sampleIds(labels: string[]): string[] {
  const ids = labels.map((label) =>
    label
      .replace(/[^\w.-]+/g, '_')
      .replace(/^[_.-]+/, '')
      .slice(0, 60),
  );
  const distinct = new Set(ids.map((id) => id.toLowerCase())).size === ids.length && !ids.includes('');
  return distinct ? ids : ids.map((id, index) => `sample${index + 1}_${id}`.replace(/_$/, ''));
}
