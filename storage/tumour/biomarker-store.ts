import type { Biomarker } from '../../genomics/classification/amp/biomarkers.js';
import { type Queryable, toJson } from '../database.js';

export interface BiomarkerTable {
  biomarkers: Biomarker[];
  biomarkers_by: string | null;
  markers_version: string | null;
  markers_by: string | null;
  markers_at: Date | null;
}

const EMPTY: BiomarkerTable = {
  biomarkers: [],
  biomarkers_by: null,
  markers_version: null,
  markers_by: null,
  markers_at: null,
};

/** An account's own biomarkers, and its approval of the diagnostic markers. */
export class BiomarkerStore {
  constructor(private readonly database: Queryable) {}

  async read(accountId: string): Promise<BiomarkerTable> {
    const text = `SELECT ${Object.keys(EMPTY).join(', ')} FROM biomarker_tables WHERE account_id = $1`;
    const { rows } = await this.database.query<BiomarkerTable>(text, [accountId]);
    return rows[0] ?? EMPTY;
  }

  async replace(accountId: string, biomarkers: Biomarker[], reviewer: string): Promise<void> {
    await this.database.query(
      `INSERT INTO biomarker_tables (account_id, biomarkers, biomarkers_by) VALUES ($1, $2, $3)
       ON CONFLICT (account_id) DO UPDATE SET biomarkers = $2, biomarkers_by = $3`,
      [accountId, toJson(biomarkers), reviewer],
    );
  }

  /** A null version withdraws the approval. */
  async approveMarkers(accountId: string, version: string | null, reviewer: string): Promise<void> {
    await this.database.query(
      `INSERT INTO biomarker_tables (account_id, markers_version, markers_by, markers_at) VALUES ($1, $2, $3, now())
       ON CONFLICT (account_id) DO UPDATE SET markers_version = $2, markers_by = $3, markers_at = now()`,
      [accountId, version, reviewer],
    );
  }
}
