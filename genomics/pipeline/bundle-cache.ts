import { type Bundle, openBundle } from '../reference/bundle.js';

/** One for each assembly. */
const BUNDLES_KEPT = 2;

const bundles = new Map<string, Bundle>();

/** Keeps a thread's bundles open from task to task, so that neighbouring shards find their caches warm. */
export function cachedBundle(directory: string): Bundle {
  const bundle = bundles.get(directory) ?? openBundle(directory);
  bundles.delete(directory);
  bundles.set(directory, bundle);
  if (bundles.size > BUNDLES_KEPT) bundles.delete(bundles.keys().next().value!);
  return bundle;
}
