import type { Lab } from '../../cases/lab.js';

/** What the gateway hands to a worker with `onWorker`. Each may run twice. */
export const ERRANDS = {
  copyBlob: ({ blobs }: Lab, { from, to }: { from: string; to: string }): Promise<void> =>
    blobs.copy(from, to),
} satisfies Record<string, (lab: Lab, request: never, signal: AbortSignal) => Promise<unknown>>;

export type Errands = typeof ERRANDS;
