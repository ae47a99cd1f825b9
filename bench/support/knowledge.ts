import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Assembly } from '../../common/assembly.js';
import { PACKAGE_ROOT } from '../../common/paths.js';
import { truthData } from './measure.js';

type ListedSource = string | { path: string; covers?: string };

function inData(source: ListedSource): ListedSource {
  if (typeof source === 'string') return truthData(source);
  return { path: truthData(source.path), covers: source.covers && truthData(source.covers) };
}

/** Writes the public test manifest with the sources that stand in for the rest of a default install, and gives its path. */
export function knowledgeManifest(directory: string, assembly: Assembly = 'GRCh38'): string {
  const sources: Record<string, ListedSource[]> = {};
  for (const file of [
    truthData(`${assembly}.manifest.json`),
    join(PACKAGE_ROOT, 'test/manifests/knowledge.json'),
  ]) {
    const listed: Record<string, ListedSource | ListedSource[]> = JSON.parse(
      readFileSync(file, 'utf8'),
    ).sources;
    for (const [layer, given] of Object.entries(listed))
      (sources[layer] ??= []).push(...[given].flat().map(inData));
  }
  const path = join(directory, `${assembly}.knowledge.json`);
  writeFileSync(path, JSON.stringify({ assembly, sources }));
  return path;
}
