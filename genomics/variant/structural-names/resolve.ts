import type { Assembly } from '../../../common/assembly.js';
import type { Bundle } from '../../reference/bundle.js';
import { attempt, needsReference } from '../candidates.js';
import type { HgvsName, UncertainRange } from '../hgvs/name.js';
import { MAX_NAME_LENGTH, parseHgvs, tidy } from '../hgvs/parse.js';
import type { NamedEvent } from './event.js';
import { exonNameProblem, parseExonName } from './exon-numbers.js';
import { isIscn, parseIscn } from './iscn.js';
import { resolveUncertainRange } from './uncertain-range.js';

/** ISCN, exon numbers, or HGVS for a loss or gain whose ends are uncertain. */
export function isStructuralName(written: string): boolean {
  if (written.length > MAX_NAME_LENGTH) return false;
  const text = tidy(written);
  return isIscn(text) || parseExonName(text) !== null || uncertainRangeIn(text) !== null;
}

/** For a name that `isStructuralName` accepts. Only ISCN needs no bundle. */
export function resolveStructuralName(
  bundle: Bundle | null,
  assembly: Assembly,
  written: string,
): NamedEvent {
  const text = tidy(written);
  if (isIscn(text)) {
    const event = parseIscn(text, assembly);
    return { ...event, chrom: bundle?.genome.contig(event.chrom)?.name ?? event.chrom };
  }
  if (!bundle) throw needsReference(text, assembly);
  const exons = parseExonName(text);
  if (exons) throw exonNameProblem(bundle, exons);
  return resolveUncertainRange(bundle, ...uncertainRangeIn(text)!);
}

function uncertainRangeIn(text: string): [HgvsName, UncertainRange] | null {
  const [name] = /[?(].*(del|dup)/i.test(text) ? attempt(() => parseHgvs(text)) : [];
  return name?.change.kind === 'inexact' && name.change.range ? [name, name.change.range] : null;
}
