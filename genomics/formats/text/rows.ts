import { Problem } from '../../../common/problem.js';
import { lineBatches, type TextSource } from './lines.js';

export interface RowOptions {
  /** The header is the first line that has all these columns. A leading `#` is no part of a name. */
  required: readonly string[];
  separator?: string;
  /** Called with each line above the header, where providers state the release. */
  onPreamble?: (line: string) => void;
}

const MAX_PREAMBLE_LINES = 1000;

/** The rows of a provider's table, keyed by its header. Cells are not unquoted; a missing one is `''`. */
export async function* tableRows(
  source: TextSource,
  { required, separator = '\t', onPreamble }: RowOptions,
): AsyncGenerator<Record<string, string>> {
  let columns: string[] | null = null;
  let preambleLines = 0;
  for await (const batch of lineBatches(source)) {
    for (const line of batch) {
      if (line === '') continue;
      if (columns !== null) {
        if (line.startsWith('#')) continue;
        const cells = line.split(separator);
        const row: Record<string, string> = {};
        for (let at = 0; at < columns.length; at++) row[columns[at]] = cells[at] ?? '';
        yield row;
        continue;
      }
      const names = line
        .replace(/^#+/, '')
        .split(separator)
        .map((name) => name.trim());
      if (required.every((name) => names.includes(name))) columns = names;
      else if (++preambleLines > MAX_PREAMBLE_LINES) throw missingHeader(source, required);
      else onPreamble?.(line);
    }
  }
  if (columns === null) throw missingHeader(source, required);
}

function missingHeader({ name }: TextSource, required: readonly string[]): Problem {
  return new Problem(
    'invalid_reference_source',
    `${name} has no header with the columns ${required.join(', ')}. Check that it is listed under the right layer.`,
  );
}
