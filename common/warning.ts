/** Something that a user should know about a result that is nonetheless given. */
export interface Warning {
  code: string;
  message: string;
  /** How many records it concerns. */
  count?: number;
  /** The 1-based line of the first of them. */
  line?: number;
}

/** One warning for each message. */
export function distinctWarnings(warnings: Warning[]): Warning[] {
  return [...new Map(warnings.map((warning) => [warning.message, warning])).values()];
}
