import type { Assembly } from '../../common/assembly.js';
import { ByteWriter } from '../formats/byte-writer.js';
import { isBases } from '../formats/vcf/alleles.js';
import { COLON, COMMA, digitsOf, DOT, findByte, ZERO } from '../formats/vcf/bytes.js';
import { PHASE_SET_KEYS, phaseSetOf } from '../formats/vcf/phase.js';
import type { VcfRecord } from '../formats/vcf/record.js';
import { isStructural } from '../formats/vcf/structural/parse.js';
import { copyNumberKey, parseCopies } from '../formats/vcf/structural/sample-copies.js';
import { callerCounts, isGridss, leavesGenotypesEmpty, type ReadCounts } from './caller-counts.js';
import { copyNumberCalls } from './copy-number-calls.js';
import { isCalledReference } from './without-genotype.js';
import { CARRIER_ZYGOSITIES, type Zygosity, ZYGOSITY_LETTER } from './zygosity.js';

const UNKNOWN = -1;
const LARGEST_COUNT = 2 ** 31 - 1;
const ONE = ZERO + 1;
const UNPHASED = '/'.charCodeAt(0);
const PHASED = '|'.charCodeAt(0);
const NO_VALUES = /^[./|:,]*$/;
const FRACTION_KEYS = ['AF', 'VAF', 'VF', 'FREQ'];
/** With a depth this far above the counted reads, the place may have an allele that is in another record. */
const UNCOUNTED_DEPTH = 1.1;
/** Allele fractions are kept to a millionth, and copy numbers to a thousandth. */
export const FRACTION_SCALE = 1_000_000;
export const COPY_NUMBER_SCALE = 1000;

const LETTER = Object.fromEntries(
  Object.entries(ZYGOSITY_LETTER).map(([name, letter]) => [name, letter.charCodeAt(0)]),
) as Record<Zygosity, number>;
const CARRIER_LETTERS = CARRIER_ZYGOSITIES.map((name) => LETTER[name]);

/** Where FORMAT has each field, or -1. */
interface Layout {
  keys: readonly string[];
  gt: number;
  dp: number;
  ad: number;
  gq: number;
  last: number;
  hasPhaseSet: boolean;
  hasFilter: boolean;
  counts: ReadCounts | null;
  fractionKey: string | undefined;
  /** VarDict gives each allele a record of its own, so its AD never adds up to the depth. */
  countsOneAllele: boolean;
  copyNumberKey: string | undefined;
  /** Whether a sample without a genotype is judged by its reads. */
  goesByReads: boolean;
}

function layoutOf(keys: readonly string[]): Layout {
  const counts = callerCounts(keys);
  const gt = keys.indexOf('GT');
  const dp = keys.indexOf(keys.includes('DP') ? 'DP' : 'DPI');
  // Beside CNQ, CNVkit's GQ is always 0.
  const gq = keys.indexOf(keys.includes('CNQ') && keys.includes('CN') ? 'CNQ' : 'GQ');
  const ad = counts ? -1 : keys.indexOf('AD');
  // GRIDSS's VF is a count.
  const fractionKey = isGridss(keys) ? undefined : FRACTION_KEYS.find((key) => keys.includes(key));
  const goesByReads = gt < 0 || leavesGenotypesEmpty(keys);
  return {
    keys,
    gt,
    dp,
    ad,
    gq,
    last: Math.max(gt, dp, ad, gq),
    hasPhaseSet: PHASE_SET_KEYS.some((key) => keys.includes(key)),
    hasFilter: keys.includes('FT'),
    counts,
    fractionKey,
    countsOneAllele: keys.includes('VD'),
    copyNumberKey: copyNumberKey(keys),
    goesByReads,
  };
}

function asCount(value: number): number {
  return value >= 0 && value <= LARGEST_COUNT ? Math.floor(value) : UNKNOWN;
}

/** Some callers write a count or a quality with decimals. */
function countAt(bytes: Buffer, start: number, end: number): number {
  const whole = digitsOf(bytes, start, end);
  return asCount(whole >= 0 || end - start < 2 ? whole : Number(bytes.toString('latin1', start, end)));
}

function zygosityOf(copies: number, own: number, reference: number, missing: number): number {
  if (own === 0)
    return missing > 0 ? LETTER.no_call : reference === copies ? LETTER.reference : LETTER.other_allele;
  if (own === copies) return copies === 1 ? LETTER.haploid : LETTER.homozygous;
  return own + missing === copies ? LETTER.half_call : LETTER.heterozygous;
}

/** Every sample's call as one alternate allele sees it. The arrays are reused, and hold -1 for unknown. */
export class AlleleCalls {
  /** The samples' GT texts, with commas between. */
  readonly genotypes = new ByteWriter(256);
  /** The filters that their calls failed, likewise. Empty where the record has no FT. */
  readonly failedFilters = new ByteWriter(64);
  readonly zygosity: Uint8Array;
  readonly depth: Int32Array;
  readonly referenceReads: Int32Array;
  readonly alternateReads: Int32Array;
  readonly quality: Int32Array;
  /** In units of `FRACTION_SCALE`. */
  readonly fraction: Int32Array;
  readonly phaseSet: Int32Array;
  /** In units of `COPY_NUMBER_SCALE`. */
  readonly copyNumber: Int32Array;
  /** Whether the last record had read counts for the wrong number of alleles. */
  wrongDepthCount = false;
  /** Whether it had a GT that is malformed or names an allele that the record lacks. */
  invalidGenotype = false;
  /** Whether it had a copy number that is a change in only one sex. */
  dependsOnSex = false;
  private layout = layoutOf([]);
  /** The reads of all the record's alleles, in the sample being read. */
  private countedReads = UNKNOWN;

  constructor(
    private readonly sampleCount: number,
    private readonly assembly: Assembly,
  ) {
    this.zygosity = new Uint8Array(sampleCount);
    this.depth = new Int32Array(sampleCount);
    this.referenceReads = new Int32Array(sampleCount);
    this.alternateReads = new Int32Array(sampleCount);
    this.quality = new Int32Array(sampleCount);
    this.fraction = new Int32Array(sampleCount);
    this.phaseSet = new Int32Array(sampleCount);
    this.copyNumber = new Int32Array(sampleCount);
  }

  read(record: VcfRecord, altIndex: number): void {
    this.genotypes.clear();
    this.failedFilters.clear();
    this.wrongDepthCount = this.invalidGenotype = this.dependsOnSex = false;
    if (this.sampleCount === 0) return;
    const keys = record.formatKeys;
    if (keys !== this.layout.keys) this.layout = layoutOf(keys);
    for (let sample = 0; sample < this.sampleCount; sample++) {
      if (sample > 0) this.genotypes.byte(COMMA);
      this.readSample(record, sample, altIndex + 1);
    }
    if (this.layout.copyNumberKey) this.readCopyNumbers(record, altIndex, this.layout.copyNumberKey);
    if (this.layout.hasFilter) this.readFilters(record);
  }

  carries(sample: number): boolean {
    return CARRIER_LETTERS.includes(this.zygosity[sample]);
  }

  /** Whether there are samples, and none of them has a call. */
  get areAllMissing(): boolean {
    for (let sample = 0; sample < this.sampleCount; sample++)
      if (this.zygosity[sample] !== LETTER.no_call) return false;
    return this.sampleCount > 0;
  }

  private readFilters(record: VcfRecord): void {
    for (let sample = 0; sample < this.sampleCount; sample++) {
      if (sample > 0) this.failedFilters.byte(COMMA);
      const filter = record.sampleField(sample, 'FT') ?? 'PASS';
      if (filter !== 'PASS') this.failedFilters.text(filter.replaceAll(',', ';'));
    }
  }

  private readCopyNumbers(record: VcfRecord, altIndex: number, key: string): void {
    const callOf = copyNumberCalls(record, altIndex, this.assembly);
    for (let sample = 0; sample < this.sampleCount; sample++) {
      const copies = parseCopies(record.sampleField(sample, key));
      if (copies !== null) this.copyNumber[sample] = asCount(Math.round(copies * COPY_NUMBER_SCALE));
      const call = callOf?.(sample);
      if (!call) continue;
      this.zygosity[sample] = LETTER[call.zygosity];
      this.dependsOnSex ||= call.dependsOnSex;
    }
  }

  private readSample(record: VcfRecord, sample: number, allele: number): void {
    const { layout } = this;
    const { bytes } = record;
    const alleles = record.alts.length + 1;
    this.zygosity[sample] = LETTER.no_call;
    this.depth[sample] = this.quality[sample] = this.fraction[sample] = UNKNOWN;
    this.referenceReads[sample] = this.alternateReads[sample] = this.phaseSet[sample] = UNKNOWN;
    this.copyNumber[sample] = this.countedReads = UNKNOWN;

    const columnEnd = record.sampleEnd(sample);
    for (
      let field = 0, start = record.sampleStart(sample);
      field <= layout.last && start < columnEnd;
      field++
    ) {
      const end = findByte(bytes, COLON, start, columnEnd);
      if (field === layout.gt) this.zygosity[sample] = this.readGenotype(bytes, start, end, allele, alleles);
      else if (field === layout.ad) this.readDepths(bytes, start, end, sample, allele, alleles);
      else if (field === layout.dp) this.depth[sample] = countAt(bytes, start, end);
      else if (field === layout.gq) this.quality[sample] = countAt(bytes, start, end);
      start = end + 1;
    }
    if (layout.hasPhaseSet) this.phaseSet[sample] = phaseSetOf(record, sample) ?? UNKNOWN;
    if (layout.counts) this.takeCounts(layout.counts(record, sample), sample, allele, alleles);
    this.settleFraction(record, sample, allele);
    if (this.zygosity[sample] !== LETTER.no_call) {
      if (this.countedReads <= 0 && this.lacksReads(record, sample, allele))
        this.zygosity[sample] = LETTER.no_call;
    } else if (layout.goesByReads) this.zygosity[sample] = this.zygosityByReads(record, sample);
    // cuteSV, SVIM and Sniffles do not genotype unless asked, or where they cannot count the reference's reads.
    else if (
      this.alternateReads[sample] > 0 &&
      isStructural(record, allele - 1) &&
      isUncalled(record, sample)
    )
      this.zygosity[sample] = LETTER.not_genotyped;
  }

  private zygosityByReads(record: VcfRecord, sample: number): number {
    if (this.depth[sample] === 0) return LETTER.no_call;
    if (isCalledReference(record, sample)) return LETTER.reference;
    const column = record.bytes.toString('latin1', record.sampleStart(sample), record.sampleEnd(sample));
    const showsNone =
      this.alternateReads[sample] === 0 || (this.alternateReads[sample] < 0 && this.fraction[sample] === 0);
    return showsNone || NO_VALUES.test(column) ? LETTER.no_call : LETTER.not_genotyped;
  }

  /** For a genotype with no read counted for any allele. GLnexus and GATK write 0/0 where they have no data. */
  private lacksReads(record: VcfRecord, sample: number, allele: number): boolean {
    const [depth, quality] = [this.depth[sample], this.quality[sample]];
    if (this.zygosity[sample] === LETTER.reference) {
      return depth === 0 || quality === 0 || (this.countedReads === 0 && depth < 0 && quality < 0);
    }
    // The lack of reads is the very evidence for a homozygous deletion.
    return isBases(record.alts[allele - 1]) && (depth === 0 || (this.countedReads === 0 && quality === 0));
  }

  /** The share among the counted reads stands, unless the depth shows that some were not counted. */
  private settleFraction(record: VcfRecord, sample: number, allele: number): void {
    const { layout, countedReads } = this;
    const depth = this.depth[sample];
    const isCounted = this.fraction[sample] !== UNKNOWN;
    if (isCounted && !layout.countsOneAllele && depth <= countedReads * UNCOUNTED_DEPTH) return;
    const stated = layout.fractionKey ? statedFraction(record, sample, allele, layout.fractionKey) : null;
    if (stated !== null) this.fraction[sample] = Math.round(stated * FRACTION_SCALE);
    if (stated !== null || !isCounted || depth <= countedReads) return;
    // Many reads at an indel fit no allele, but at a substitution half of them do not.
    const isSubstitution = record.ref.length === record.alts[allele - 1].length;
    if (layout.countsOneAllele || (isSubstitution && depth >= 2 * countedReads))
      this.fraction[sample] = Math.round((this.alternateReads[sample] / depth) * FRACTION_SCALE);
  }

  private readGenotype(bytes: Buffer, start: number, end: number, allele: number, alleles: number): number {
    const { genotypes } = this;
    const before = genotypes.length;
    let copies = 0;
    let own = 0;
    let reference = 0;
    let missing = 0;
    // Since VCF 4.4 the first allele may have a phasing mark too.
    let at = bytes[start] === PHASED || bytes[start] === UNPHASED ? start + 1 : start;
    for (; at < end; copies++) {
      let stop = at;
      while (stop < end && bytes[stop] !== UNPHASED && bytes[stop] !== PHASED) stop++;
      const called = digitsOf(bytes, at, stop);
      if (called === allele) own++;
      else if (called === 0) reference++;
      else if (stop - at === 1 && bytes[at] === DOT) missing++;
      else if (called < 0 || called >= alleles) {
        this.invalidGenotype = true;
        genotypes.length = before;
        return LETTER.no_call;
      }
      if (copies > 0) genotypes.byte(bytes[at - 1]);
      genotypes.byte(called === allele ? ONE : called === 0 ? ZERO : DOT);
      at = stop + 1;
    }
    if (copies > 1 || missing < copies) return zygosityOf(copies, own, reference, missing);
    genotypes.length = before;
    return LETTER.no_call;
  }

  /** AD has one value per allele, whatever the header says of it. */
  private readDepths(
    bytes: Buffer,
    start: number,
    end: number,
    sample: number,
    allele: number,
    alleles: number,
  ): void {
    let values = 0;
    let total = 0;
    let reference = UNKNOWN;
    let alternate = UNKNOWN;
    for (let at = start; at <= end; values++) {
      const stop = findByte(bytes, COMMA, at, end);
      const reads = countAt(bytes, at, stop);
      if (values === 0) reference = reads;
      else if (values === allele) alternate = reads;
      if (reads > 0) total += reads;
      at = stop + 1;
    }
    if (values === alleles) this.setReads(sample, reference, alternate, total);
    else if (values > 1 || reference !== UNKNOWN) this.wrongDepthCount = true;
  }

  private takeCounts(counts: number[], sample: number, allele: number, alleles: number): void {
    const total = counts.reduce((sum, reads) => sum + Math.max(asCount(reads), 0), 0);
    if (counts.length === alleles) this.setReads(sample, asCount(counts[0]), asCount(counts[allele]), total);
    else if (!counts.every(Number.isNaN)) this.wrongDepthCount = true;
  }

  private setReads(sample: number, reference: number, alternate: number, total: number): void {
    this.referenceReads[sample] = reference;
    this.alternateReads[sample] = alternate;
    if (reference !== UNKNOWN || alternate !== UNKNOWN) this.countedReads = total;
    if (reference === UNKNOWN || alternate === UNKNOWN || total === 0) return;
    this.fraction[sample] = Math.round((alternate / total) * FRACTION_SCALE);
  }
}

function isUncalled(record: VcfRecord, sample: number): boolean {
  return NO_VALUES.test(record.sampleField(sample, 'GT') ?? '');
}

/** VarScan writes its fraction as a percentage. */
function statedFraction(record: VcfRecord, sample: number, allele: number, key: string): number | null {
  const values = record.sampleField(sample, key)?.split(',');
  if (values?.length !== record.alts.length) return null;
  const text = values[allele - 1];
  const fraction = parseFloat(text) / (text.endsWith('%') ? 100 : 1);
  return fraction >= 0 && fraction <= 1 ? fraction : null;
}
