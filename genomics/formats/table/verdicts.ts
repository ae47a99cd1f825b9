import { setImmediate } from 'node:timers/promises';
import { isInputProblem, Problem } from '../../../common/problem.js';
import { readSettings } from '../../../common/settings.js';
import type { Warning } from '../../../common/warning.js';
import { ACMG_CLASSES, AMP_TIERS, type ClassificationType } from '../../classification/codes.js';
import type { Allele } from '../../reference/allele.js';
import type { Bundle } from '../../reference/bundle.js';
import { isSequence } from '../../rows/allele-key.js';
import { excerpt } from '../../variant/hgvs/name.js';
import { resolveVariant } from '../../variant/resolve.js';
import { isMissing, plainText } from './cells.js';
import { variantsOf } from './convert.js';
import { dateReader } from './dates.js';
import { findLayout } from './layout.js';
import { LineWarnings } from './line-warnings.js';
import type { TableRecord } from './records.js';
import type { RowVariants } from './row-variants.js';
import { tableSettings } from './settings.js';
import { openTable } from './table.js';

export const MOST_VERDICT_ROWS = 50_000;
const LONGEST_TEXT = 5000;

/** Best first, in lower case without spaces or punctuation. */
const HEADERS = {
  class:
    'classification class acmgclassification acmgclass germlineclassification clinicalsignificance finalclassification variantclassification pathogenicity significance verdict acmg tier interpretation',
  condition: 'condition conditions disease disorder phenotype diagnosis indication',
  date: 'date datelastevaluated lastevaluated dateclassified classificationdate dateofclassification reviewdate datereviewed evaluated classifiedon',
  comment: 'comment comments note notes remarks remark summary evidence rationale',
};

/** From benign to pathogenic, as `ACMG_CLASSES` has them. */
const CLASS_NAMES = [
  /^(b|benign|(class|c)?1)$/,
  /^(lb|(likely|probably)benign|(class|c)?2)$/,
  /^(vo?us(high|mid|low|hot|warm|cold)?|(variantof)?(uncertain|unknown)(clinical)?significance(vus)?|uncertain|(class|c)?3)$/,
  /^(lp|(likely|probably)pathogenic|(class|c)?4)$/,
  /^(p|pathogenic|(class|c)?5)$/,
];

export interface VerdictRow {
  line: number;
  allele: Allele;
  classification_type: ClassificationType;
  classification: string;
  condition: string | null;
  /** `2019-03-31`. */
  date: string | null;
  comment: string | null;
}

export interface VerdictTable {
  rows: VerdictRow[];
  refused: { line: number; code: string; reason: string }[];
  warnings: Warning[];
}

const squeezed = (text: string): string => text.toLowerCase().replace(/[^a-z0-9]/g, '');

function badCell(detail: string): Problem {
  return new Problem('invalid_file', detail);
}

/** A number beside a name, as in "5 - Pathogenic", must agree with it. */
function classOf(
  cell: string,
  isTierColumn: boolean,
): Pick<VerdictRow, 'classification' | 'classification_type'> {
  const tier = /^tier(iv|i{1,3}|[1-4])[a-d]?$/.exec(
    squeezed(cell).replace(/^(?!tier)/, isTierColumn ? 'tier' : ''),
  )?.[1];
  if (tier)
    return {
      classification_type: 'amp',
      classification: AMP_TIERS[(Number(tier) || ['i', 'ii', 'iii', 'iv'].indexOf(tier) + 1) - 1],
    };
  const ranks = squeezed(cell)
    .split(/((?:class|c(?=\d))?\d)/)
    .filter(Boolean)
    .map((part) => CLASS_NAMES.findIndex((name) => name.test(part)));
  if (new Set(ranks).size === 1 && ranks[0] >= 0)
    return { classification_type: 'acmg', classification: ACMG_CLASSES[ranks[0]] };
  throw badCell(
    cell === ''
      ? 'The row has no class.'
      : `"${excerpt(cell)}" is not one class. Use Benign to Pathogenic, 1 to 5, or Tier I to IV.`,
  );
}

function alleleOf(
  bundle: Bundle,
  variants: RowVariants,
  cells: string[],
  note: (warning: Warning) => void,
): Allele {
  const { chrom, pos, ref, alt, warnings } = variants.read(cells);
  if (!isSequence(alt))
    throw new Problem('unsupported_variant', 'Only a row with one small variant can be imported.');
  // The class may be another variant's, and nobody will look at the row again.
  const doubt = warnings.find(({ code }) => code === 'legacy_numbering');
  if (doubt) throw new Problem('ambiguous_variant', doubt.message);
  warnings.forEach(note);
  return resolveVariant(bundle, { chrom, pos, ref, alt }).allele;
}

/** Reads a laboratory's table of classes. A row that is not understood is refused with its reason, and never guessed. */
export async function readVerdictTable(input: AsyncIterable<Buffer>, bundle: Bundle): Promise<VerdictTable> {
  const warnings = new LineWarnings();
  const table = await openTable(input, readSettings(tableSettings), warnings);
  const names = table.headers.map(squeezed);
  const [classAt, conditionAt, dateAt, commentAt] = Object.values(HEADERS).map(
    (known) =>
      known
        .split(' ')
        .map((name) => names.indexOf(name))
        .find((at) => at >= 0) ?? -1,
  );
  if (classAt < 0) throw badCell('The table has no column of classes. Name it "class" or "classification".');
  const layout = findLayout(table.headers, table.preview, bundle.assembly, bundle.genome);
  layout.assembly ??= table.declaredAssembly;
  const variants = variantsOf(table, layout, { assembly: bundle.assembly, bundle }, ({ code, message }) => {
    throw new Problem(code, message);
  })!;
  const records: TableRecord[] = [];
  for await (const batch of table.batches) {
    for (const record of batch) records.push(record);
    if (records.length > MOST_VERDICT_ROWS)
      throw new Problem('too_large', `A table of verdicts may have ${MOST_VERDICT_ROWS} rows. Split it.`);
  }

  const textAt = (cells: string[], at: number): string | null =>
    isMissing(cells[at] ?? '') ? null : cells[at];
  const readDate = dateReader(records.flatMap(({ cells }) => textAt(cells, dateAt) ?? []));
  const read: VerdictTable = { rows: [], refused: [], warnings: [] };
  for (const { cells, line } of records) {
    try {
      const [condition, date, comment] = [conditionAt, dateAt, commentAt].map((at) => textAt(cells, at));
      if (`${condition}${comment}`.length > LONGEST_TEXT)
        throw badCell(`The condition and comment have more than ${LONGEST_TEXT} characters.`);
      const allele = alleleOf(bundle, variants, cells, (warning) => warnings.add(warning, line));
      read.rows.push({
        line,
        allele,
        ...classOf(plainText(cells[classAt]), names[classAt] === 'tier'),
        condition,
        date: date && readDate(date),
        comment,
      });
    } catch (error) {
      if (!isInputProblem(error)) throw error;
      read.refused.push({ line, code: error.code, reason: error.message });
    }
    if (line % 100 === 0) await setImmediate();
  }
  return { ...read, warnings: [...layout.warnings, ...warnings.list()] };
}
