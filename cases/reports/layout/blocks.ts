/** How something is coloured. Its words always say the same. */
export type Tone = 'significant' | 'uncertain' | 'neutral';

/** A report's pages as plain text in a few shapes, which the PDF and the workbench both draw. */
export type Block =
  | { kind: 'paragraph'; text: string; small?: boolean }
  | { kind: 'notice'; tone: Tone; title: string; lines: string[] }
  | { kind: 'facts'; facts: [label: string, value: string][] }
  | { kind: 'list'; items: string[] }
  | { kind: 'table'; columns: { title: string; share: number }[]; rows: string[][] }
  | {
      kind: 'finding';
      finding_id: string;
      title: string;
      classification: string;
      tone: Tone;
      blocks: Block[];
    };

export interface LayoutSection {
  /** Null for one that opens the report. */
  title: string | null;
  blocks: Block[];
}

export interface Layout {
  title: string;
  /** These three stand on every page. */
  laboratory: string;
  patient: string;
  reference: string;
  letterhead: string[];
  sections: LayoutSection[];
}

/** Each of these gives no block where it has nothing to show. */
type Maybe<Value> = Value | null | undefined | false;

export function paragraph(text: Maybe<string>, small = false): Block[] {
  return text ? [{ kind: 'paragraph', text, small }] : [];
}

export function notice(tone: Tone, title: string, lines: string[]): Block[] {
  return lines.length > 0 ? [{ kind: 'notice', tone, title, lines }] : [];
}

export function facts(values: Record<string, Maybe<string>>): Block[] {
  const known = Object.entries(values).filter((entry): entry is [string, string] => Boolean(entry[1]));
  return known.length > 0 ? [{ kind: 'facts', facts: known }] : [];
}

export function list(items: string[]): Block[] {
  return items.length > 0 ? [{ kind: 'list', items }] : [];
}

/** A column is its share of the width, and how to write a row's cell. */
export function table<Row>(
  rows: readonly Row[],
  columns: Record<string, [share: number, cell: (row: Row) => Maybe<string>]>,
): Block[] {
  if (rows.length === 0) return [];
  return [
    {
      kind: 'table',
      columns: Object.entries(columns).map(([title, [share]]) => ({ title, share })),
      rows: rows.map((row) => Object.values(columns).map(([, cell]) => cell(row) || '')),
    },
  ];
}

export function section(title: string | null, ...parts: Block[][]): LayoutSection[] {
  const blocks = parts.flat();
  return blocks.length > 0 ? [{ title, blocks }] : [];
}
