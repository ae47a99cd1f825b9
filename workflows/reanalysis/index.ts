import { continueAsNew, isCancellation, log, sleep, workflowInfo } from '@temporalio/workflow';
import type { ReanalysisActivities } from '../../activities/reanalysis/index.js';
import { activitiesOn } from '../proxies.js';

export interface ReanalysisRun {
  /** Null for every account. */
  accountId: string | null;
  /** Whether to fetch newer reference data first. */
  update: boolean;
  /** The last case that is done. */
  after?: string;
}

const LONGEST_PAUSE_MS = 60_000;
/** About six hours. A job that takes longer is compared by the next run. */
const MOST_LOOKS = 360;

function carryOn(error: unknown): void {
  if (isCancellation(error)) throw error;
  log.error('a step of the reanalysis failed', { error });
}

/** Goes through the cases one at a time, so that it never crowds out the day's work. */
export async function reanalysis({ accountId, update, after = '' }: ReanalysisRun): Promise<void> {
  const retry = { maximumAttempts: 5 };
  const { nextCaseToReanalyse, beginCaseReanalysis, finishCaseReanalysis } =
    activitiesOn<ReanalysisActivities>('light');
  const { updateReference, announceAlerts } = activitiesOn<ReanalysisActivities>('transfer', { retry });
  if (update) await updateReference().catch(carryOn);
  for (
    let ref = await nextCaseToReanalyse(accountId, after);
    ref;
    ref = await nextCaseToReanalyse(accountId, ref.caseId)
  ) {
    try {
      await beginCaseReanalysis(ref);
      for (let looks = 0; looks < MOST_LOOKS && !(await finishCaseReanalysis(ref)); looks++)
        await sleep(Math.min(LONGEST_PAUSE_MS, 500 * 2 ** looks));
      await announceAlerts(ref);
    } catch (error) {
      carryOn(error);
    }
    if (workflowInfo().continueAsNewSuggested)
      await continueAsNew<typeof reanalysis>({ accountId, update: false, after: ref.caseId });
  }
}
