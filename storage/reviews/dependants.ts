import type { Queryable } from '../database.js';

/** For each thing that can be deleted, the verdicts that would go with it. */
const VERDICTS_OF = {
  job: 'SELECT id FROM verdicts WHERE job_id = $1',
  classification: 'SELECT id FROM verdicts WHERE classification_id = $1',
  batch: `SELECT verdicts.id FROM verdicts JOIN classifications ON classifications.id = classification_id
          WHERE batch_id = $1`,
};

export type Deletable = keyof typeof VERDICTS_OF;

export interface Dependants {
  verdictIds: string[];
  /** The numbers of the issued reports that rest on it. */
  reports: string[];
}

export async function dependantsOf(database: Queryable, kind: Deletable, id: string): Promise<Dependants> {
  const verdictIds = (await database.query(VERDICTS_OF[kind], [id])).rows.map((row) => row.id);
  const { rows } = await database.query(
    `SELECT DISTINCT number FROM report_sources JOIN reports ON reports.id = report_id
     WHERE verdict_id = ANY($1) OR job_id = $2`,
    [verdictIds, kind === 'job' ? id : null],
  );
  return { verdictIds, reports: rows.map((row) => row.number) };
}
