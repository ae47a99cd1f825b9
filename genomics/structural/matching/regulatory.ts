import { REGULATORY_KINDS } from '../../reference/layers/regulatory/index.js';
import type { RegulatoryHit } from '../annotation.js';
import type { StructuralCall } from '../../formats/vcf/structural/call.js';
import type { StoredTrack } from '../../reference/intervals/storage.js';

export const MAX_REGULATORY_HITS = 10;

export interface RegulatoryResult {
  /** Promoters first, then enhancers. */
  listed: RegulatoryHit[];
  /** Null where it is unknown. */
  count: number | null;
}

export function regulatoryHits(call: StructuralCall, stored: StoredTrack<never> | null): RegulatoryResult {
  const entries = stored?.track.on(call.contig);
  const found = entries?.overlapping(call.start, call.end) ?? [];
  if (!entries || found.length === 0) {
    return { listed: [], count: stored?.coverage.includes(call.contig, call) ? 0 : null };
  }
  const listed: RegulatoryHit[] = [];
  for (let kind = 0; kind < REGULATORY_KINDS; kind++) {
    for (let at = 0; at < found.length && listed.length < MAX_REGULATORY_HITS; at++) {
      const index = found[at];
      if (entries.columns.kind[index] !== kind) continue;
      const label = entries.label(index);
      const tab = label.indexOf('\t');
      const [id, type] = [label.slice(0, tab) || null, label.slice(tab + 1)];
      listed.push({ id, type, start: entries.starts[index], end: entries.ends[index] });
    }
  }
  return { listed, count: found.length };
}
