import { defineSignal } from '@temporalio/workflow';
import type { ReviewerChange } from '../../genomics/classification/result.js';

export interface ReviewSignal {
  decision: 'approve' | 'override' | 'withdraw';
  /** The holder of one of the account's reviewer keys. */
  reviewer: string;
  changes?: ReviewerChange[];
  comment?: string;
  section?: 'primary' | 'secondary' | 'carrier';
  /** A disease's id. */
  condition?: string;
  inheritance?: string;
  revision?: number;
}

/** Sent to the workflow whose id is the `classification_id`. */
export const reviewSignal = defineSignal<[ReviewSignal]>('review');
