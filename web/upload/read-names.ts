/** The three form fields that a sample's reads can come in. */
export type Way = 'r1' | 'r2' | 'alignment';

/** What a file's name says of its reads. */
export interface ReadName {
  label: string;
  /** The same for the two mates of a lane. */
  lane: string;
  way: Way;
}

const ALIGNMENT_ENDING = /\.(bam|cram)$/i;
const FASTQ_ENDING = /(\.(fastq|fq))?(\.b?gz)?$/i;
/** The last `R1` or `read1` that stands alone, or else a 1 at the end, perhaps before a word such as `trimmed`. */
const MATE_MARKS = [
  /^(.+)[._-]R(?:ead)?([12])((?:[._-].*)?)$/i,
  /^(.+?)[._-]([12])((?:[._-](?:[a-z]+|val_[12]))*)$/i,
];
/** Illumina's `_S1_L001`, MGI's `_L01`, or `_lane1`. */
const LANE_MARK = /(?:_S\d+)?[._-](?:L0\d{1,2}|lane\d+)(?=$|[._-])/i;

export function parseReadName(name: string): ReadName {
  const stem = name.replace(ALIGNMENT_ENDING, '').replace(FASTQ_ENDING, '');
  const labelOf = (text: string): string => text.replace(LANE_MARK, '') || text;
  if (ALIGNMENT_ENDING.test(name)) return { label: labelOf(stem), lane: stem, way: 'alignment' };
  const [, before = stem, mate, after = ''] = MATE_MARKS.map((mark) => mark.exec(stem)).find(Boolean) ?? [];
  // Where lanes are not split, Illumina's sample number stands alone before `_R1_001`.
  const sample = after.startsWith('_001') ? before.replace(/_S\d+$/, '') : before;
  return {
    label: labelOf(sample),
    lane: before + after.replace(/val_[12]/i, ''),
    way: mate === '2' ? 'r2' : 'r1',
  };
}

/** Indexes are made afresh, so one that is dropped with its BAM is passed over. */
export function isIndexName(name: string): boolean {
  return /\.(bai|crai|csi|pbi)$/i.test(name);
}
