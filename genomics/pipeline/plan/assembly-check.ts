import { type Assembly, otherAssembly } from '../../../common/assembly.js';
import { Problem } from '../../../common/problem.js';
import type { Warning } from '../../../common/warning.js';
import type { VcfHeader } from '../../formats/vcf/header.js';
import type { VcfRecord } from '../../formats/vcf/record.js';
import { quoted, quotedList } from '../../formats/vcf/warning-tally.js';
import {
  hasOtherAssemblyLength,
  HG19_MITOCHONDRION_LENGTH,
  knownChromosome,
} from '../../reference/assemblies.js';
import type { Contig, Genome } from '../../reference/genome.js';

/** On the wrong assembly three in four REF bases differ. Array data with swapped alleles reaches one in four. */
const WRONG_SHARE = 0.4;
const FEWEST_MISMATCHES = 5;
/** Every record is compared until this many were comparable, and then one in `STRIDE`. */
const LEADING_RECORDS = 500;
const STRIDE = 200;

/** Whether the header gives this contig the length of hg19's mitochondrion, which is not the rCRS. */
export function isHg19Mitochondrion(header: VcfHeader, assembly: Assembly, chrom: string): boolean {
  return (
    header.contigs.get(chrom)?.length === HG19_MITOCHONDRION_LENGTH &&
    knownChromosome(assembly, chrom)?.name === 'MT'
  );
}

const NAMES_IN_HEADERS: Record<Assembly, RegExp> = {
  GRCh38: /grch38|hg38|hs38|assembly38/i,
  GRCh37: /grch37|hg19|hs37|(?<![a-z\d])b37|assembly19|g1k_v37/i,
};

/**
 * For a file whose REF bases are too few to confirm its assembly. A `##reference` line is weak evidence, since it
 * outlives a liftover, so contig lengths come first.
 */
export function unconfirmedAssemblyWarnings(
  header: VcfHeader,
  assembly: Assembly,
  contigs: Set<string>,
): Warning[] {
  const tellsAssembliesApart = (name: string): boolean =>
    (knownChromosome(assembly, name)?.name ?? 'MT') !== 'MT';
  const hasOurLength = [...header.contigs.values()].some(
    ({ name, length }) => tellsAssembliesApart(name) && knownChromosome(assembly, name)!.length === length,
  );
  if (hasOurLength) return [];
  const other = otherAssembly(assembly);
  const named = header.values('reference').join();
  if (NAMES_IN_HEADERS[other].test(named) && !NAMES_IN_HEADERS[assembly].test(named)) {
    const message = `The file was sent as ${assembly}, but its ##reference line names ${other}. Check its assembly.`;
    return [{ code: 'assembly_unconfirmed', message }];
  }
  const isNamed = header.metaLines.some(
    (line) => /^##(reference|assembly|contig)=/.test(line) && NAMES_IN_HEADERS[assembly].test(line),
  );
  if (isNamed || ![...contigs].some(tellsAssembliesApart)) return [];
  const message = `The file does not name its assembly, and too few of its REF bases confirm ${assembly}. If it is on ${other}, the results are wrong: check its assembly.`;
  return [{ code: 'assembly_unconfirmed', message }];
}

/** Without a length, GRCh37's `chrM` may be either of two sequences. */
export function mitochondrionWarnings(
  header: VcfHeader,
  assembly: Assembly,
  contigs: Set<string>,
): Warning[] {
  if (assembly !== 'GRCh37' || !contigs.has('chrM') || header.contigs.get('chrM')?.length) return [];
  const message =
    'The header gives chrM no length, so it was read as the rCRS. If the file was called on UCSC hg19, its chrM positions differ: add ##contig=<ID=chrM,length=16571>.';
  return [{ code: 'ambiguous_mitochondrion', message }];
}

/** Throws where the header's contigs are those of the other assembly, and warns where they are of neither. */
export function checkContigLengths(header: VcfHeader, lineNumbers: number[], assembly: Assembly): Warning[] {
  const other = otherAssembly(assembly);
  const unknown: string[] = [];
  for (const { name, length } of header.contigs.values()) {
    const ours = knownChromosome(assembly, name);
    if (length === null || length === ours?.length || isHg19Mitochondrion(header, assembly, name)) continue;
    if (hasOtherAssemblyLength(assembly, name, length)) {
      const index = header.metaLines.findIndex(
        (text) => text.startsWith('##contig') && text.includes(`=${length}`),
      );
      const evidence = `its header gives ${quoted(name)} ${length} bases, which is its length on ${other}`;
      throw wrongAssembly(assembly, evidence, lineNumbers[index]);
    }
    if (ours) unknown.push(name);
  }
  if (unknown.length === 0) return [];
  const message = `The header's length of ${quotedList(unknown)} is that of neither GRCh38 nor GRCh37. Check which reference the file was made with.`;
  return [{ code: 'unknown_contig_length', message }];
}

function wrongAssembly(assembly: Assembly, evidence: string, line: number | undefined): Problem {
  const other = otherAssembly(assembly);
  return new Problem(
    'assembly_mismatch',
    `The file was sent as ${assembly} but is likely on ${other}: ${evidence}. Send it again with the assembly ${other}.`,
    { line, extensions: { likely_assembly: other } },
  );
}

/** How the REF bases of some records compare with one genome. */
class Comparison {
  compared = 0;
  mismatched = 0;
  firstMismatchLine: number | undefined;
  private chrom = '';
  private contig: Contig | null = null;

  constructor(private readonly genome: Genome) {}

  add(record: VcfRecord, line: number): void {
    if (record.chrom !== this.chrom) this.contig = this.genome.contig((this.chrom = record.chrom));
    const { contig, genome } = this;
    const { pos } = record;
    // The mitochondrion is the same on both assemblies, so it would only dilute the evidence.
    if (contig === null || contig.mitochondrial || pos < 1 || pos > contig.length) return;
    if (!genome.hasSequence(contig, pos, pos)) return;
    const ref = record.ref.slice(0, 20).toUpperCase();
    const end = pos + ref.length - 1;
    if (!/^[ACGT]+$/.test(ref) || !genome.hasSequence(contig, pos, end)) return;
    this.compared++;
    if (genome.bases(contig, pos, end) === ref) return;
    this.mismatched++;
    this.firstMismatchLine ??= line;
  }

  get looksWrong(): boolean {
    return this.mismatched >= FEWEST_MISMATCHES && this.mismatched >= WRONG_SHARE * this.compared;
  }

  get looksRight(): boolean {
    return this.compared >= FEWEST_MISMATCHES && this.mismatched <= 0.02 * this.compared;
  }
}

/** Tells the wrong assembly from REF bases: those of the first records, and of some all through the file. */
export class RefCheck {
  private readonly leading: Comparison;
  private readonly spread: Comparison;
  private readonly onOther: Comparison | null;
  private seen = 0;

  constructor(
    private readonly assembly: Assembly,
    genome: Genome,
    otherGenome: Genome | null,
  ) {
    this.leading = new Comparison(genome);
    this.spread = new Comparison(genome);
    this.onOther = otherGenome && new Comparison(otherGenome);
  }

  add(record: VcfRecord, line: number): void {
    const isLeading = this.leading.compared < LEADING_RECORDS;
    if (!isLeading && ++this.seen % STRIDE !== 0) return;
    const comparison = isLeading ? this.leading : this.spread;
    comparison.add(record, line);
    if (this.onOther && this.onOther.compared < LEADING_RECORDS) this.onOther.add(record, line);
    if (comparison.compared >= LEADING_RECORDS) this.judge(comparison);
  }

  get confirmsAssembly(): boolean {
    const { compared, mismatched } = this.leading;
    return compared - mismatched >= FEWEST_MISMATCHES && mismatched < WRONG_SHARE * compared;
  }

  finish(): Warning[] {
    this.judge(this.leading);
    this.judge(this.spread);
    if (this.leading.compared > this.leading.mismatched || !this.onOther?.looksRight) return [];
    const message = `No REF could be confirmed on ${this.assembly}, and ${this.onOther.compared} match ${otherAssembly(this.assembly)}. Check the file's assembly.`;
    return [{ code: 'assembly_unconfirmed', message }];
  }

  private judge({ looksWrong, mismatched, compared, firstMismatchLine: line }: Comparison): void {
    if (!looksWrong) return;
    const evidence = `${mismatched} of the ${compared} REF alleles compared are not the bases of ${this.assembly}`;
    if (!this.onOther?.looksWrong) throw wrongAssembly(this.assembly, evidence, line);
    throw new Problem(
      'assembly_mismatch',
      `The file is on another reference: ${evidence}, and ${otherAssembly(this.assembly)} fits no better. Lift it over to one of the two, or repair its REF column.`,
      { line },
    );
  }
}
