import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { parse } from 'csv-parse/sync';
import { Problem } from '../../common/problem.js';
import type { Bundle } from '../../genomics/reference/bundle.js';
import { transcriptsLayer } from '../../genomics/reference/layers/transcripts/index.js';
import { attempt, coordinatesOf } from '../../genomics/variant/candidates.js';
import type { Allele } from '../../genomics/reference/allele.js';
import { resolveVariant } from '../../genomics/variant/resolve.js';

type Row = Record<string, string>;
export type Outcome = 'right' | 'refused' | 'wrong_with_warning' | 'wrong_in_silence';

export interface Scored {
  set: string;
  name: string;
  /** Whether the named version of the transcript is installed, or only another. */
  group: 'installed' | 'other_version';
  outcome: Outcome;
  /** The expected allele, and the answer. */
  note: string;
}

/** For each truth set: a row's genomic name on an assembly (`grch38`), and the names that must agree with it. */
const TRUTH_SETS: Record<string, (row: Row, build: string) => [truth: string, ...names: string[]]> = {
  allele_registry: (row, build) => [
    row[`hgvs_g_${build}`],
    row.key,
    row.title_c,
    ...row.transcript_hgvs.split(' '),
  ],
  variantvalidator: (row, build) => [
    row[`vcf_${build}`] || row[`hgvs_g_${build}`],
    row[`hgvs_g_${build}`],
    row.hgvs_c,
  ],
  cdot_clinvar: (row, build) =>
    build === 'grch38' ? [row.vcf_grch38 || row.key, row.key, row.hgvs_c] : [''],
  biocommons_clinvar: (row, build) => [row[`hgvs_g_${build}`], ...row.transcript_hgvs.split(' ')],
  biocommons_gcp: (row, build) => (build === 'grch37' ? [row.key, row.hgvs_c] : ['']),
};

/** Resolves every name whose transcript and sequence are installed, and compares it with its row's allele. */
export function scoreNames(bundle: Bundle, directory: string): Scored[] {
  return Object.entries(TRUTH_SETS).flatMap(([set, namesOf]) => {
    const table = gunzipSync(readFileSync(join(directory, `${set}.tsv.gz`)));
    const rows: Row[] = parse(table, { columns: true, delimiter: '\t', quote: false });
    return rows.flatMap((row) => {
      const [truth, ...names] = namesOf(row, bundle.assembly.toLowerCase());
      const [expected] = truth ? attempt(() => resolveVariant(bundle, { hgvs: truth }).allele) : [];
      if (!expected) return [];
      return [...new Set(names)].flatMap((name) => {
        const group = name === truth ? null : groupOf(bundle, name);
        return group ? [{ set, name, group, ...judge(bundle, name, expected) }] : [];
      });
    });
  });
}

function groupOf(bundle: Bundle, name: string): Scored['group'] | null {
  const accession = name.split(/[:(]/)[0];
  if (bundle.genome.contig(accession)) return 'installed';
  const [transcript] = bundle.layer(transcriptsLayer)!.byAccession(accession);
  if (!transcript) return null;
  return [transcript.id, transcript.partnerId].includes(accession) ? 'installed' : 'other_version';
}

function judge(bundle: Bundle, hgvs: string, expected: Allele): Pick<Scored, 'outcome' | 'note'> {
  const spell = (allele: Allele) => Object.values(coordinatesOf(allele)).join('-').slice(0, 60);
  try {
    const { allele, warnings } = resolveVariant(bundle, { hgvs });
    const right = (['contig', 'pos', 'ref', 'alt'] as const).every(
      (field) => allele[field] === expected[field],
    );
    const outcome = right ? 'right' : warnings.length > 0 ? 'wrong_with_warning' : 'wrong_in_silence';
    return { outcome, note: `${spell(expected)}: ${spell(allele)}` };
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    return { outcome: 'refused', note: `${spell(expected)}: ${error.message}` };
  }
}
