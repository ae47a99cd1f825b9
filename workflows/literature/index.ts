import { continueAsNew, workflowInfo } from '@temporalio/workflow';
import type { LiteratureActivities } from '../../activities/literature/index.js';
import { activitiesOn } from '../proxies.js';

/** Reads a classification's papers, a step at a time. Their text and the progress stay in PostgreSQL. */
export async function literature(classificationId: string): Promise<void> {
  const { readLiterature } = activitiesOn<LiteratureActivities>('model');
  while (await readLiterature(classificationId))
    if (workflowInfo().continueAsNewSuggested) await continueAsNew(classificationId);
}
