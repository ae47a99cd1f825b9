import { Problem } from '../../../../common/problem.js';
import { tableRows } from '../../../formats/text/rows.js';
import { numberIn } from '../../intervals/known-variants.js';
import { JsonFile } from '../../json-file.js';
import type { BuildContext, Layer, Source, SourceReport } from '../../layer.js';
import { transcriptsLayer } from '../transcripts/index.js';
import { download } from './download.js';
import type { ConstraintReader } from './types.js';

/** pLI, LOEUF, missense Z, and the limit for that LOEUF, which the first format lacks. */
type Metrics = (number | null)[];

interface GeneRow {
  transcript: string;
  preference: number;
  metrics: Metrics;
}

const FILE = new JsonFile<Record<string, Metrics>>('genes.json');

/** Each metric's column in gnomAD v4, and in gnomAD v2 and ExAC. */
const METRIC_COLUMNS = [
  ['lof.pLI', 'pLI'],
  ['lof.oe_ci.upper', 'oe_lof_upper'],
  ['mis.z_score', 'mis_z'],
];

/** LOEUF runs higher in gnomAD 4. It advised 0.6 for 4.0 and 4.1, and has advised 0.45 since 4.1.1. */
const LOEUF_LIMITS = { v2: 0.35, earlyV4: 0.6, v4: 0.45 };

/** The gene constraint tables of gnomAD v4, gnomAD v2 and ExAC. */
export const constraintLayer: Layer<ConstraintReader> = {
  name: 'constraint',
  version: 2,
  oldestVersion: 1,
  download,
  build,
  open({ directory }) {
    const stored = FILE.lazily(directory, (genes) => genes);
    return {
      gene(symbol) {
        const genes = stored();
        if (!Object.hasOwn(genes, symbol)) return null;
        const [pli, loeuf, missenseZ, limit] = genes[symbol];
        return { pli, loeuf, missenseZ, loeufLimit: limit ?? LOEUF_LIMITS.v2 };
      },
    };
  },
};

async function build(context: BuildContext): Promise<SourceReport[]> {
  const merged = new Map<string, Metrics>();
  const reports: SourceReport[] = [];
  for (const source of context.sources) {
    const rows = await bestRowOfEachGene(source);
    for (const [symbol, { metrics }] of underCurrentSymbols(rows, context)) {
      const earlier = merged.get(symbol) ?? [];
      merged.set(
        symbol,
        metrics.map((value, index) => earlier[index] ?? value),
      );
    }
    reports.push({ release: /v\d+(?:\.\d+)+|r\d+/.exec(source.name)?.[0] ?? null, records: rows.size });
  }
  await FILE.write(context.directory, Object.fromEntries(merged));
  return reports;
}

/** The older tables name a thousand genes by symbols since replaced; their transcripts still tell which. */
function underCurrentSymbols(rows: Map<string, GeneRow>, context: BuildContext): Map<string, GeneRow> {
  const transcripts = context.layer(transcriptsLayer);
  const renamed = new Map(rows);
  for (const [symbol, row] of rows) {
    const [transcript] = transcripts?.byAccession(row.transcript) ?? [];
    const current = (transcript ?? transcripts?.byGene(symbol)[0])?.symbol;
    if (current && !rows.has(current)) renamed.set(current, row);
  }
  return renamed;
}

function loeufLimit({ name }: Source, row: Record<string, string>): number {
  if (!('lof.oe_ci.upper' in row)) return LOEUF_LIMITS.v2;
  return /v4\.[01](?!\.?\d)/.test(name) ? LOEUF_LIMITS.earlyV4 : LOEUF_LIMITS.v4;
}

async function bestRowOfEachGene(source: Source): Promise<Map<string, GeneRow>> {
  const rows = new Map<string, GeneRow>();
  for await (const row of tableRows(source, { required: ['gene'] })) {
    const cells = METRIC_COLUMNS.map(([current, older]) => row[current] ?? row[older]);
    if (cells.every((cell) => cell === undefined)) {
      throw new Problem(
        'invalid_reference_source',
        `${source.name} has no pLI, LOEUF or missense Z column. Use a constraint table of gnomAD or ExAC.`,
      );
    }
    const metrics = cells
      .map(numberIn)
      .map((value) => (Number.isFinite(value) ? Number(value.toPrecision(4)) : null));
    if (row.gene === 'NA' || metrics.every((value) => value === null)) continue;
    metrics.push(metrics[1] === null ? null : loeufLimit(source, row));
    const transcript = row.transcript ?? '';
    // A table of transcripts may speak for a gene only through its main one.
    if (row.canonical === 'false' && row.mane_select !== 'true') continue;
    const preference = (row.mane_select === 'true' ? 2 : 0) + (transcript.startsWith('ENST') ? 1 : 0);
    if (preference > (rows.get(row.gene)?.preference ?? -1))
      rows.set(row.gene, { transcript, preference, metrics });
  }
  return rows;
}
