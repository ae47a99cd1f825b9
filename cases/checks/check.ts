import type { Warning } from '../../common/warning.js';
import type { CaseCheck } from '../../genomics/classification/case-facts.js';

/** One test of a case's data against what the case says. `people` are ids. */
export interface Check extends CaseCheck {
  /** Those that could have shown a conflict. */
  sites: number;
  conflicts: number | null;
  /** Given where it failed. */
  warning: Warning | null;
}
