import type { SampleEntry } from '../../api/calling/form.js';
import type { PipelineType } from '../../genomics/calling/assay.js';
import { isIndexName, parseReadName, type Way } from './read-names.js';

/** Its files, one for each lane, or URLs that are separated by spaces. */
export type Reads = File[] | string;

/** A sample in the calling form. */
export interface SampleDraft extends Record<Way, Reads> {
  label: string;
  /** Its relationship in a family, or its role in a tumour study. */
  part: string;
  sex: string;
}

export const BLANK_SAMPLE: SampleDraft = { label: '', part: '', sex: '', r1: '', r2: '', alignment: '' };

export const WAYS: Way[] = ['r1', 'r2', 'alignment'];

export const filesOf = (reads: Reads): File[] => (typeof reads === 'string' ? [] : reads);
const lanesOf = (reads: Reads): (File | string)[] =>
  typeof reads === 'string' ? reads.split(/\s+/).filter(Boolean) : reads;

/** In the order of their lanes, so that mates line up. */
export function inLaneOrder(files: File[]): File[] {
  const laneOf = ({ name }: File): string => parseReadName(name).lane;
  return files.toSorted((a, b) => laneOf(a).localeCompare(laneOf(b)));
}

/** Groups files into samples, lanes and mates by their names. Who is who is never guessed, and no file replaces another. */
export function withFiles(samples: SampleDraft[], files: File[]): SampleDraft[] {
  const filled = samples
    .filter((sample) => sample.label || WAYS.some((way) => sample[way].length > 0))
    .map((sample) => ({ ...sample }));
  for (const file of files.filter(({ name }) => !isIndexName(name))) {
    const { label, lane, way } = parseReadName(file.name);
    const takesIt = (sample: SampleDraft): boolean => {
      const own = WAYS.flatMap((each) => filesOf(sample[each])).map(({ name }) => parseReadName(name));
      return (
        (own[0]?.label ?? sample.label) === label &&
        WAYS.every((each) => sample[each] === '' || typeof sample[each] !== 'string') &&
        !own.some((other) =>
          other.way === way ? other.lane === lane : [other.way, way].includes('alignment'),
        )
      );
    };
    const sample = filled.find(takesIt);
    if (sample) sample[way] = inLaneOrder([...filesOf(sample[way]), file]);
    else filled.push({ ...BLANK_SAMPLE, label, [way]: [file] });
  }
  return filled;
}

function readsFault({ label, r1, r2, alignment }: SampleDraft, isPaired: boolean): string | null {
  const [first, second, aligned] = [r1, r2, alignment].map((reads) => lanesOf(reads).length);
  if (aligned > 0)
    return first + second > 0 ? `${label} has both FASTQ and a BAM or CRAM. Remove one.` : null;
  if (first === 0) return `${label} needs R1, or a BAM or CRAM.`;
  if (!isPaired) return second > 0 ? `${label} has R2, but the read layout is single.` : null;
  if (first !== second) return `${label} needs an R2 for each R1, and has ${second} for ${first}.`;
  if (typeof r1 !== typeof r2) return `The R1 and R2 of ${label} must both be files, or both be URLs.`;
  const [ones, twos] = [r1, r2].map((reads) => filesOf(reads).map(({ name }) => parseReadName(name)));
  const odd = ones.findIndex(({ lane }, at) => twos[at].way === 'r2' && twos[at].lane !== lane);
  return first > 1 && odd >= 0 ? `${filesOf(r1)[odd].name} has no mate of the same lane.` : null;
}

/** What the server would refuse, said before hours of uploading. */
export function sampleFault(
  samples: SampleDraft[],
  pipeline: PipelineType,
  isPaired: boolean,
): string | null {
  const having = (wanted: string): number => samples.filter(({ part }) => part === wanted).length;
  if (new Set(samples.map(({ label }) => label.trim())).size < samples.length)
    return 'Two samples have the same name.';
  const ofReads = samples.map((sample) => readsFault(sample, isPaired)).find(Boolean);
  if (ofReads) return ofReads;
  if (pipeline === 'somatic_paired' && (having('tumor') !== 1 || having('normal') !== 1))
    return 'A pair has one tumour and one normal.';
  if (pipeline === 'somatic_tumor_only' && (samples.length !== 1 || having('tumor') !== 1))
    return 'This study has one sample, the tumour.';
  if (having('proband') > 1)
    return 'A family has one proband. Mark the others as siblings, or start a job for each.';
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
): Record<string, string | File[]> {
  const files: Record<string, File[]> = {};
  const entries = samples.map((sample, position) => {
    const index = position + 1;
    const entry: Partial<Record<keyof SampleEntry, unknown>> = {
      index,
      label: sample.label,
      inputMode: WAYS.some((way) => filesOf(sample[way]).length > 0) ? 'file' : 'url',
      sex: sample.sex,
      [pipeline === 'germline' ? 'relationship' : 'sampleRole']: sample.part,
    };
    for (const way of WAYS) {
      const reads = sample[way];
      if (typeof reads !== 'string') files[`sample_${index}_${way}`] = reads;
      else if (reads.trim() !== '') entry[`${way}Url`] = lanesOf(reads);
    }
    return entry;
  });
  return { sample_count: String(samples.length), samples_metadata: JSON.stringify(entries), ...files };
}
