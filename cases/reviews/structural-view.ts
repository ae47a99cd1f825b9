import { ACMG_CLASSES, type AcmgClass } from '../../genomics/classification/codes.js';
import type { Rank, StructuralVariant } from '../../genomics/structural/annotation.js';
import type { Review, Section, StructuralSubject } from '../../storage/reviews/verdict.js';

type Said = Pick<Review, 'revision' | 'status' | 'reviewer'>;

/** A review of a structural variant in the terms of the ClinGen standard, whose classes are numbered. */
export interface StructuralReview extends Said, Pick<StructuralSubject, 'job_id' | 'case_id' | 'row_id'> {
  section?: Section;
  condition?: string;
  class: Rank | null;
  classification: AcmgClass | null;
  reason: string | null;
  reviewed_at: string;
  engine: Pick<StructuralVariant, 'rank' | 'score' | 'rank_method'> | null;
  format_version: number;
}

export function structuralReviewOf(
  { job_id, case_id, row_id, result: { sv, format_version } }: StructuralSubject,
  review: Said & Pick<Review, 'classification' | 'section' | 'condition' | 'comment' | 'reviewed_at'>,
): StructuralReview {
  const { revision, status, section, condition, reviewer } = review;
  const classification = review.classification as AcmgClass | null;
  return {
    ...{
      job_id,
      case_id,
      row_id,
      revision,
      status,
      classification,
      reviewer,
      format_version,
    },
    ...(section && { section }),
    ...(condition && { condition }),
    class: classification && ((ACMG_CLASSES.indexOf(classification) + 1) as Rank),
    reason: review.comment,
    reviewed_at: review.reviewed_at.toISOString(),
    engine: sv && { rank: sv.rank, score: sv.score, rank_method: sv.rank_method },
  };
}
