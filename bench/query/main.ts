import { statSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { Scratch } from '../../storage/scratch.js';
import { readFacets } from '../../storage/variant-tables/facets.js';
import type { VariantFilter } from '../../storage/variant-tables/filter.js';
import { readPage } from '../../storage/variant-tables/page.js';
import type { Sort } from '../../storage/variant-tables/sorting.js';
import type { Statement } from '../../storage/variant-tables/statement.js';
import { variantRow } from '../../storage/variant-tables/stored-row.js';
import { readSummary } from '../../storage/variant-tables/summary.js';
import { VariantTables } from '../../storage/variant-tables/variant-tables.js';
import { benchDirectory, measure, percentile } from '../support/measure.js';
import { annotatedSample } from './table.js';

const ROUNDS = 5;
const PAGE_ROWS = 100;
const PEER_FILTER = 'INFO/CSQ ~ "missense_variant"';

type Query = (statement: Statement) => Promise<{ total: number }>;

function page(filter: VariantFilter, sort: Sort = { field: 'position', descending: false }): Query {
  return async (statement) => {
    const { rows, total } = await readPage(statement, { filter, sort, limit: PAGE_ROWS });
    return { total, body: JSON.stringify(rows.map((row) => variantRow(row, statement.table, [0]))) };
  };
}

const RARE_AND_HARMFUL: VariantFilter = { impact: ['HIGH', 'MODERATE'], max_af: 0.01 };

const QUERIES: Record<string, Query> = {
  missense: page({ consequence: ['missense_variant'] }),
  'no filter': page({}),
  'one gene': page({ genes: ['GENE500'] }),
  'one megabase': page({ region: [{ chrom: '2', start: 20_000_001, end: 21_000_000 }] }),
  'rare, high or moderate impact': page(RARE_AND_HARMFUL),
  'the same, by impact': page(RARE_AND_HARMFUL, { field: 'impact', descending: true }),
  '500 genes, rare, good calls': page({
    genes: Array.from({ length: 500 }, (_, index) => `GENE${14 * index + 1}`),
    ...{ max_af: 0.01, pass_only: true, min_depth: 20, min_gq: 30, zygosity: ['heterozygous'] },
  }),
  'rare, by quality': page({ max_af: 0.001 }, { field: 'qual', descending: true }),
  'facets of the rare and harmful': (statement) => readFacets(statement, RARE_AND_HARMFUL),
  'facets of all': (statement) => readFacets(statement, {}),
  'summary of all': (statement) => readSummary(statement, {}),
};

async function time(tables: VariantTables, path: string, query: Query): Promise<Record<string, number>> {
  const milliseconds: number[] = [];
  const before = process.cpuUsage();
  let total = 0;
  for (let round = 0; round < ROUNDS; round++) {
    const started = performance.now();
    ({ total } = await tables.read(path, query));
    milliseconds.push(performance.now() - started);
  }
  const { user, system } = process.cpuUsage(before);
  return {
    matches: total,
    'first ms': Math.round(milliseconds[0]),
    'median ms': Math.round(percentile(milliseconds, 0.5)),
    'CPU ms': Math.round((user + system) / 1000 / ROUNDS),
  };
}

/** Times what `GET /jobs/{id}/variants` does once it has found the job. Options: `--small`, `--reuse`, `--no-peer`. */
export async function run(args: string[]): Promise<void> {
  const flag = { type: 'boolean', default: false } as const;
  const { values } = parseArgs({ args, options: { small: flag, reuse: flag, 'no-peer': flag } });
  const sample = await annotatedSample(values.small ? 'small' : 'large', values.reuse);
  console.log(`table: ${Math.round(statSync(sample.table).size / 2 ** 20)} MiB\n`);

  const tables = new VariantTables(new Scratch(benchDirectory('query-scratch')));
  const results: Record<string, Record<string, number>> = {};
  for (const [name, query] of Object.entries(QUERIES))
    results[name] = await time(tables, sample.table, query);
  await tables.close();
  console.table(results);
  if (values['no-peer']) return;

  const { seconds } = await measure(['bcftools', 'view', '--threads', '2', '-i', PEER_FILTER, sample.vcf]);
  const ratio = (1000 * seconds) / results.missense['median ms'];
  console.log(
    `bcftools view -i '${PEER_FILTER}': ${seconds.toFixed(1)} s, ${Math.round(ratio)} times as long as "missense"`,
  );
}
