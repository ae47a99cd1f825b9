import { createReadStream } from 'node:fs';
import { open, readdir, rename, rm } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import { buffer } from 'node:stream/consumers';
import { create, extract } from 'tar';
import type { Assembly } from '../../../common/assembly.js';
import { asProblem, messageOf, Problem } from '../../../common/problem.js';
import { openBundle, readBundleDescription } from '../bundle.js';
import { checkBundle, requireIntact, sealBundle } from '../checksums/bundle-check.js';
import type { BundleDescription } from '../description.js';
import { bundleDirectory, placeBundle, stagingDirectory } from '../library.js';
import { ServedFile } from '../sources/served-file.js';
import { localFile } from '../sources/stored-file.js';
import { downloadsDirectory } from './cache-folders.js';
import { requireDiskSpace } from './disk-space.js';
import { isUrl } from './plan.js';

// A packed bundle is a tar archive of the bundle's folder, so its format is that of `bundle.json`.

const TAR_MAGIC = { text: 'ustar', start: 257, end: 261 };
/** Spares hashing the archive: no layer is built from it. */
const NO_VERSION = '';
const ENTRY_TYPES = ['File', 'Directory', 'Link'];

export interface UnpackOptions {
  /** Where it is given, a bundle of the other assembly is refused. */
  assembly?: Assembly;
  signal: AbortSignal;
  onBytes?: (downloaded: number, total: number | null) => void;
}

export async function packBundle(home: string, id: string, path: string): Promise<void> {
  const cwd = bundleDirectory(home, id);
  readBundleDescription(cwd);
  await requireIntact(cwd);
  await sealBundle(cwd);
  const draft = `${path}.partial`;
  const output = await open(draft, 'w').catch((error) => {
    throw new Problem('invalid_request', `${path} cannot be written (${error.code}). Name another file.`);
  });
  try {
    await pipeline(create({ cwd, portable: true }, await readdir(cwd)), output.createWriteStream());
    await rename(draft, path);
  } finally {
    await rm(draft, { force: true });
  }
}

/** Whether `--from` names a packed bundle and not a manifest, which is always a local file. */
export async function isPacked(location: string): Promise<boolean> {
  if (isUrl(location)) return true;
  const { text, ...place } = TAR_MAGIC;
  return String(await buffer(createReadStream(location, place)).catch(() => '')) === text;
}

/** Adds a packed bundle to the home once it has passed its checksums. A download that broke off is resumed. */
export async function unpackBundle(
  home: string,
  location: string,
  { assembly, signal, onBytes }: UnpackOptions,
): Promise<BundleDescription> {
  const file = isUrl(location)
    ? await ServedFile.find(location, { downloads: downloadsDirectory(home), signal, streamed: false })
    : await localFile(location, signal, NO_VERSION);
  await requireDiskSpace(home, file.scratchBytes + (file.size ?? 0));
  const archive = await file.localPath((done) => onBytes?.(done, file.size));
  const staged = stagingDirectory(home);
  const refuse = (fault: string): Problem =>
    new Problem(
      'invalid_reference_source',
      `${file.name} is not a whole packed bundle (${fault}). Copy it again, or make it with "varloom data pack".`,
    );
  try {
    await extract({
      file: archive,
      cwd: staged,
      strict: true,
      preserveOwner: false,
      filter: (_, entry) => 'type' in entry && ENTRY_TYPES.includes(entry.type),
    }).catch((error) => Promise.reject(asProblem(error) ?? refuse(messageOf(error))));
    const { damage, sealed } = await checkBundle(staged);
    if (damage.length > 0) throw refuse(`${damage[0].file} ${damage[0].fault}`);
    if (!sealed) throw refuse('it has files without checksums');
    const bundle = openBundle(staged).describe();
    if (assembly !== undefined && assembly !== bundle.assembly)
      throw new Problem(
        'assembly_mismatch',
        `${file.name} is a bundle for ${bundle.assembly}, not ${assembly}.`,
      );
    await placeBundle(home, bundle.id, staged);
    return bundle;
  } finally {
    await rm(staged, { recursive: true, force: true });
    await file.release();
  }
}
