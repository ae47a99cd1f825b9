import { setImmediate } from 'node:timers/promises';
import type { Bundle } from '../genomics/reference/bundle.js';
import { transcriptsLayer } from '../genomics/reference/layers/transcripts/index.js';

const REMEMBERED_NAMES = 50_000;
const LOOKUPS_PER_TURN = 50;

const remembered = new WeakMap<Bundle, Map<string, string[]>>();

/** The names under which rows know these genes, and the names that match no gene model of the bundle. */
export async function resolveGenes(
  bundle: Bundle | null,
  names: readonly string[],
): Promise<{ genes: string[]; unknown: string[] }> {
  const transcripts = bundle?.layer(transcriptsLayer);
  if (!bundle || !transcripts) return { genes: [...names], unknown: [] };
  let known = remembered.get(bundle);
  if (!known || known.size > REMEMBERED_NAMES) remembered.set(bundle, (known = new Map()));
  for (const name of names) {
    if (known.has(name)) continue;
    known.set(name, [
      ...new Set(transcripts.byGene(name).flatMap(({ symbol, geneId }) => symbol ?? geneId ?? [])),
    ]);
    if (known.size % LOOKUPS_PER_TURN === 0) await setImmediate();
  }
  return {
    genes: [...new Set([...names, ...names.flatMap((name) => known.get(name)!)])],
    unknown: [...new Set(names)].filter((name) => known.get(name)!.length === 0),
  };
}
