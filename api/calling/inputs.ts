import { type FieldError, invalidField } from '../../common/problem.js';
import {
  alignmentField,
  INTERVAL_FIELD,
  laneField,
  MAX_LANES,
  readFields,
} from '../../genomics/calling/request.js';
import type { UploadedFile } from '../http/route.js';
import type { SubmittedInput } from '../../runtime/job-submission.js';
import { type CallingForm, entryField, type SampleEntry } from './form.js';

/** The three ways in which a sample's reads come, each as a file field and as a key of its metadata. */
const URL_KEYS = ['r1Url', 'r2Url', 'alignmentUrl'] as const;

const fieldsOf = (index: number): string[] => [...readFields(index, 'paired'), alignmentField(index)];
const sentAs = ({ field }: Pick<UploadedFile, 'field'>): string => field.split('.')[0];

/** Each repeat of a sample's field is a further lane. */
export function fieldOfRepeat(field: string, earlier: number): string {
  if (field === INTERVAL_FIELD) throw invalidField(field, 'was sent more than once');
  if (earlier === MAX_LANES) throw invalidField(field, `has over ${MAX_LANES} lanes. Join some with "cat"`);
  return laneField(field, earlier);
}

/** Every way in which the files and URLs that came disagree with the samples that were declared. */
export function* inputConflicts(
  { read_layout: layout }: CallingForm,
  entries: SampleEntry[],
  files: UploadedFile[],
): Generator<FieldError> {
  for (const [position, entry] of entries.entries()) {
    const fileFields = fieldsOf(entry.index);
    const uploads = fileFields.map((field) => ({
      field,
      lanes: files.filter((file) => sentAs(file) === field).length,
    }));
    const urls = URL_KEYS.map((key) => ({
      field: entryField(position, key),
      lanes: entry[key]?.length ?? 0,
    }));
    const [used, unused] = entry.inputMode === 'file' ? [uploads, urls] : [urls, uploads];
    for (const { field, lanes } of unused)
      if (lanes > 0) yield { field, message: `is not expected: its sample has inputMode ${entry.inputMode}` };
    yield* laneConflicts(used, layout);
  }
  const declared = entries.flatMap(({ index }) => fieldsOf(index));
  for (const field of new Set(files.map(sentAs))) {
    if (field !== INTERVAL_FIELD && !declared.includes(field))
      yield { field, message: 'is not expected: no entry of samples_metadata has that index' };
  }
}

function* laneConflicts(
  [first, second, alignment]: { field: string; lanes: number }[],
  layout: CallingForm['read_layout'],
): Generator<FieldError> {
  const fault = ({ field }: { field: string }, message: string): FieldError => ({ field, message });
  const instead = `or send a BAM or CRAM as ${alignment.field}`;
  if (alignment.lanes > 0) {
    for (const mate of [first, second])
      if (mate.lanes > 0) yield fault(mate, `is not expected: ${alignment.field} takes its place`);
    return;
  }
  if (first.lanes === 0) yield fault(first, `is required, ${instead}`);
  if (layout === 'single') {
    if (second.lanes > 0) yield fault(second, 'is not expected: read_layout is single');
  } else if (second.lanes === 0) yield fault(second, `is required for paired reads, ${instead}`);
  else if (first.lanes > 0 && second.lanes !== first.lanes) {
    yield fault(
      second,
      `has ${second.lanes} lanes, and ${first.field} has ${first.lanes}. Send both mates of each`,
    );
  }
}

export function submittedInputs(entries: SampleEntry[], files: UploadedFile[]): SubmittedInput[] {
  const reads = entries.flatMap((entry, position) =>
    fieldsOf(entry.index).flatMap((field, way): SubmittedInput[] => {
      const [sample, key] = [entry.label, URL_KEYS[way]];
      const requestField = entryField(position, key);
      return (
        entry[key]?.map((url, lane) => ({ sample, field: laneField(field, lane), url, requestField })) ??
        files.filter((file) => sentAs(file) === field).map((file) => ({ sample, file }))
      );
    }),
  );
  return [...reads, ...files.filter(({ field }) => field === INTERVAL_FIELD).map((file) => ({ file }))];
}
