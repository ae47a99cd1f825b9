import { AlleleAnnotator } from '../../genomics/annotation/annotator.js';
import { csqFields } from '../../genomics/annotation/csq-fields.js';
import { CsqWriter } from '../../genomics/annotation/csq.js';
import { ByteWriter } from '../../genomics/formats/byte-writer.js';
import { textFile } from '../../genomics/formats/text/lines.js';
import { tableRows } from '../../genomics/formats/text/rows.js';
import type { Bundle } from '../../genomics/reference/bundle.js';
import { Tally } from './tally.js';

type Entry = Record<string, string>;

const COMPARED_FIELDS = [
  'Consequence',
  'HGVSc',
  'HGVSp',
  'IMPACT',
  'Allele',
  'EXON',
  'INTRON',
  'cDNA_position',
  'CDS_position',
  'Protein_position',
  'Amino_acids',
  'Codons',
  'SIFT',
] as const;

export type Agreement = Record<(typeof COMPARED_FIELDS)[number] | 'SIFT_call', Tally>;

export interface AgreementOptions {
  /** Leave out the rows whose transcript or sequence the bundle lacks. Otherwise they count as wrong. */
  installedOnly?: boolean;
}

/**
 * Compares our CSQ with a table of VEP's, transcript by transcript. A field counts in every row where either
 * side has a value, except that SIFT counts only where both have one.
 */
export async function vepAgreement(
  bundle: Bundle,
  table: string,
  { installedOnly = false }: AgreementOptions = {},
): Promise<Agreement> {
  const entriesOf = csqReader(bundle);
  const agreement = Object.fromEntries(
    [...COMPARED_FIELDS, 'SIFT_call'].map((field) => [field, new Tally()]),
  ) as Agreement;
  const filled = new Set<string>();
  let key = '';
  let entries: Entry[] = [];
  for await (const row of tableRows(textFile(table), { required: ['key', 'Feature'] })) {
    if (row.key !== key) [key, entries] = [row.key, entriesOf(row)];
    const ours = entries.find((entry) => entry.Feature === row.Feature);
    if (installedOnly && (!ours || ours.WARNING !== '')) continue;
    const label = `${key.slice(0, 60)} ${row.Feature} ${row.STRAND}`;
    for (const field of COMPARED_FIELDS) {
      if (!(field in row)) continue;
      if (row[field] !== '') filled.add(field);
      const [expected, actual] = [comparable(field, row[field]), comparable(field, ours?.[field] ?? '')];
      if (field === 'SIFT' ? !expected || !actual : !expected && !actual) continue;
      agreement[field].add(label, expected, actual);
      if (field === 'SIFT')
        agreement.SIFT_call.add(label, expected.split(/[_(]/)[0], actual.split(/[_(]/)[0]);
    }
  }
  // Some tables were made without HGVS, and have those columns empty.
  for (const field of COMPARED_FIELDS) if (!filled.has(field)) agreement[field] = new Tally();
  return agreement;
}

function comparable(field: string, value: string): string {
  if (field === 'Consequence') return value.split('&').sort().join('&');
  return field === 'HGVSp' ? value.replace(/^.*:/, '').replace('%3D', '=') : value;
}

function csqReader(bundle: Bundle): (variant: Entry) => Entry[] {
  const annotator = new AlleleAnnotator(bundle);
  const writer = new CsqWriter();
  const fields = csqFields({});
  const out = new ByteWriter();
  return ({ chrom, pos, ref, alt }) => {
    out.clear();
    if (!writer.write(out, ref, [alt], [annotator.annotate(chrom, Number(pos), ref, alt)])) return [];
    return out
      .toString()
      .split(',')
      .map((entry) => Object.fromEntries(entry.split('|').map((value, index) => [fields[index], value])));
  };
}
