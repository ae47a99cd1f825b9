import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Problem } from '../../common/problem.js';
import { digestOfFile } from '../../storage/blobs/transfers.js';
import { filesUnder } from '../../storage/local-files.js';

export const DUMP_FILE = 'database.dump';
export const BLOBS_FOLDER = 'blobs';
export const BUNDLES_FOLDER = 'bundles';

const LIST_FILE = 'backup.json';
const FORMAT = 1;

interface BackupList {
  format: number;
  created_at: string;
  sha256: Record<string, string>;
}

/** Written last, so a backup that has its list is whole. */
export async function sealBackup(folder: string): Promise<void> {
  const list: BackupList = { format: FORMAT, created_at: new Date().toISOString(), sha256: {} };
  for (const file of await filesUnder(folder))
    list.sha256[file] = (await digestOfFile(join(folder, file))).sha256;
  await writeFile(join(folder, LIST_FILE), JSON.stringify(list, null, 2));
}

export async function verifyBackup(folder: string): Promise<void> {
  const refuse = (fault: string): Problem =>
    new Problem('invalid_file', `Cannot restore ${folder}: ${fault}.`);
  const list: BackupList = await readFile(join(folder, LIST_FILE), 'utf8')
    .then(JSON.parse)
    .catch(() => Promise.reject(refuse(`it has no readable ${LIST_FILE}, so it is not a finished backup`)));
  if (list.format !== FORMAT) throw refuse(`it has format ${list.format}, which needs a newer Varloom`);
  for (const [file, sha256] of Object.entries(list.sha256)) {
    const digest = await digestOfFile(join(folder, file)).catch(() => null);
    if (digest?.sha256 !== sha256) throw refuse(`${file} is ${digest === null ? 'missing' : 'damaged'}`);
  }
}
