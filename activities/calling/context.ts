import type { z } from 'zod';
import { readSettings } from '../../common/settings.js';
import type { Assay, Sample } from '../../genomics/calling/assay.js';
import type { Budget, Needs } from '../../common/budget.js';
import { Workspace } from '../../genomics/calling/process/workspace.js';
import type { Recipe } from '../../genomics/calling/recipes/recipe.js';
import { recipeFor } from '../../genomics/calling/recipes/registry.js';
import { CallingReference } from '../../genomics/calling/reference/calling-reference.js';
import { assayOf, type CallingRequest, samplesOf } from '../../genomics/calling/request.js';
import { callingSettings } from '../../genomics/calling/settings.js';
import { SharedIndexes } from '../../storage/calling/shared-indexes.js';
import { FileNames } from '../../storage/jobs/file-names.js';
import type { JobContext } from '../job-activity.js';

/** A job's context with what every calling step needs. */
export interface CallingContext extends JobContext {
  request: CallingRequest;
  assay: Assay;
  samples: Sample[];
  recipe: Recipe;
  reference: CallingReference;
  workspace: Workspace;
  settings: z.output<typeof callingSettings>;
  /** Runs heavy work once this worker has room for it. */
  withRoom<Result>(needs: Needs, work: () => Promise<Result>): Promise<Result>;
}

/** What a step takes that runs one program at a time on a stream of reads. */
export const ONE_THREAD: Needs = { threads: 1, bytes: 2 ** 30 };

export async function callingContext(context: JobContext, budget: Budget): Promise<CallingContext> {
  const { job, services, scratch, signal } = context;
  const request = job.details.calling as CallingRequest;
  const assay = assayOf(request);
  const bundle = await services.bundles.open(job.bundleId!);
  const share = services.blobs.remote ? new SharedIndexes(services.blobs) : undefined;
  return {
    ...context,
    request,
    assay,
    samples: samplesOf(request),
    recipe: recipeFor(assay, request.recipe),
    reference: new CallingReference(bundle, services.home, share),
    workspace: new Workspace(scratch, signal),
    settings: readSettings(callingSettings),
    withRoom: (needs, work) => budget.use(needs, work, signal),
  };
}

/** A name that none of the user's own files has, and that is the same on every attempt. */
export function resultName({ job }: JobContext, stem: string, extension: string): string {
  return new FileNames(job.inputs.map(({ name }) => name)).take(stem, extension);
}
