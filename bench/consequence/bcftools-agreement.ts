import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { AlleleAnnotator } from '../../genomics/annotation/annotator.js';
import { type Term, TERMS } from '../../genomics/consequence/terms.js';
import { VcfHeader } from '../../genomics/formats/vcf/header.js';
import { VcfRecord } from '../../genomics/formats/vcf/record.js';
import { openBundle } from '../../genomics/reference/bundle.js';
import { installManifest } from '../../genomics/reference/install.js';
import { Tally } from './tally.js';

/** Where bcftools' name for a term is not the Sequence Ontology's without `_variant`. */
const BCFTOOLS_NAMES: Partial<Record<Term, string>> = {
  protein_altering_variant: 'inframe_altering',
  splice_donor_5th_base_variant: 'splice_region',
  splice_donor_region_variant: 'splice_region',
  splice_polypyrimidine_tract_variant: 'intron',
  non_coding_transcript_exon_variant: 'non_coding',
  non_coding_transcript_variant: 'non_coding',
};
const BY_SEVERITY = TERMS.map((term) => BCFTOOLS_NAMES[term] ?? term.replace('_variant', '').toLowerCase());

function mostSevere(names: string[]): string {
  return BY_SEVERITY.find((name) => names.includes(name)) ?? '';
}

/**
 * Compares each record's most severe term with that in the test cases of `bcftools csq`. A record counts only
 * where it has an expected answer of its own, and not just that of a haplotype.
 */
export async function bcftoolsAgreement(cases: string, home: string): Promise<{ Consequence: Tally }> {
  const tally = new Tally();
  for (const name of readdirSync(cases)) {
    const files = readdirSync(join(cases, name)).map((file) => join(cases, name, file));
    const [fasta, transcripts] = ['.fa', '.gff'].map((ending) => files.find((file) => file.endsWith(ending)));
    const manifest = join(home, 'bcftools.json');
    writeFileSync(manifest, JSON.stringify({ assembly: 'GRCh37', sources: { fasta, transcripts } }));
    const annotator = new AlleleAnnotator(openBundle((await installManifest(home, manifest)).directory));
    for (const record of files.filter((file) => file.endsWith('.vcf')).flatMap(recordsOf)) {
      const { chrom, pos, ref, alts } = record;
      const expected = (record.info('EXPL') ?? record.info('EXP'))?.split(',') ?? [];
      if (expected.length === 0 || expected.some((entry) => /^[@*]|\+\d+[ACGT]+>/.test(entry))) continue;
      const ours = alts.flatMap((alt) => {
        const annotation = annotator.annotate(chrom, pos, ref, alt);
        return annotation.status === 'annotated' ? annotation.consequences.flatMap(({ terms }) => terms) : [];
      });
      tally.add(
        `${name} ${pos} ${ref.slice(0, 20)}>${alts.join().slice(0, 20)}`,
        mostSevere(expected.flatMap((entry) => entry.split('|')[0].split('&'))),
        mostSevere(ours.map((term) => BY_SEVERITY[TERMS.indexOf(term)])),
      );
    }
  }
  return { Consequence: tally };
}

function recordsOf(path: string): VcfRecord[] {
  const text = readFileSync(path, 'utf8');
  const header = VcfHeader.parse(text);
  return text.split('\n').flatMap((line) => (/^[^#]/.test(line) ? [VcfRecord.fromLine(line, header)] : []));
}
