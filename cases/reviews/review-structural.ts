import { invalidField, Problem } from '../../common/problem.js';
import { ACMG_CLASSES } from '../../genomics/classification/codes.js';
import { inTransaction } from '../../storage/database.js';
import type { Job } from '../../storage/jobs/job.js';
import { ReviewStore } from '../../storage/reviews/review-store.js';
import { STRUCTURAL_FORMAT_VERSION, type StructuralSubject } from '../../storage/reviews/verdict.js';
import { VerdictStore } from '../../storage/reviews/verdict-store.js';
import { eventOf } from '../../storage/variant-tables/alleles.js';
import type { StoredRow } from '../../storage/variant-tables/stored-row.js';
import { findCase } from '../find-case.js';
import type { Lab } from '../lab.js';
import { requireJobOfCase } from './owner.js';
import type { StructuralReviewRequest } from './review-request.js';
import { type Decision, sign, type Signature } from './sign.js';

/** The structural annotator read such a record and could not rank it. A reviewer can still judge it. */
const UNRANKED = ['unknown_sv_type', 'invalid_sv_extent', 'invalid_breakend', 'no_copy_number_change'];

/** What a reviewer of this row judges. */
export function requireStructural(row: StoredRow): StructuralSubject['result'] {
  const format_version = STRUCTURAL_FORMAT_VERSION;
  const sv = eventOf(row)?.sv;
  if (sv) return { format_version, sv };
  if (UNRANKED.includes(String(row.not_annotated)))
    return { format_version, sv: null, record: `${row.chrom}:${row.pos} ${row.alt}` };
  throw new Problem(
    'conflict',
    'This row is no annotated structural variant. Classify a small variant with this job_id, or reanalyse the job with sv_annotation.',
  );
}

function statusOf(
  { class: signed, reason }: StructuralReviewRequest,
  rank: number | undefined,
): Decision['status'] {
  if (signed === rank) return 'approved';
  if (reason) return signed === null ? 'withdrawn' : 'overridden';
  const occasion = rank
    ? `where the class is not the engine's rank, ${rank}`
    : 'where the engine gave no rank';
  throw invalidField('reason', `is required ${signed === null ? 'to withdraw' : occasion}`);
}

/** Signs a class for a job's row of a structural variant, or withdraws it. */
export async function reviewStructural(
  lab: Lab,
  { job, row }: { job: Job; row: StoredRow },
  request: StructuralReviewRequest,
  signature: Signature,
): Promise<void> {
  const { case_id = null, revision, section, condition } = request;
  if (case_id !== null) requireJobOfCase(await findCase(lab, job.accountId, case_id), job.id);
  const result = requireStructural(row);
  const status = statusOf(request, result.sv?.rank);
  await inTransaction(lab.database, async (connection) => {
    if (!(await new ReviewStore(connection).lockOwners(job.id, case_id)))
      throw new Problem('not_found', 'The job or the case was deleted.');
    const earlier = await new VerdictStore(connection).ofRow(job.id, row.row_id, case_id);
    const subject: StructuralSubject = {
      id: earlier?.id ?? signature.reviewId,
      classification_type: 'sv',
      ...{
        job_id: job.id,
        case_id,
        row_id: row.row_id,
        assembly: job.options.assembly,
        contig: row.contig!,
        result,
      },
    };
    const decision = {
      ...{ status, revision, section, condition, changes: [], comment: request.reason || null },
      classification_before: earlier && earlier.status !== 'withdrawn' ? earlier.classification : null,
      classification: request.class && ACMG_CLASSES[request.class - 1],
    };
    await sign(connection, subject, decision, signature);
  });
}
