import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { BUNDLE_FILE, readBundleDescription } from '../bundle.js';
import type { BundleDescription } from '../description.js';
import { damagedReference } from './checksum-file.js';
import { type Damage, type FileTree, findDamage, localTree, sealFile, sealLayer } from './seal.js';

export interface BundleCheck {
  damage: Damage[];
  /** False where some file has no checksums. */
  sealed: boolean;
}

/** Compares every file of a bundle with its checksums. */
export async function checkBundle(place: string | FileTree): Promise<BundleCheck> {
  const tree = typeof place === 'string' ? await localTree(place) : place;
  const { damage, unchecked } = await findDamage(tree);
  if (!damage.some(({ file }) => file === BUNDLE_FILE)) damage.push(...(await lostLayers(tree)));
  return { damage, sealed: unchecked.length === 0 };
}

export async function requireIntact(directory: string): Promise<void> {
  const [first] = (await checkBundle(directory)).damage;
  if (first) throw damagedReference(join(directory, first.file), first.fault);
}

/** Makes the checksums that a bundle lacks, from its files as they are now. */
export async function sealBundle(directory: string): Promise<void> {
  for (const layer of Object.keys(readBundleDescription(directory).layers))
    await sealLayer(join(directory, layer));
  await sealFile(join(directory, BUNDLE_FILE));
}

async function lostLayers({ files, read }: FileTree): Promise<Damage[]> {
  if (!files.includes(BUNDLE_FILE)) return [{ file: BUNDLE_FILE, fault: 'is missing' }];
  const { layers }: BundleDescription = JSON.parse(String(await buffer(await read(BUNDLE_FILE))));
  return Object.keys(layers)
    .filter((layer) => !files.some((file) => file.startsWith(`${layer}/`)))
    .map((file) => ({ file, fault: 'is missing' }));
}
