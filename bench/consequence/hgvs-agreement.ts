import type { Assembly } from '../../common/assembly.js';
import { Problem } from '../../common/problem.js';
import type { AnnotatedAllele } from '../../genomics/annotation/allele-annotation.js';
import { AlleleAnnotator } from '../../genomics/annotation/annotator.js';
import { textFile } from '../../genomics/formats/text/lines.js';
import { tableRows } from '../../genomics/formats/text/rows.js';
import type { Bundle } from '../../genomics/reference/bundle.js';
import { resolveVariant } from '../../genomics/variant/resolve.js';
import { Tally } from './tally.js';

export type HgvsAgreement = Record<'g.' | 'c. and n.' | 'c. and n. meaning' | 'p.', Tally>;

const NAME_COLUMNS = ['hgvs_c', 'hgvs_p', 'transcript_hgvs'];

/**
 * Names each row's genomic variant, and compares with the row's names on every accession that the bundle has in
 * that version. Older spellings of one meaning (`delAT`, `p.(Arg2*)`) count as equal. Many true names are not moved 3',
 * so `meaning` also accepts one that resolves to the same allele.
 */
export async function hgvsAgreement(bundles: readonly Bundle[], table: string): Promise<HgvsAgreement> {
  const agreement = {
    'g.': new Tally(),
    'c. and n.': new Tally(),
    'c. and n. meaning': new Tally(),
    'p.': new Tally(),
  };
  for (const bundle of bundles) {
    const annotator = new AlleleAnnotator(bundle);
    for await (const row of tableRows(textFile(table), { required: ['key'] })) {
      // These are as their submitters wrote them, and not in the standard form.
      if (row.set === 'clinvar_submitted_500') continue;
      const genomic = genomicName(row, bundle.assembly);
      const annotation = genomic ? annotate(bundle, annotator, genomic) : null;
      if (!annotation?.hasSequence) continue;
      agreement['g.'].add(genomic, modernSpelling(genomic), annotation.hgvsg ?? '');
      const ours = annotation.consequences.flatMap((own) => [
        own.hgvsc,
        own.partnerHgvsc,
        own.hgvsp,
        own.partnerHgvsp,
      ]);
      for (const name of NAME_COLUMNS.flatMap((column) => row[column]?.split(' ') ?? [])) {
        const [accession, change] = name.split(':');
        const actual = ours.find((own) => own?.startsWith(`${accession}:`));
        if (!actual || !change) continue;
        const expected = modernSpelling(name);
        const isProtein = change.startsWith('p.');
        agreement[isProtein ? 'p.' : 'c. and n.'].add(genomic, expected, actual);
        if (isProtein) continue;
        const meansTheSame =
          expected === actual || annotate(bundle, annotator, name)?.hgvsg === annotation.hgvsg;
        agreement['c. and n. meaning'].add(genomic, meansTheSame ? actual : expected, actual);
      }
    }
  }
  return agreement;
}

function genomicName(row: Record<string, string | undefined>, assembly: Assembly): string {
  return row[`hgvs_g_${assembly.toLowerCase()}`] ?? (row.key?.startsWith('NC_') ? row.key : '');
}

function annotate(bundle: Bundle, annotator: AlleleAnnotator, hgvs: string): AnnotatedAllele | null {
  try {
    const { contig, pos, ref, alt } = resolveVariant(bundle, { hgvs }).allele;
    const annotation = annotator.annotate(contig.name, pos, ref, alt);
    return annotation.status === 'annotated' ? annotation : null;
  } catch (error) {
    if (error instanceof Problem) return null;
    throw error;
  }
}

function modernSpelling(name: string): string {
  if (name.includes(':p.')) return name.replace(/[()]/g, '').replaceAll('*', 'Ter');
  return name.replace(/(del|dup|inv)(?:[ACGT]+|\d+)/, '$1');
}
