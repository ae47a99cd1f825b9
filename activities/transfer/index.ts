import type { JobRef } from '../../common/job-state.js';
import type { Services } from '../../runtime/services.js';
import { jobActivity } from '../job-activity.js';
import { deliverWebhook } from './deliver-webhook.js';
import { downloadInput } from './download-input.js';

export interface TransferActivities {
  downloadInput(ref: JobRef, position: number): Promise<void>;
  deliverWebhook(ref: JobRef): Promise<void>;
}

export function transferActivities(services: Services): TransferActivities {
  return {
    downloadInput: jobActivity(services, downloadInput),
    deliverWebhook: jobActivity(services, deliverWebhook),
  };
}
