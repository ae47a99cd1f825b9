import { type Zygosity, zygosityOfLetter } from '../../genomics/rows/zygosity.js';
import { anyOf, type Statement } from './statement.js';

/** Whole windows are sampled, so that a site keeps its neighbours and two files give the same sites. */
const WINDOW_BASES = 100_000;
const WINDOW = `(pos // ${WINDOW_BASES})`;

export interface CheckCall {
  zygosity: Zygosity;
  depth: number | null;
  quality: number | null;
  reads: [reference: number, alternate: number] | null;
}

export interface CheckSite {
  contig: string;
  pos: number;
  /** The same in every file that has this allele. */
  key: string;
  isSubstitution: boolean;
  passes: boolean;
  /** In the order of the samples asked for. */
  calls: CheckCall[];
}

export function windowOf({ pos }: CheckSite): number {
  return Math.floor(pos / WINDOW_BASES);
}

/** About `most` of the small variants, spread over the genome and in its order, and all of those in `windows`. */
export async function readCheckSites(
  statement: Statement,
  samples: readonly string[],
  { most, windows }: { most: number; windows: readonly number[] },
): Promise<CheckSite[]> {
  const [{ rows }] = await statement.all<{ rows: number }>(
    `SELECT count(*) AS rows FROM ${statement.source}`,
  );
  const cells = samples.flatMap((name, at) => {
    const sample = statement.sampleNumber(name);
    return [
      `zygosity[${sample}] AS zygosity${at}`,
      `${statement.depth(sample)} AS depth${at}`,
      ...(['gq', 'ad_ref', 'ad_alt'] as const).map(
        (column) => `${statement.call(column, sample)} AS ${column}${at}`,
      ),
    ];
  });
  const sampled = anyOf([
    `hash(${WINDOW}) % ${2 ** Math.max(0, Math.ceil(Math.log2(rows / most)))} = 0`,
    windows.length > 0 && statement.amongIntegers(WINDOW, windows),
  ]);
  const found = await statement.all<Record<string, never>>(`
    SELECT contig, pos, concat_ws(':', contig, pos, upper(ref), upper(alt)) AS key,
      strlen(ref) = 1 AND regexp_full_match(alt, '[ACGTacgt]') AS substitution,
      coalesce(filter, 'PASS') = 'PASS' AS passes, ${cells.join(', ')}
    FROM ${statement.source} WHERE ${sampled} AND contig IS NOT NULL AND sv_type IS NULL
    ORDER BY row_id LIMIT ${4 * most}`);
  return found.map((row) => ({
    contig: row.contig,
    pos: row.pos,
    key: row.key,
    isSubstitution: row.substitution,
    passes: row.passes,
    calls: samples.map((_, at): CheckCall => {
      const [reference, alternate] = [row[`ad_ref${at}`], row[`ad_alt${at}`]];
      return {
        zygosity: zygosityOfLetter(row[`zygosity${at}`]),
        depth: row[`depth${at}`],
        quality: row[`gq${at}`],
        reads: reference === null || alternate === null ? null : [reference, alternate],
      };
    }),
  }));
}
