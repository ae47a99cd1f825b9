import { readLiterature } from '../../cases/literature/read.js';
import type { Services } from '../../runtime/services.js';
import { plainActivity } from '../job-activity.js';

export interface LiteratureActivities {
  readLiterature(classificationId: string): Promise<boolean>;
}

export function literatureActivities(services: Services): LiteratureActivities {
  return {
    readLiterature: plainActivity(services, (signal, id: string) => readLiterature(services, id, signal)),
  };
}
