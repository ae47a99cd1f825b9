import { InvalidArgumentError } from 'commander';

const INTERRUPTED = 130;

/** Names parted by commas or spaces. The flag may be repeated. */
export function nameList(text: string, earlier: string[] = []): string[] {
  const names = text.split(/[\s,]+/).filter((name) => name !== '');
  if (names.length === 0) throw new InvalidArgumentError('Give one or more names, parted by commas.');
  return [...earlier, ...names];
}

/** The first Ctrl-C lets the work tidy up; the second ends the process. */
export async function untilInterrupted(work: (signal: AbortSignal) => Promise<void>): Promise<void> {
  const controller = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => controller.abort());
  try {
    await work(controller.signal);
  } catch (error) {
    if (!controller.signal.aborted) throw error;
    console.error('Stopped. Run the same command to carry on.');
    process.exitCode = INTERRUPTED;
  }
}
