import { destination, type Logger, pino } from 'pino';

export type { Logger };

/** An error's message can quote a user's file or text, so logs get only its kind and where it was thrown. */
export function describeError(error: unknown): { type: string; code?: unknown; stack?: string[] } {
  if (!(error instanceof Error)) return { type: typeof error };
  const stack = error.stack?.split('\n').filter((line) => line.startsWith('    at '));
  return {
    type: error.name,
    code: (error as NodeJS.ErrnoException).code,
    stack: stack?.map((line) => line.trim()),
  };
}

/** JSON lines, to a file or else to stderr. */
export function createLogger(level: string, file?: string): Logger {
  const output = destination({ dest: file ?? 2, mkdir: true, sync: true });
  // A full disk must not end the process that is about to report it.
  output.on('error', () => {});
  return pino(
    {
      level,
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (label) => ({ level: label }) },
      serializers: { err: describeError },
    },
    output,
  );
}
