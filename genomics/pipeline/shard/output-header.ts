import { FILE_FORMAT_LINE } from '../../formats/vcf/header-check.js';
import { VcfHeader } from '../../formats/vcf/header.js';
import type { Bundle } from '../../reference/bundle.js';

/** What becomes of input INFO keys that annotation also writes: a new name, or null to drop the entry. */
export type KeyChanges = Map<string, string | null>;

export interface OutputHeader {
  header: VcfHeader;
  keyChanges: KeyChanges;
}

const OWN_LINE = '##varloom_';

/**
 * The input's header with the lines that annotation adds. A key that another tool wrote is kept under a new
 * name, since its layout is not ours. One that Varloom wrote is replaced.
 */
export function outputHeader(input: VcfHeader, addedLines: string[], bundle: Bundle | null): OutputHeader {
  const keyChanges: KeyChanges = new Map();
  for (const [key, { description }] of new VcfHeader(addedLines).info) {
    const existing = input.info.get(key)?.description;
    const isOurs = existing !== undefined && withoutLayout(existing) === withoutLayout(description);
    keyChanges.set(key, isOurs ? null : freeName(input, key));
  }
  const kept = input.metaLines
    .filter((line) => !(bundle && line.startsWith(OWN_LINE)))
    .flatMap((line) => withKeyChanged(line, keyChanges));
  const fileFormat = kept.find((line) => FILE_FORMAT_LINE.test(line)) ?? '##fileformat=VCFv4.2';
  const metaLines = [
    fileFormat,
    ...kept.filter((line) => !line.startsWith('##fileformat=')),
    ...addedLines,
    ...(bundle ? provenanceLines(bundle) : []),
  ];
  return { header: new VcfHeader(metaLines, input.columns), keyChanges };
}

function withoutLayout(description: string): string {
  return description.split('Format:')[0];
}

function freeName(header: VcfHeader, key: string): string {
  let name = `${key}_ORIGINAL`;
  for (let number = 2; header.info.has(name); number++) name = `${key}_ORIGINAL${number}`;
  return name;
}

function withKeyChanged(line: string, keyChanges: KeyChanges): string[] {
  const key = /^##INFO=<(?:[^"]*,)?ID=([^,>]+)/.exec(line)?.[1];
  const name = key === undefined ? undefined : keyChanges.get(key);
  if (name === undefined) return [line];
  return name === null ? [] : [line.replace(`ID=${key}`, `ID=${name}`)];
}

function provenanceLines(bundle: Bundle): string[] {
  const text = (value: string): string => `"${value.replace(/["\\]/g, '\\$&').replace(/\s+/g, ' ')}"`;
  const sources = Object.keys(bundle.describe().layers).map(
    (layer) => `${OWN_LINE}source=<ID=${layer},Release=${text(bundle.release(layer) ?? '')}>`,
  );
  const { id, assembly, partial, synthetic } = bundle;
  return [
    `${OWN_LINE}bundle=<ID=${id},Assembly=${assembly},Partial=${partial},Synthetic=${synthetic}>`,
    ...sources,
  ];
}
