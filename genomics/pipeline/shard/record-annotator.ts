import type { Assembly } from '../../../common/assembly.js';
import type { AlleleAnnotation, SkippedAllele } from '../../annotation/allele-annotation.js';
import { decodeUnresolved, UNRESOLVED_KEY } from '../../formats/table/carrier.js';
import { type AlleleKind, alleleKind, isBases } from '../../formats/vcf/alleles.js';
import type { VcfRecord } from '../../formats/vcf/record.js';
import { canonicalContigName } from '../../reference/assemblies.js';
import type { StructuralAnnotation } from '../../structural/annotation.js';
import { spelledAllele } from '../../formats/vcf/structural/sequence-resolved.js';
import { lookupPlace } from '../../variant/pseudoautosomal.js';
import { isRejection, type Reason } from '../counts.js';
import { isHg19Mitochondrion } from '../plan/assembly-check.js';
import type { Engines } from './engines.js';

const MOST_ALLELES = 1000;
/** Any other row without an allele may be sound, and lack only variant columns or reference data. */
const ROW_FAULTS = new Set(['invalid_variant', 'invalid_request', 'ref_mismatch']);

/** What became of one record. Each list has one entry for each ALT. */
export interface RecordOutcome {
  small: (AlleleAnnotation | null)[] | null;
  structural: (StructuralAnnotation | null)[] | null;
  /** Why no allele was annotated; null where one was. */
  skipped: Reason | null;
  /** Whether the record was annotated although some allele of it makes no sense. */
  partlyRejected: boolean;
}

/** Sends each allele of a record to the annotator for its kind. With no engines it only judges the record. */
export class RecordAnnotator {
  private chrom = '';
  private contigReason: Reason | null = null;
  private isOnY = false;

  constructor(
    private readonly engines: Engines | null,
    private readonly assembly: Assembly,
  ) {}

  annotate(record: VcfRecord): RecordOutcome {
    if (record.chrom !== this.chrom) this.enterContig(record);
    const outcome: RecordOutcome = { small: null, structural: null, skipped: null, partlyRejected: false };
    const { alts, ref } = record;
    if (alts.length > MOST_ALLELES) return { ...outcome, skipped: 'too_many_alleles' };
    let annotated = false;
    let rejection: Reason | null = null;
    let passing: Reason | null = null;
    for (let altIndex = 0; altIndex < alts.length; altIndex++) {
      const kind = alleleKind(alts[altIndex]);
      if (kind === 'placeholder') continue;
      const reason =
        senselessness(ref, alts[altIndex], kind) ??
        this.contigReason ??
        this.annotateAllele(record, altIndex, kind, outcome);
      if (reason === null) annotated = true;
      else if (isRejection(reason)) rejection ??= reason;
      else if (passing === null || passing === 'spanning_deletion') passing = reason;
    }
    if (annotated) outcome.partlyRejected ||= rejection !== null;
    else outcome.skipped = rejection ?? passing ?? reasonForNoAllele(record);
    return outcome;
  }

  private enterContig({ chrom, header }: VcfRecord): void {
    this.chrom = chrom;
    if (this.engines === null) return;
    this.isOnY = canonicalContigName(this.assembly, chrom) === 'Y';
    if (isHg19Mitochondrion(header, this.assembly, chrom)) this.contigReason = 'hg19_mitochondrion';
    else this.contigReason = this.engines.bundle.genome.contig(chrom) ? null : 'unknown_contig';
  }

  /** Null where the allele was annotated. A long indel written in bases goes to both annotators. */
  private annotateAllele(
    record: VcfRecord,
    altIndex: number,
    kind: AlleleKind,
    outcome: RecordOutcome,
  ): Reason | null {
    const { alts } = record;
    let reason: Reason | null = kind === 'spanning_deletion' ? kind : 'not_requested';
    const small = this.engines?.small && kind !== 'structural' ? this.annotateSmall(record, altIndex) : null;
    if (small) {
      (outcome.small ??= noneFor(alts))[altIndex] = small;
      reason = small.status === 'annotated' ? null : reasonOf(small);
    }
    const structural = this.engines?.structural?.annotate(record, altIndex);
    if (!structural) return reason;
    (outcome.structural ??= noneFor(alts))[altIndex] = structural;
    if (structural.status === 'skipped') return reason && structural.code;
    // Long-read callers write N for bases that they do not give, which is no fault of the call.
    if (reason !== null && isRejection(reason) && !record.ref.includes('N')) outcome.partlyRejected = true;
    return null;
  }

  /** Null for a deletion whose fields disagree on which bases it removes. */
  private annotateSmall(record: VcfRecord, altIndex: number): AlleleAnnotation | null {
    const { bundle, small } = this.engines!;
    const { annotator } = small!;
    const alt = record.alts[altIndex];
    if (alt !== 'N' && !this.isOnY) return annotator.annotate(record.chrom, record.pos, record.ref, alt);
    const allele = spelledAllele(record, altIndex, bundle.genome);
    if (allele === null) return null;
    const { pos, ref } = allele;
    const { contig, shift } = lookupPlace(bundle, allele.contig, pos, pos + ref.length - 1);
    return annotator.annotate(contig.name, pos + shift, ref, allele.alt);
  }
}

/** What is wrong with an allele whatever the reference. Some callers leave a symbolic allele's REF as `.`. */
function senselessness(ref: string, alt: string, kind: AlleleKind): Reason | null {
  if (kind === 'structural' ? ref === '' : !isBases(ref)) return 'invalid_ref';
  if (kind === 'invalid') return 'invalid_allele';
  return ref === alt ? 'same_as_reference' : null;
}

function reasonForNoAllele(record: VcfRecord): Reason {
  const unresolved = record.info(UNRESOLVED_KEY);
  if (!unresolved) return 'reference_block';
  return ROW_FAULTS.has(decodeUnresolved(unresolved).code) ? 'invalid_row' : 'no_variant_in_row';
}

function noneFor(alts: string[]): null[] {
  return alts.length === 1 ? [null] : alts.map(() => null);
}

/** Placeholders and symbolic alleles are never sent to the annotator, so those reasons mean a malformed one. */
function reasonOf({ reason }: SkippedAllele): Reason {
  return reason === 'no_alternate' || reason === 'symbolic_allele' ? 'invalid_allele' : reason;
}
