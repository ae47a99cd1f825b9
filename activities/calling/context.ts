import type { z } from 'zod';
import { readSettings } from '../../common/settings.js';
import type { Assay, Sample } from '../../genomics/calling/assay.js';
import { Workspace } from '../../genomics/calling/process/workspace.js';
import type { Recipe } from '../../genomics/calling/recipes/recipe.js';
import { recipeFor } from '../../genomics/calling/recipes/registry.js';
import { CallingReference } from '../../genomics/calling/reference/calling-reference.js';
import { assayOf, type CallingRequest, samplesOf } from '../../genomics/calling/request.js';
import { callingSettings } from '../../genomics/calling/settings.js';
import { bundleCacheDirectory } from '../../genomics/reference/library.js';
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
}

export async function callingContext(context: JobContext): Promise<CallingContext> {
  const { job, services, scratch, signal } = context;
  const request = job.details.calling as CallingRequest;
  const assay = assayOf(request);
  const bundle = await services.bundles.open(job.bundleId!);
  return {
    ...context,
    request,
    assay,
    samples: samplesOf(request),
    recipe: recipeFor(assay),
    reference: new CallingReference(bundle, bundleCacheDirectory(services.home, bundle.id)),
    workspace: new Workspace(scratch, signal),
    settings: readSettings(callingSettings),
  };
}

/** A name that none of the user's own files has, and that is the same on every attempt. */
export function resultName({ job }: JobContext, stem: string, extension: string): string {
  return new FileNames(job.inputs.map(({ name }) => name)).take(stem, extension);
}
