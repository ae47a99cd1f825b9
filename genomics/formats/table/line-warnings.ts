import type { Warning } from '../../../common/warning.js';

/** Keeps the first warning of each kind, with its line, and counts the rest. */
export class LineWarnings {
  private readonly byKind = new Map<string, Warning>();

  add({ code, message }: Warning, line: number, kind = code): void {
    const first = this.byKind.get(kind);
    if (first) first.count!++;
    else this.byKind.set(kind, { code, message: `Line ${line}: ${message}`, count: 1, line });
  }

  list(): Warning[] {
    return [...this.byKind.values()];
  }
}
