import { Problem } from '../../../common/problem.js';
import { textFile } from '../../formats/text/lines.js';
import type { VcfRecord } from '../../formats/vcf/record.js';
import { type Allele, normalizeAllele } from '../../reference/allele.js';
import type { Bundle } from '../../reference/bundle.js';
import type { Regions } from '../../reference/regions.js';
import { vcfRecords } from '../calls/call.js';

/** A single substitution or indel of one person. */
export interface Change extends Allele {
  /** On how many of two chromosomes it is; null where the file has no genotypes. */
  copies: number | null;
}

/** The share of records whose REF may differ from the genome before the file is taken to be of another one. */
const TOLERATED_MISMATCHES = 0.1;

/** The passing small variants of a VCF that start in the regions, split into their simplest changes and normalised. */
export async function readChanges(
  path: string,
  sample: string | undefined,
  { genome, assembly }: Bundle,
  regions: Regions,
): Promise<Change[]> {
  const source = textFile(path);
  const changes: Change[] = [];
  let column: number | undefined;
  let [checked, mismatches] = [0, 0];
  for await (const record of vcfRecords(source)) {
    column ??= columnOf(source.name, record.header.samples, sample);
    const { pos, filter } = record;
    if (pos < 0) throw new Problem('invalid_file', `${source.name} has a record with no position.`);
    const contig = genome.contig(record.chrom);
    const ref = record.ref.toUpperCase();
    if (contig === null || (filter ?? 'PASS') !== 'PASS') continue;
    if (regions.contains(contig, pos, pos) && genome.hasSequence(contig, pos, pos + ref.length - 1)) {
      checked++;
      if (genome.bases(contig, pos, pos + ref.length - 1) !== ref) mismatches++;
    }

    const own = new Map<string, Change>();
    for (const [index, text] of record.alts.entries()) {
      const [alt, copies] = [text.toUpperCase(), copiesOf(record, column, index + 1)];
      if (copies === 0 || !/^[ACGTN]+$/.test(alt)) continue;
      for (const part of simplestChanges({ contig, pos, ref, alt })) {
        const change = normalizeAllele(genome, part);
        const key = [change.pos, change.ref, change.alt].join();
        if (regions.contains(contig, change.pos, change.pos))
          own.set(key, { ...change, copies: copies && copies + (own.get(key)?.copies ?? 0) });
      }
    }
    changes.push(...own.values());
  }
  if (mismatches > TOLERATED_MISMATCHES * checked) {
    throw new Problem(
      'assembly_mismatch',
      `${mismatches} of ${checked} records of ${source.name} have a REF that ${assembly} lacks. Name the right assembly with --assembly.`,
    );
  }
  return changes;
}

function columnOf(file: string, samples: readonly string[], sample: string | undefined): number {
  if (sample === undefined ? samples.length <= 1 : samples.includes(sample))
    return samples.indexOf(sample ?? samples[0]);
  const held = samples.length === 0 ? 'no samples' : `the samples ${samples.slice(0, 10).join(', ')}`;
  throw new Problem(
    'invalid_request',
    `${file} has ${held}. Name the one to score with --sample or --truth-sample.`,
  );
}

/** Truth sets write a male's X as homozygous, so a haploid allele counts as two copies. */
function copiesOf(record: VcfRecord, column: number, allele: number): number | null {
  if (column < 0 || !record.formatKeys.includes('GT')) return null;
  const alleles = record.sampleField(column, 'GT')?.split(/[/|]/) ?? [];
  return alleles.filter((each) => each === String(allele)).length * (alleles.length === 1 ? 2 : 1);
}

/** An allele as a substitution for each differing base, and then an indel for the bases that are left over. */
function simplestChanges({ contig, pos, ref: wholeRef, alt: wholeAlt }: Allele): Allele[] {
  let [ref, alt] = [wholeRef, wholeAlt];
  while (ref.length > 1 && alt.length > 1 && ref.at(-1) === alt.at(-1))
    [ref, alt] = [ref.slice(0, -1), alt.slice(0, -1)];
  if (ref.length !== alt.length && ref.at(-1) === alt.at(-1)) return [{ contig, pos, ref, alt }];
  const shared = Math.min(ref.length, alt.length);
  const changes = [...ref.slice(0, shared)].flatMap((base, at) =>
    base === alt[at] ? [] : { contig, pos: pos + at, ref: base, alt: alt[at] },
  );
  if (ref.length === alt.length) return changes;
  const anchor = ref[shared - 1];
  return [
    ...changes,
    { contig, pos: pos + shared - 1, ref: anchor + ref.slice(shared), alt: anchor + alt.slice(shared) },
  ];
}
