import type { Pedigree } from '../../genomics/inheritance/pedigree.js';
import { type Queryable, toJson } from '../database.js';
import type { CaseDetails } from './case.js';

/** What was said of the patient behind a job, through the job's own routes. */
export interface JobCaseDetails extends Pick<CaseDetails, 'indication_genes' | 'secondary_findings'> {
  phenotype_terms: string[];
  pedigree: Pedigree | null;
}

export class JobCaseStore {
  constructor(private readonly database: Queryable) {}

  async find(jobId: string): Promise<JobCaseDetails | null> {
    const { rows } = await this.database.query<JobCaseDetails>(
      'SELECT phenotype_terms, indication_genes, secondary_findings, pedigree FROM job_cases WHERE job_id = $1',
      [jobId],
    );
    return rows[0] ?? null;
  }

  /** Changes only the fields that are given. A job that has no details of its own starts from `initial`. */
  async update(jobId: string, changes: Partial<JobCaseDetails>, initial: JobCaseDetails): Promise<void> {
    const { phenotype_terms, indication_genes, secondary_findings, pedigree } = changes;
    await this.database.query(
      `INSERT INTO job_cases (job_id, phenotype_terms, indication_genes, secondary_findings, pedigree)
       VALUES ($1, $2, $3, $4, $5) ON CONFLICT DO NOTHING`,
      [
        jobId,
        initial.phenotype_terms,
        initial.indication_genes,
        initial.secondary_findings,
        initial.pedigree && toJson(initial.pedigree),
      ],
    );
    await this.database.query(
      `UPDATE job_cases SET phenotype_terms = coalesce($2, phenotype_terms), indication_genes = coalesce($3, indication_genes),
         secondary_findings = coalesce($4, secondary_findings), pedigree = CASE WHEN $5 THEN $6 ELSE pedigree END
       WHERE job_id = $1`,
      [
        jobId,
        phenotype_terms,
        indication_genes,
        secondary_findings,
        pedigree !== undefined,
        pedigree && toJson(pedigree),
      ],
    );
  }
}
