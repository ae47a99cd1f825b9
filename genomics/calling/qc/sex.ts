import type { Warning } from '../../../common/warning.js';
import type { Sample, Sex } from '../assay.js';
import type { Coverage, ZoneDepth } from './coverage.js';

export interface SexFinding {
  /** As declared, or as a parent's relationship implies. */
  declared: Sex | null;
  inferred: Sex | null;
  /** The one that sets ploidy. */
  used: Sex | null;
  /** Depth against that of the autosomes; null where too little was sequenced to say. */
  xRatio: number | null;
  yRatio: number | null;
}

/** A wrong "male" hides every heterozygous call on X, so anything short of clear evidence is left unknown. */
const MIN_AUTOSOMAL_DEPTH = 8;
const MIN_ZONE_BASES = 10_000;

/** A few genes' depth can halve through capture or a deletion, so with no Y to confirm it more of X is needed. */
const MIN_X_BASES_WITHOUT_Y = 200_000;

export function findSex(sample: Sample, { zones }: Coverage): SexFinding {
  const usable =
    zones.autosomal.coveredBases >= MIN_ZONE_BASES && coveredDepth(zones.autosomal) >= MIN_AUTOSOMAL_DEPTH;
  const xRatio =
    usable && zones.x.coveredBases >= MIN_ZONE_BASES
      ? coveredDepth(zones.x) / coveredDepth(zones.autosomal)
      : null;
  // A female's Y holds a few deep piles of stray reads, so its mean takes in the empty bases too.
  const yRatio =
    usable && zones.y.bases >= MIN_ZONE_BASES ? meanDepth(zones.y) / meanDepth(zones.autosomal) : null;
  const inferred = xRatio === null ? null : inferSex(xRatio, yRatio, zones.x.coveredBases);
  const implied =
    sample.relationship === 'mother' ? 'female' : sample.relationship === 'father' ? 'male' : null;
  // Parents' files get swapped, so their reads count for more than what their relationship implies.
  return {
    declared: sample.sex ?? implied,
    inferred,
    used: sample.sex ?? inferred ?? implied,
    xRatio,
    yRatio,
  };
}

function inferSex(xRatio: number, yRatio: number | null, xBases: number): Sex | null {
  if (xRatio >= 0.8 && (yRatio ?? 0) < 0.05) return 'female';
  const confirmed = yRatio === null ? xBases >= MIN_X_BASES_WITHOUT_Y : yRatio >= 0.1;
  return xRatio >= 0.35 && xRatio <= 0.65 && confirmed ? 'male' : null;
}

/** `setsPloidy` is false for somatic calls, which rest on allele fractions alone. */
export function sexWarnings(
  { label }: Sample,
  sex: SexFinding,
  { zones }: Coverage,
  setsPloidy: boolean,
): Warning[] {
  if (sex.declared && sex.inferred && sex.declared !== sex.inferred) {
    const ploidy = setsPloidy ? ` X and Y were called as ${sex.used}.` : '';
    const message = `${label} is declared ${sex.declared}, but the depth of X and Y looks ${sex.inferred}.${ploidy} Check for a sample swap.`;
    return [{ code: 'sex_mismatch', message }];
  }
  if (!setsPloidy || sex.used !== null || zones.x.coveredBases + zones.y.coveredBases === 0) return [];
  const message = `The sex of ${label} was not declared and could not be inferred, so X and Y were called as diploid. Set "sex" in samples_metadata.`;
  return [{ code: 'sex_unknown', message }];
}

function coveredDepth({ depthSum, coveredBases }: ZoneDepth): number {
  return depthSum / coveredBases;
}

function meanDepth({ depthSum, bases }: ZoneDepth): number {
  return depthSum / bases;
}
