import { createReadStream, existsSync } from 'node:fs';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { filesUnder, writeAtOnce } from '../../../common/local-files.js';
import { readStoredJson } from '../json-file.js';
import { CHECKSUM_SUFFIX, checksumFileOf, damagedReference } from './checksum-file.js';

/** Lists the files of a layer's folder, since a reader cannot tell a lost file from one that never was. */
const LIST_FILE = 'files.json';

export type Fault = 'differs from its checksum' | 'is missing';

export interface Damage {
  /** Relative to the folder that was checked. */
  file: string;
  fault: Fault;
}

/** A folder of reference data, on this machine or in a bucket. */
export interface FileTree {
  /** Relative, `/`-separated names. */
  files: readonly string[];
  read(file: string): AsyncIterable<Buffer> | Promise<AsyncIterable<Buffer>>;
}

export async function localTree(directory: string): Promise<FileTree> {
  return { files: await filesUnder(directory), read: (file) => readFrom(join(directory, file)) };
}

/** Gives a finished layer its list of files, and each file its checksums. What has them keeps them. */
export async function sealLayer(directory: string): Promise<void> {
  const files = (await filesUnder(directory)).filter(isData);
  const list = join(directory, LIST_FILE);
  for (const file of files) await sealFile(join(directory, file));
  if (!existsSync(list)) await writeAtOnce(list, JSON.stringify(files));
  await sealFile(list);
}

export async function sealFile(path: string): Promise<void> {
  if (!existsSync(path + CHECKSUM_SUFFIX))
    await writeAtOnce(path + CHECKSUM_SUFFIX, await checksumFileOf(readFrom(path)));
}

/** Throws where a sealed layer has lost a file or its checksums. It reads none of them. */
export function requireFiles(directory: string): void {
  const list = join(directory, LIST_FILE);
  if (!existsSync(list) && !existsSync(list + CHECKSUM_SUFFIX) && existsSync(directory)) return;
  for (const file of readStoredJson<string[]>(list).flatMap(withChecksums)) {
    if (!existsSync(join(directory, file))) throw damagedReference(join(directory, file), 'is missing');
  }
}

/** Reads everything. `unchecked` are the files that have no checksums, as in a bundle of Varloom 0.1. */
export async function findDamage(tree: FileTree): Promise<{ damage: Damage[]; unchecked: string[] }> {
  const present = new Set(tree.files);
  const sealed = tree.files
    .filter((file) => !isData(file))
    .map((file) => file.slice(0, -CHECKSUM_SUFFIX.length));
  const expected = new Set(sealed);
  const damage: Damage[] = [];
  for (const file of sealed.filter((name) => present.has(name))) {
    const checksums = await checksumFileOf(await tree.read(file));
    if (!checksums.equals(await buffer(await tree.read(file + CHECKSUM_SUFFIX)))) {
      damage.push({ file, fault: 'differs from its checksum' });
    } else if (file.split('/').at(-1) === LIST_FILE) {
      const listed: string[] = JSON.parse(String(await buffer(await tree.read(file))));
      for (const name of listed.flatMap(withChecksums)) expected.add(file.slice(0, -LIST_FILE.length) + name);
    }
  }
  for (const file of expected) if (!present.has(file)) damage.push({ file, fault: 'is missing' });
  return { damage, unchecked: tree.files.filter((file) => isData(file) && !expected.has(file)) };
}

function isData(file: string): boolean {
  return !file.endsWith(CHECKSUM_SUFFIX);
}

function withChecksums(file: string): string[] {
  return [file, file + CHECKSUM_SUFFIX];
}

function readFrom(path: string): AsyncIterable<Buffer> {
  return createReadStream(path, { highWaterMark: 1 << 20 });
}
