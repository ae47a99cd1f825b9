import type { Warning } from '../../../common/warning.js';

/** Gathers warnings, one for each code: the first of a kind stands for all, with their count. */
export class WarningTally {
  private readonly byCode = new Map<string, Warning>();

  add(warning: Warning): void {
    const first = this.byCode.get(warning.code);
    if (!first) this.byCode.set(warning.code, { ...warning });
    else if (first.count !== undefined) first.count += warning.count ?? 1;
  }

  addAll(warnings: Iterable<Warning>): void {
    for (const warning of warnings) this.add(warning);
  }

  list(): Warning[] {
    return [...this.byCode.values()];
  }
}

/** A user's text for a message: short, in quotes, and with control characters spelt out. */
export function quoted(text: string): string {
  return JSON.stringify(text.length > 40 ? `${text.slice(0, 40)}…` : text);
}

/** The first few of some names, for a message. */
export function quotedList(names: readonly string[]): string {
  const shown = names.slice(0, 5).map(quoted).join(', ');
  return names.length > 5 ? `${shown} and ${names.length - 5} more` : shown;
}
