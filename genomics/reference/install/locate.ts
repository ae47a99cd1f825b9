import pLimit from 'p-limit';
import { LocatedSource, type SourceEnvironment } from '../sources/located-source.js';
import type { SourcePlan } from './plan.js';

const CONCURRENT_REQUESTS = 4;

/** The sources that were found, and why others were not. No sources where one that is needed is missing. */
export async function locateSources(
  planned: readonly SourcePlan[],
  environment: SourceEnvironment,
): Promise<{ sources: LocatedSource[]; errors: unknown[] }> {
  const errors: unknown[] = [];
  let hopeless = false;
  const located = await pLimit(CONCURRENT_REQUESTS).map(planned, async (plan) => {
    try {
      return hopeless ? [] : [await LocatedSource.locate(plan, environment)];
    } catch (error) {
      if (!hopeless) errors.push(error);
      hopeless ||= !plan.separable;
      return [];
    }
  });
  return { sources: hopeless ? [] : located.flat(), errors };
}
