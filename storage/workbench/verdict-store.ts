import type { Assembly } from '../../common/assembly.js';
import type { ClassificationResult } from '../../genomics/classification/result.js';
import { canonicalContigName } from '../../genomics/reference/assemblies.js';
import { type Queryable, toJson } from '../database.js';
import type { ContigAllele } from '../variant-tables/alleles.js';

/** A classification that a reviewer has signed, under the API's names. */
export interface Verdict {
  classification_id: string;
  /** The job from which it was asked for, if any. */
  job_id: string | null;
  classification_type: ClassificationResult['classification_type'];
  /** The class that stands after the review. */
  classification: string;
  status: 'approved' | 'overridden';
  reviewer: string | null;
  comment: string | null;
  reviewed_at: Date;
}

export interface SignedVerdict extends Verdict {
  result: ClassificationResult;
}

const VERDICT_COLUMNS =
  'classification_id, job_id, classification_type, classification, status, reviewer, comment, reviewed_at';

/** Reviewed classifications, arranged for the workbench. Lists give the newest first. */
export class VerdictStore {
  constructor(private readonly database: Queryable) {}

  /** Call it in the transaction of the review. A later review of the same classification replaces this one. */
  async record(accountId: string, verdict: Omit<SignedVerdict, 'classification_type'>): Promise<void> {
    const { classification_id, job_id, classification, status, reviewer, comment, reviewed_at, result } =
      verdict;
    const { assembly, normalized } = result.variant_info;
    await this.database.query(
      `INSERT INTO verdicts (account_id, assembly, contig, pos, ref, alt, result, ${VERDICT_COLUMNS})
       VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15)
       ON CONFLICT (classification_id) DO UPDATE
       SET classification = excluded.classification, status = excluded.status, reviewer = excluded.reviewer,
         comment = excluded.comment, reviewed_at = excluded.reviewed_at, result = excluded.result`,
      [
        ...[
          accountId,
          assembly,
          canonicalContigName(assembly, normalized.chrom),
          normalized.pos,
          normalized.ref,
          normalized.alt,
        ],
        ...[toJson(result), classification_id, job_id, result.classification_type, classification],
        ...[status, reviewer, comment, reviewed_at],
      ],
    );
  }

  async remove(classificationId: string): Promise<void> {
    await this.database.query('DELETE FROM verdicts WHERE classification_id = $1', [classificationId]);
  }

  async ofAllele(
    accountId: string,
    assembly: Assembly,
    { contig, pos, ref, alt }: ContigAllele,
  ): Promise<Verdict[]> {
    const { rows } = await this.database.query(
      `SELECT ${VERDICT_COLUMNS} FROM verdicts
       WHERE account_id = $1 AND assembly = $2 AND contig = $3 AND pos = $4 AND ref = $5 AND alt = $6
       ORDER BY reviewed_at DESC`,
      [accountId, assembly, contig, pos, ref, alt],
    );
    return rows;
  }

  async reviewedAlleles(accountId: string, assembly: Assembly): Promise<ContigAllele[]> {
    const text =
      'SELECT DISTINCT contig, pos, ref, alt FROM verdicts WHERE account_id = $1 AND assembly = $2';
    return (await this.database.query(text, [accountId, assembly])).rows;
  }

  /** For each allele and kind of classification, only the latest verdict. */
  async ofJob(jobId: string): Promise<(SignedVerdict & ContigAllele)[]> {
    const { rows } = await this.database.query(
      `SELECT DISTINCT ON (contig, pos, ref, alt, classification_type) ${VERDICT_COLUMNS}, contig, pos, ref, alt, result
       FROM verdicts WHERE job_id = $1 ORDER BY contig, pos, ref, alt, classification_type, reviewed_at DESC`,
      [jobId],
    );
    return rows;
  }
}
