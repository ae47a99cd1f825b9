import { asProblem } from '../../common/problem.js';
import type { Services } from '../../runtime/services.js';
import { readErrand, writeErrand } from '../../storage/errands.js';
import { plainActivity } from '../job-activity.js';
import { ERRANDS, type Errands } from './errands.js';

export interface ErrandActivities {
  runErrand(id: string): Promise<void>;
}

type Errand = (services: Services, request: unknown, signal: AbortSignal) => Promise<unknown>;

async function runErrand(services: Services, id: string, signal: AbortSignal): Promise<void> {
  const { name, request } = await readErrand(services.blobs, id, 'request');
  const outcome = await (ERRANDS[name as keyof Errands] as Errand)(services, request, signal).then(
    (answer) => ({ answer }),
    (error: unknown) => {
      const problem = asProblem(error);
      if (problem === null) throw error;
      return { problem: problem.data };
    },
  );
  await writeErrand(services.blobs, id, 'outcome', outcome);
}

export function errandActivities(services: Services): ErrandActivities {
  return { runErrand: plainActivity(services, (signal, id: string) => runErrand(services, id, signal)) };
}
