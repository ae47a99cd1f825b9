import type { Assembly } from '../../common/assembly.js';
import { type Queryable, toJson } from '../database.js';
import {
  BREAKPOINT_TOLERANCE,
  type ContigAllele,
  isSameEvent,
  type PlacedEvent,
} from '../variant-tables/alleles.js';
import type {
  ClassifiedVerdict,
  IndicationFit,
  Interpretation,
  Review,
  StructuralVerdict,
  Verdict,
  VerdictSubject,
} from './verdict.js';

const COLUMNS = `id, classification_id, job_id, case_id, row_id, assembly, contig, classification_type, classification,
  status, revision, reviewer, comment, section, condition, reviewed_at, result, interpretation, indication_fit,
  CASE WHEN ref IS NOT NULL THEN jsonb_build_object('contig', contig, 'pos', pos, 'ref', ref, 'alt', alt) END AS allele`;

const STANDS = `status <> 'withdrawn'`;

/** The values of the columns that find a verdict: `classification_id`, `row_id`, the allele and the span's ends. */
function placeOf(subject: VerdictSubject): unknown[] {
  if (subject.classification_type !== 'sv') {
    const { contig, pos, ref, alt } = subject.allele ?? {};
    return [subject.classification_id, null, contig, pos, ref, alt, null, null];
  }
  const { sv } = subject.result;
  return [null, subject.row_id, subject.contig, null, null, null, sv && Math.min(sv.start, sv.end), sv?.end];
}

/** What reviewers have signed, on small and structural variants alike. Lists give the newest first. */
export class VerdictStore {
  constructor(private readonly database: Queryable) {}

  /** Call it in the transaction of the review. */
  async record(accountId: string, subject: VerdictSubject, review: Review): Promise<void> {
    const { id, job_id, case_id, assembly, classification_type, result } = subject;
    const { status, revision, reviewer, comment, section, condition, reviewed_at } = review;
    await this.database.query(
      `INSERT INTO verdicts (id, account_id, job_id, case_id, assembly, classification_type, result, classification,
         status, revision, reviewer, comment, section, condition, reviewed_at,
         classification_id, row_id, contig, pos, ref, alt, span)
       VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17, $18, $19, $20, $21,
         CASE WHEN $22::bigint IS NOT NULL THEN int8range($22, $23, '[]') END)
       ON CONFLICT (id) DO UPDATE
       SET (result, classification, status, revision, reviewer, comment, section, condition, reviewed_at)
         = ($7, $8, $9, $10, $11, $12, $13, $14, $15)`,
      [
        ...[id, accountId, job_id, case_id, assembly, classification_type, toJson(result)],
        review.classification ?? review.classification_before,
        ...[status, revision, reviewer, comment, section, condition, reviewed_at],
        ...placeOf(subject),
      ],
    );
  }

  async setInterpretation(id: string, interpretation: Interpretation | null): Promise<void> {
    const value = interpretation && toJson(interpretation);
    await this.database.query('UPDATE verdicts SET interpretation = $2 WHERE id = $1', [id, value]);
  }

  async setIndicationFit(id: string, fit: IndicationFit): Promise<void> {
    await this.database.query('UPDATE verdicts SET indication_fit = $2 WHERE id = $1', [id, toJson(fit)]);
  }

  /** Withdrawn or not. */
  async ofRow(jobId: string, rowId: number, caseId: string | null): Promise<StructuralVerdict | null> {
    const condition = 'job_id = $1 AND row_id = $2 AND case_id IS NOT DISTINCT FROM $3';
    return (await this.select<StructuralVerdict>(condition, [jobId, rowId, caseId]))[0] ?? null;
  }

  /** Those signed in these jobs, for whichever case. Withdrawn ones too. */
  ofJobs(jobIds: readonly string[]): Promise<Verdict[]> {
    return this.select('job_id = ANY($1)', [jobIds]);
  }

  /** Those signed for the case, or in one of its jobs and for no other case. Withdrawn ones too. */
  ofCase(caseId: string, jobIds: readonly string[]): Promise<Verdict[]> {
    return this.select('case_id = $1 OR (case_id IS NULL AND job_id = ANY($2))', [caseId, jobIds]);
  }

  /** The account's standing verdicts on an allele. */
  ofAllele(accountId: string, assembly: Assembly, allele: ContigAllele): Promise<ClassifiedVerdict[]> {
    return this.select(
      `account_id = $1 AND assembly = $2 AND contig = $3 AND pos = $4 AND ref = $5 AND alt = $6 AND ${STANDS}`,
      [accountId, assembly, allele.contig, allele.pos, allele.ref, allele.alt],
    );
  }

  /** The account's standing verdicts on an event, as any caller may have placed it. */
  async ofEvent(accountId: string, assembly: Assembly, event: PlacedEvent): Promise<StructuralVerdict[]> {
    const near = await this.nearEvents(accountId, assembly, [event]);
    return near.filter(({ contig, result }) => isSameEvent(assembly, event, { contig, sv: result.sv! }));
  }

  /** The account's standing verdicts that touch any of the events. */
  async nearEvents(
    accountId: string,
    assembly: Assembly,
    events: PlacedEvent[],
  ): Promise<StructuralVerdict[]> {
    if (events.length === 0) return [];
    const spans = events.map(({ contig, sv }) => ({
      contig,
      low: Math.min(sv.start, sv.end) - BREAKPOINT_TOLERANCE,
      high: sv.end + BREAKPOINT_TOLERANCE,
    }));
    return this.select(
      `account_id = $1 AND assembly = $2 AND span IS NOT NULL AND ${STANDS} AND EXISTS (
         SELECT FROM jsonb_to_recordset($3) AS event (contig text, low bigint, high bigint)
         WHERE event.contig = verdicts.contig AND span && int8range(low, high, '[]'))`,
      [accountId, assembly, toJson(spans)],
    );
  }

  /** The account's standing verdicts that are about inherited variants of a real genome. */
  germline(accountId: string, since?: string): Promise<Verdict[]> {
    return this.select(
      `account_id = $1 AND ${STANDS} AND classification_type <> 'amp' AND ($2::date IS NULL OR reviewed_at >= $2)
         AND (result #>> '{reference,synthetic}') IS DISTINCT FROM 'true'
         AND NOT (classification_type = 'sv' AND (
           EXISTS (SELECT FROM case_jobs JOIN cases ON cases.id = case_jobs.case_id
             WHERE case_jobs.job_id = verdicts.job_id AND details ->> 'type' = 'somatic')
           OR EXISTS (SELECT FROM jobs WHERE jobs.id = verdicts.job_id
             AND (options ->> 'sample_type' = 'tumor'
               OR EXISTS (SELECT FROM samples WHERE samples.job_id = jobs.id AND role = 'tumor')))))`,
      [accountId, since],
    );
  }

  async reviewedAlleles(accountId: string, assembly: Assembly): Promise<ContigAllele[]> {
    const { rows } = await this.database.query(
      `SELECT DISTINCT contig, pos, ref, alt FROM verdicts
       WHERE account_id = $1 AND assembly = $2 AND ref IS NOT NULL AND ${STANDS}`,
      [accountId, assembly],
    );
    return rows;
  }

  private async select<Row extends Verdict>(condition: string, values: unknown[]): Promise<Row[]> {
    const text = `SELECT ${COLUMNS} FROM verdicts WHERE ${condition} ORDER BY reviewed_at DESC, id`;
    return (await this.database.query<Row>(text, values)).rows;
  }
}
