import type { Services } from '../runtime/services.js';
import { alleleIndexActivities } from './allele-index/index.js';
import { callingActivities } from './calling/index.js';
import { classificationActivities } from './classification/index.js';
import { errandActivities } from './errands/index.js';
import { jobActivities } from './jobs/index.js';
import { literatureActivities } from './literature/index.js';
import { reanalysisActivities } from './reanalysis/index.js';
import { transferActivities } from './transfer/index.js';
import { variantFileActivities } from './variant-files/index.js';

/** Every activity, by name. The workflow that calls one chooses its queue. */
export function createActivities(services: Services): object {
  return {
    ...jobActivities(services),
    ...transferActivities(services),
    ...variantFileActivities(services),
    ...callingActivities(services),
    ...classificationActivities(services),
    ...alleleIndexActivities(services),
    ...literatureActivities(services),
    ...reanalysisActivities(services),
    ...errandActivities(services),
  };
}
