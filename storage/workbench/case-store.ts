import { type Pedigree, pedigreeOfRelationships } from '../../genomics/inheritance/pedigree.js';
import { type Queryable, toJson } from '../database.js';
import type { Job } from '../jobs/job.js';

/** What a laboratory knows of the patient behind a job, under the API's names. */
export interface CaseDetails {
  phenotype_terms: string[];
  indication_genes: string[];
  secondary_findings: boolean;
  /** The one that was given, or else that of the samples' relationships. */
  pedigree: Pedigree | null;
}

const BLANK: CaseDetails = {
  phenotype_terms: [],
  indication_genes: [],
  secondary_findings: false,
  pedigree: null,
};

export class CaseStore {
  constructor(private readonly database: Queryable) {}

  async read(job: Job): Promise<CaseDetails> {
    const { rows } = await this.database.query<CaseDetails>(
      'SELECT phenotype_terms, indication_genes, secondary_findings, pedigree FROM cases WHERE job_id = $1',
      [job.id],
    );
    const details = rows[0] ?? BLANK;
    return { ...details, pedigree: details.pedigree ?? pedigreeOfRelationships(job.samples) };
  }

  /** Changes only the fields that are given. */
  async update(jobId: string, changes: Partial<CaseDetails>): Promise<void> {
    const { phenotype_terms, indication_genes, secondary_findings, pedigree } = changes;
    await this.database.query('INSERT INTO cases (job_id) VALUES ($1) ON CONFLICT DO NOTHING', [jobId]);
    await this.database.query(
      `UPDATE cases SET phenotype_terms = coalesce($2, phenotype_terms), indication_genes = coalesce($3, indication_genes),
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
