import { createHash } from 'node:crypto';
import type { Assembly } from '../../common/assembly.js';
import type { ClassificationType } from '../../genomics/classification/codes.js';
import { type Queryable, toJson } from '../database.js';
import type { ContigAllele } from '../variant-tables/alleles.js';

/** A class that the laboratory gave a small variant, whether it was signed here or imported. */
export interface KnownVerdict extends ContigAllele {
  /** A signed one's is its `classification_id`. */
  id: string;
  imported: boolean;
  assembly: Assembly;
  name: string;
  classification_type: ClassificationType;
  classification: string;
  condition: string | null;
  /** Null for an imported one that had no date. */
  reviewed_at: Date | null;
  /** Who signed it, or who imported it. */
  reviewer: string | null;
  comment: string | null;
  case_id: string | null;
  /** Another verdict on the allele is on another side of uncertain. */
  conflicting: boolean;
}

export type NewImportedVerdict = ContigAllele &
  Pick<KnownVerdict, 'name' | 'classification_type' | 'classification' | 'condition' | 'comment'> & {
    date: string | null;
  };

const PLACE = 'assembly, contig, pos, ref, alt';
const SIDE = `CASE WHEN classification_type = 'acmg' THEN substring(classification FROM 'Pathogenic|Benign|Uncertain') END`;
const NEWEST_FIRST = 'reviewed_at DESC NULLS LAST, id';

/** `where` may name only the allele's columns. Of one case's verdicts on the same question, the last stands. */
function knownVerdicts(where: string): string {
  const question = `${PLACE}, classification_type, coalesce(case_id, job_id, id), signed.condition`;
  return `SELECT *, coalesce(min(${SIDE}) OVER allele <> max(${SIDE}) OVER allele, false) AS conflicting FROM (
      (SELECT DISTINCT ON (${question}) id, false AS imported, ${PLACE},
         concat_ws(' ', nullif(result #>> '{variant_info,gene}', ''), result #>> '{variant_info,hgvsc}') AS name,
         classification_type, classification, result #>> '{condition,name}' AS condition, reviewed_at, reviewer, comment, case_id
       FROM (SELECT * FROM verdicts WHERE account_id = $1 AND ref IS NOT NULL AND status <> 'withdrawn' AND ${where}) AS signed
       ORDER BY ${question}, reviewed_at DESC)
      UNION ALL
      SELECT id::text, true, ${PLACE}, name, classification_type, classification, condition,
        evaluated_on::timestamp AT TIME ZONE 'UTC', imported_by, comment, NULL
      FROM imported_verdicts WHERE account_id = $1 AND ${where}
    ) AS known WINDOW allele AS (PARTITION BY ${PLACE})`;
}

/** One account's verdicts as a knowledge base. */
export class KnowledgeStore {
  constructor(
    private readonly database: Queryable,
    private readonly accountId: string,
  ) {}

  /** The newest first. It may also give other alleles at the same positions. */
  async near(assembly: Assembly, alleles: readonly ContigAllele[]): Promise<KnownVerdict[]> {
    if (alleles.length === 0) return [];
    const text = `${knownVerdicts('assembly = $2 AND contig = ANY($3) AND pos = ANY($4)')} ORDER BY ${NEWEST_FIRST}`;
    const places = [[...new Set(alleles.map(({ contig }) => contig))], alleles.map(({ pos }) => pos)];
    return (await this.database.query(text, [this.accountId, assembly, ...places])).rows;
  }

  /** One allele's verdicts come together. */
  async list({
    q,
    conflicting,
    limit,
    offset,
  }: {
    q?: string;
    conflicting?: boolean;
    limit: number;
    offset: number;
  }): Promise<KnownVerdict[]> {
    const { rows } = await this.database.query(
      `SELECT * FROM (${knownVerdicts('true')}) AS listed
       WHERE ($2::boolean IS NULL OR conflicting = $2)
         AND strpos(lower(concat_ws(' ', name, condition, classification, contig || ':' || pos)), lower($3)) > 0
       ORDER BY length(contig), contig, pos, ${PLACE}, ${NEWEST_FIRST} LIMIT $4 OFFSET $5`,
      [this.accountId, conflicting, q ?? '', limit, offset],
    );
    return rows;
  }

  /** Gives how many were new. One that is there already gets the comment. */
  async import(
    assembly: Assembly,
    verdicts: readonly NewImportedVerdict[],
    importedBy: string | null,
  ): Promise<number> {
    const byIdentity = new Map(
      verdicts.map((verdict) => {
        const { contig, pos, ref, alt, classification, condition, date } = verdict;
        const identity = createHash('sha256')
          .update(JSON.stringify([assembly, contig, pos, ref, alt, classification, condition, date]))
          .digest('hex');
        return [identity, { ...verdict, identity }];
      }),
    );
    const { rows } = await this.database.query(
      `INSERT INTO imported_verdicts (account_id, assembly, imported_by, contig, pos, ref, alt, name, classification_type,
         classification, condition, evaluated_on, comment, identity)
       SELECT $1, $2, $3, * FROM jsonb_to_recordset($4) AS given (contig text, pos bigint, ref text, alt text, name text,
         classification_type text, classification text, condition text, date date, comment text, identity text)
       ON CONFLICT (account_id, identity) DO UPDATE SET comment = coalesce(excluded.comment, imported_verdicts.comment)
       RETURNING xmax = 0 AS added`,
      [this.accountId, assembly, importedBy, toJson([...byIdentity.values()])],
    );
    return rows.filter(({ added }) => added).length;
  }

  async importedAlleles(assembly: Assembly): Promise<ContigAllele[]> {
    const text =
      'SELECT DISTINCT contig, pos, ref, alt FROM imported_verdicts WHERE account_id = $1 AND assembly = $2';
    return (await this.database.query(text, [this.accountId, assembly])).rows;
  }

  /** False where the account has no imported verdict with that id. */
  async removeImported(id: string): Promise<boolean> {
    const text = 'DELETE FROM imported_verdicts WHERE account_id = $1 AND id::text = $2';
    return (await this.database.query(text, [this.accountId, id])).rowCount === 1;
  }
}
