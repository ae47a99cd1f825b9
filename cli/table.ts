type Cell = string | number | boolean | Date | null;

function textOf(cell: Cell): string {
  // Control characters in a name could otherwise drive the terminal.
  return cell instanceof Date ? cell.toISOString() : String(cell ?? '-').replace(/\p{Cc}/gu, ' ');
}

/** Prints rows in aligned columns under their keys, or as JSON. */
export function printRows(rows: Record<string, Cell>[], { json = false } = {}): void {
  if (json) return console.log(JSON.stringify(rows, null, 2));
  if (rows.length === 0) return;
  const lines = [Object.keys(rows[0]), ...rows.map((row) => Object.values(row).map(textOf))];
  const widths = lines[0].map((_name, column) => Math.max(...lines.map((line) => line[column].length)));
  for (const line of lines)
    console.log(
      line
        .map((cell, column) => cell.padEnd(widths[column]))
        .join('  ')
        .trimEnd(),
    );
}
