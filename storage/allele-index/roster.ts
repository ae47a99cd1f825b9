import type { Assembly } from '../../common/assembly.js';
import type { CaseDetails, JobLink } from '../../storage/cases/case.js';
import type { Queryable } from '../database.js';
import type { Sample } from '../jobs/job.js';
import type { Segment } from './index-store.js';

export interface RosterJob {
  id: string;
  name: string;
  assembly: Assembly;
  /** The same for a job and all its reanalyses. */
  firstJobId: string;
  samples: Sample[];
  /** Null while the job is not in the index. */
  firstSlot: number | null;
  hasEvents: boolean | null;
  /** Indexing it has failed, and will be tried later. */
  isPutOff: boolean;
}

/** An account's completed jobs, its cases and the segments of its index, as they were at one moment. */
export interface Roster {
  version: string;
  /** The oldest first. */
  jobs: RosterJob[];
  cases: { id: string; details: CaseDetails; links: JobLink[] }[];
  segments: (Segment & { assembly: Assembly })[];
}

const JOBS = `jobs JOIN indexed_jobs ON job_id = jobs.id WHERE account_id = $1 AND status = 'completed'`;

/** `xmin` changes whenever a row does, and a case's row changes with its links. So no writer has to keep a counter. */
const VERSION = `concat_ws(' ',
  (SELECT row(count(*), sum(hashtext(indexed_jobs.xmin::text))) FROM ${JOBS}),
  (SELECT row(count(*), sum(hashtext(xmin::text))) FROM cases WHERE account_id = $1))`;

export async function rosterVersion(database: Queryable, accountId: string): Promise<string> {
  const query = { name: 'roster-version', text: `SELECT ${VERSION} AS version`, values: [accountId] };
  return (await database.query(query)).rows[0].version;
}

export async function readRoster(database: Queryable, accountId: string): Promise<Roster> {
  const listOf = (select: string): string =>
    `(SELECT coalesce(json_agg(item), '[]') FROM (${select}) AS item)`;
  const samples = listOf(
    'SELECT name, relationship, sex, role FROM samples WHERE job_id = jobs.id ORDER BY position',
  );
  const jobs = `SELECT id, options->>'sample_name' AS name, options->>'assembly' AS assembly,
      coalesce(details#>>'{reanalysis,first_job_id}', id) AS "firstJobId", ${samples} AS samples,
      CASE WHEN segment IS NOT NULL THEN first_slot END AS "firstSlot", has_events AS "hasEvents", due_at > now() AS "isPutOff"
    FROM ${JOBS} ORDER BY created_at, id`;
  const links = listOf('SELECT job_id AS "jobId", samples FROM case_jobs WHERE case_id = cases.id');
  const cases = `SELECT id, details, ${links} AS links FROM cases WHERE account_id = $1 ORDER BY created_at, id`;
  const segments = 'SELECT prefix, sha256, assembly FROM allele_segments WHERE account_id = $1';
  const { rows } = await database.query<Roster>(
    `SELECT ${VERSION} AS version, ${listOf(jobs)} AS jobs, ${listOf(cases)} AS cases, ${listOf(segments)} AS segments`,
    [accountId],
  );
  return rows[0];
}
