import type { ClinvarMatch } from '../annotation.js';
import type { StructuralCall } from '../../formats/vcf/structural/call.js';
import { share } from '../rounding.js';
import { type ClinvarTrack, VERDICT } from '../../reference/intervals/known-variants.js';
import { isMatchable, kindOf, matchesByOverlap, matchesOf } from './same-variant.js';

export const MAX_CLINVAR_MATCHES = 10;

export interface ClinvarResult {
  /** The closest first, then those with more stars. */
  listed: ClinvarMatch[];
  /** Null where it is unknown. */
  count: number | null;
  pathogenic: number;
  benign: number;
}

export function clinvarMatches(call: StructuralCall, stored: ClinvarTrack | null): ClinvarResult {
  const entries = stored?.track.on(call.contig);
  const matches = entries ? matchesOf(call, entries) : [];
  if (!entries || matches.length === 0) {
    const isCovered = isMatchable(call) && stored?.coverage.includes(call.contig, call, kindOf(call)!);
    return { listed: [], count: isCovered ? 0 : null, pathogenic: 0, benign: 0 };
  }
  const { stars, verdict } = entries.columns;
  let pathogenic = 0;
  let benign = 0;
  for (const { index } of matches) {
    if (verdict[index] === VERDICT.pathogenic) pathogenic++;
    if (verdict[index] === VERDICT.benign) benign++;
  }
  matches.sort((a, b) => b.closeness - a.closeness || stars[b.index] - stars[a.index]);
  const listed = matches.slice(0, MAX_CLINVAR_MATCHES).map(({ index, closeness }) => {
    const label = entries.label(index);
    const tab = label.indexOf('\t');
    return {
      id: label.slice(0, tab) || null,
      significance: label.slice(tab + 1),
      stars: stars[index] < 0 ? null : stars[index],
      start: entries.starts[index],
      end: entries.ends[index],
      overlap: matchesByOverlap(call) ? share(closeness, 1) : null,
    };
  });
  return { listed, count: matches.length, pathogenic, benign };
}
