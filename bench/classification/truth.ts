import { createHash } from 'node:crypto';
import type { Assembly } from '../../common/assembly.js';
import { textFile } from '../../genomics/formats/text/lines.js';
import { tableRows } from '../../genomics/formats/text/rows.js';
import { type Bundle, openBundle } from '../../genomics/reference/bundle.js';
import { installManifest } from '../../genomics/reference/install.js';
import { type Coordinates } from '../../genomics/variant/variant-data.js';
import { knowledgeManifest } from '../support/knowledge.js';
import { benchDirectory, truthData } from '../support/measure.js';

export type Row = Record<string, string>;

export async function readTruth(path: string): Promise<Row[]> {
  const rows: Row[] = [];
  for await (const row of tableRows(textFile(truthData('truth', path)), { required: ['key'] }))
    rows.push(row);
  return rows;
}

/** Rules and weights are tuned on half of the rows, and the figures that count are those of the other half. */
export function isHeldOut({ key }: Row): boolean {
  return createHash('sha256').update(key).digest()[0] % 2 === 1;
}

export async function testBundle(assembly: Assembly): Promise<Bundle> {
  const home = benchDirectory('classification');
  const { directory, failures } = await installManifest(home, knowledgeManifest(home, assembly));
  if (failures.length > 0)
    throw new Error(failures.map(({ layer, detail }) => `${layer}: ${detail}`).join('\n'));
  return openBundle(directory);
}

export function isInReference({ genome }: Bundle, { chrom, pos, ref }: Coordinates): boolean {
  const contig = genome.contig(chrom);
  return contig !== null && genome.hasSequence(contig, pos, pos + ref.length - 1);
}
