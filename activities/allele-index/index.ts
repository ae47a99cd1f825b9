import { doChore } from '../../cases/allele-index/upkeep.js';
import { isOutage } from '../../runtime/outage.js';
import type { Services } from '../../runtime/services.js';
import { AlleleIndexStore } from '../../storage/allele-index/index-store.js';
import { plainActivity } from '../job-activity.js';

export interface AlleleIndexActivities {
  /** Does the next thing that the index needs. False if there was none. */
  tendAlleleIndex(): Promise<boolean>;
}

export function alleleIndexActivities(services: Services): AlleleIndexActivities {
  const store = new AlleleIndexStore(services.database);
  return {
    tendAlleleIndex: plainActivity(services, async (signal) => {
      const chore = await store.nextChore();
      if (chore === null) return false;
      await doChore(services, chore, signal).catch(async (error: unknown) => {
        if (signal.aborted || isOutage(error)) throw error;
        services.logger.error({ ...chore, err: error }, 'indexing alleles failed');
        await store.putOff(chore);
      });
      return true;
    }),
  };
}
