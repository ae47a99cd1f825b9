import type { FieldList } from '../../api/variants/fields-route.js';
import type { ProblemDocument } from '../../client/connection.js';
import { capitalized } from './format.js';

type Labels = Record<string, string>;

/** The page's labels for the API's fields, where the field's own words would not do. */
const FORM_LABELS: Labels = {
  cloud_url: 'URL',
  sample_name: 'Job name',
  snv_annotation: 'Annotate small variants',
  sv_annotation: 'Annotate structural variants',
  sv_calling: 'Call structural variants',
  enable_pathogenicity_scoring: 'Add their scores',
  split_by_sample: 'Also one VCF for each sample',
  samples_metadata: 'Samples',
  interval_file: 'Targeted regions',
  pipeline_type: 'Study',
  sequencer_type: 'Sequencer',
  data_type: 'Library',
  read_layout: 'Read layout',
  variant_data: 'Variant',
  phenotype_terms: 'Phenotype',
  excluded_terms: 'Excluded features',
  indication_genes: 'Genes that the test was ordered for',
  parentage_confirmed: 'Parentage is confirmed',
  secondary_findings: 'Secondary findings',
  tumour_type: 'Tumour type',
  patient_id: 'Patient ID',
  ped: 'PED file',
  laboratory_name: "Laboratory's name",
  letterhead: 'Lines under the name',
};

export function labelsWith(filters: FieldList['filters'] = []): Labels {
  return { ...Object.fromEntries(filters.map(({ name, label }) => [name, label])), ...FORM_LABELS };
}

const SENTENCE_ABOUT_A_ROUTE = /(?<=[.!?])\s+[^.]*\b(GET|POST|PUT|PATCH|DELETE) \/.*?(\.(?=\s)|$)/g;

/** The API's messages are for programs' authors too. This puts labels for its fields, and leaves out its routes. */
export function inPageWords(message: string, labels: Labels): string {
  return message
    .replace(SENTENCE_ABOUT_A_ROUTE, '')
    .replace(/`?\b([a-z]+(?:_[a-z]+)+)\b`?/g, (whole, name: string) =>
      name in labels ? `“${labels[name]}”` : whole,
    );
}

/** `people[1].patient_id` is "People 2, Patient ID". */
function fieldLabel(field: string, labels: Labels): string {
  return field
    .split('.')
    .map((part) => {
      const [name, index] = part.split(/[[\]]/);
      const label = Object.hasOwn(labels, name) ? labels[name] : capitalized(name);
      return index ? `${label} ${Number(index) + 1}` : label;
    })
    .join(', ');
}

export function problemLines(
  { detail, errors }: Pick<ProblemDocument, 'detail' | 'errors'>,
  labels: Labels,
): string[] {
  const isListOfErrors = errors.some(({ field }) => detail.startsWith(`${field}:`));
  const untold = isListOfErrors ? errors : errors.filter(({ message }) => !detail.includes(message));
  const lines = untold.map(({ field, message }) => `${fieldLabel(field, labels)}: ${message}`);
  return [...(isListOfErrors ? [] : [detail]), ...lines].map((line) => inPageWords(line, labels));
}
