import { continueAsNew } from '@temporalio/workflow';
import type { AlleleIndexActivities } from '../../activities/allele-index/index.js';
import { activitiesOn } from '../proxies.js';

const CHORES_PER_RUN = 200;

/** Indexes jobs that are not in the allele index, merges its segments, and removes what deleted jobs left there. */
export async function alleleIndexUpkeep(): Promise<void> {
  const { tendAlleleIndex } = activitiesOn<AlleleIndexActivities>('annotation');
  for (let done = 0; done < CHORES_PER_RUN; done++) if (!(await tendAlleleIndex())) return;
  await continueAsNew();
}
