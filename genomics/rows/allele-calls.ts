import { ByteWriter } from '../formats/byte-writer.js';
import { COLON, COMMA, digitsOf, DOT, findByte, ZERO } from '../formats/vcf/bytes.js';
import type { VcfRecord } from '../formats/vcf/record.js';
import { callerCounts, leavesGenotypesEmpty, type ReadCounts } from './caller-counts.js';
import { FRACTION_SCALE } from './row-file.js';
import { type Zygosity, ZYGOSITY_LETTER } from './zygosity.js';

const UNKNOWN = -1;
const LARGEST_COUNT = 2 ** 31 - 1;
const ONE = ZERO + 1;
const UNPHASED = '/'.charCodeAt(0);
const PHASED = '|'.charCodeAt(0);
const FRACTION_KEYS = ['AF', 'VAF', 'VF'];

const LETTER = Object.fromEntries(
  Object.entries(ZYGOSITY_LETTER).map(([name, letter]) => [name, letter.charCodeAt(0)]),
) as Record<Zygosity, number>;

/** Where FORMAT has each field, or -1. */
interface Layout {
  keys: readonly string[];
  gt: number;
  dp: number;
  ad: number;
  gq: number;
  ps: number;
  last: number;
  counts: ReadCounts | null;
  fractionKey: string | undefined;
  /** Whether a sample without a genotype is judged by its reads. */
  goesByReads: boolean;
}

function layoutOf(keys: readonly string[]): Layout {
  const counts = callerCounts(keys);
  const [gt, dp, gq, ps] = ['GT', 'DP', 'GQ', 'PS'].map((key) => keys.indexOf(key));
  const ad = counts ? -1 : keys.indexOf('AD');
  const fractionKey = FRACTION_KEYS.find((key) => keys.includes(key));
  const goesByReads = gt < 0 || leavesGenotypesEmpty(keys);
  return { keys, gt, dp, ad, gq, ps, last: Math.max(gt, dp, ad, gq, ps), counts, fractionKey, goesByReads };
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
  readonly zygosity: Uint8Array;
  readonly depth: Int32Array;
  readonly referenceReads: Int32Array;
  readonly alternateReads: Int32Array;
  readonly quality: Int32Array;
  /** In units of `FRACTION_SCALE`. */
  readonly fraction: Int32Array;
  readonly phaseSet: Int32Array;
  /** Whether the last record had read counts for the wrong number of alleles. */
  wrongDepthCount = false;
  /** Whether it had a GT that is malformed or names an allele that the record lacks. */
  invalidGenotype = false;
  private layout = layoutOf([]);

  constructor(private readonly sampleCount: number) {
    this.zygosity = new Uint8Array(sampleCount);
    this.depth = new Int32Array(sampleCount);
    this.referenceReads = new Int32Array(sampleCount);
    this.alternateReads = new Int32Array(sampleCount);
    this.quality = new Int32Array(sampleCount);
    this.fraction = new Int32Array(sampleCount);
    this.phaseSet = new Int32Array(sampleCount);
  }

  read(record: VcfRecord, altIndex: number): void {
    this.genotypes.clear();
    this.wrongDepthCount = this.invalidGenotype = false;
    if (this.sampleCount === 0) return;
    const keys = record.formatKeys;
    if (keys !== this.layout.keys) this.layout = layoutOf(keys);
    for (let sample = 0; sample < this.sampleCount; sample++) {
      if (sample > 0) this.genotypes.byte(COMMA);
      this.readSample(record, sample, altIndex + 1);
    }
  }

  private readSample(record: VcfRecord, sample: number, allele: number): void {
    const { layout } = this;
    const { bytes } = record;
    const alleles = record.alts.length + 1;
    this.zygosity[sample] = LETTER.no_call;
    this.depth[sample] = this.quality[sample] = this.fraction[sample] = UNKNOWN;
    this.referenceReads[sample] = this.alternateReads[sample] = this.phaseSet[sample] = UNKNOWN;

    const columnEnd = record.sampleEnd(sample);
    const columnStart = record.sampleStart(sample);
    for (let field = 0, start = columnStart; field <= layout.last && start < columnEnd; field++) {
      const end = findByte(bytes, COLON, start, columnEnd);
      if (field === layout.gt) this.zygosity[sample] = this.readGenotype(bytes, start, end, allele, alleles);
      else if (field === layout.ad) this.readDepths(bytes, start, end, sample, allele, alleles);
      else if (field === layout.dp) this.depth[sample] = countAt(bytes, start, end);
      else if (field === layout.gq) this.quality[sample] = countAt(bytes, start, end);
      else if (field === layout.ps) this.phaseSet[sample] = asCount(digitsOf(bytes, start, end));
      start = end + 1;
    }
    if (layout.counts) this.takeCounts(layout.counts(record, sample), sample, allele, alleles);
    if (layout.fractionKey && this.fraction[sample] === UNKNOWN) this.readFraction(record, sample, allele);
    const hasValues = columnEnd - columnStart > 1 || (columnEnd > columnStart && bytes[columnStart] !== DOT);
    const isUncalled = this.zygosity[sample] === LETTER.no_call;
    if (layout.goesByReads && isUncalled && hasValues && this.alternateReads[sample] !== 0) {
      this.zygosity[sample] = LETTER.not_genotyped;
    }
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
    if (reference === UNKNOWN || alternate === UNKNOWN || total === 0) return;
    this.fraction[sample] = Math.round((alternate / total) * FRACTION_SCALE);
  }

  private readFraction(record: VcfRecord, sample: number, allele: number): void {
    const values = record.sampleField(sample, this.layout.fractionKey!)?.split(',');
    const fraction = values?.length === record.alts.length ? parseFloat(values[allele - 1]) : NaN;
    if (fraction >= 0 && fraction <= 1) this.fraction[sample] = Math.round(fraction * FRACTION_SCALE);
  }
}
