import type { SampleEntry } from '../../api/calling/form.js';
import type { PipelineType } from '../../genomics/calling/assay.js';

/** A sample in the calling form. Each of its reads is a file or a URL. */
export interface SampleDraft {
  label: string;
  /** Its relationship in a family, or its role in a tumour study. */
  part: string;
  sex: string;
  r1: File | string;
  r2: File | string;
}

export type Mate = 'r1' | 'r2';

export const BLANK_SAMPLE: SampleDraft = { label: '', part: '', sex: '', r1: '', r2: '' };

const FASTQ_ENDING = /(\.(fastq|fq))?(\.b?gz)?$/i;
const MATE_ENDING = /^(.+?)[._-](?:R([12])(?:_\d{3})?|([12]))$/i;

/** Pairs files by their names. Who is who is never guessed, and no file takes the place of another. */
export function withFiles(samples: SampleDraft[], files: File[]): SampleDraft[] {
  const filled = samples.filter(({ label, r1, r2 }) => label || r1 || r2).map((sample) => ({ ...sample }));
  for (const file of files) {
    const stem = file.name.replace(FASTQ_ENDING, '');
    const [, label = stem, lettered, plain] = MATE_ENDING.exec(stem) ?? [];
    const mate: Mate = (lettered ?? plain) === '2' ? 'r2' : 'r1';
    const waiting = filled.find((sample) => sample.label === label && !sample[mate]);
    if (waiting) waiting[mate] = file;
    else filled.push({ ...BLANK_SAMPLE, label, [mate]: file });
  }
  return filled;
}

/** What the server would refuse, said before hours of uploading. */
export function sampleFault(samples: SampleDraft[], pipeline: PipelineType, mates: Mate[]): string | null {
  const having = (wanted: string): number => samples.filter(({ part }) => part === wanted).length;
  const isMixed = (sample: SampleDraft): boolean =>
    mates.some((mate) => sample[mate] instanceof File !== sample.r1 instanceof File);
  if (new Set(samples.map(({ label }) => label.trim())).size < samples.length)
    return 'Two samples have the same name.';
  if (samples.some(isMixed)) return "A sample's R1 and R2 must both be files, or both be URLs.";
  if (pipeline === 'somatic_paired' && (having('tumor') !== 1 || having('normal') !== 1))
    return 'A pair has one tumour and one normal.';
  if (pipeline === 'somatic_tumor_only' && (samples.length !== 1 || having('tumor') !== 1))
    return 'This study has one sample, the tumour.';
  if (having('mother') > 1 || having('father') > 1) return 'A family has at most one mother and one father.';
  const misfits = ['mother male', 'father female'];
  return samples.some(({ part, sex }) => misfits.includes(`${part} ${sex}`))
    ? "A parent's sex does not fit the relationship."
    : null;
}

/** The samples as fields of `POST /jobs/upload/calling`. */
export function sampleFields(
  samples: SampleDraft[],
  pipeline: PipelineType,
  mates: Mate[],
): Record<string, string | File> {
  const files: Record<string, File> = {};
  const entries = samples.map((sample, position) => {
    const index = position + 1;
    const entry: Partial<Record<keyof SampleEntry, string | number>> = {
      index,
      label: sample.label,
      inputMode: sample.r1 instanceof File ? 'file' : 'url',
      sex: sample.sex,
      [pipeline === 'germline' ? 'relationship' : 'sampleRole']: sample.part,
    };
    for (const mate of mates) {
      const reads = sample[mate];
      if (reads instanceof File) files[`sample_${index}_${mate}`] = reads;
      else entry[`${mate}Url`] = reads.trim();
    }
    return entry;
  });
  return { sample_count: String(samples.length), samples_metadata: JSON.stringify(entries), ...files };
}
