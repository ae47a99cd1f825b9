import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { filesUnder } from '../../common/local-files.js';
import { Problem } from '../../common/problem.js';
import type { BlobStore } from '../../storage/blobs/blob-store.js';
import { FolderBlobStore } from '../../storage/blobs/folder-store.js';
import { digestOfFile } from '../../storage/blobs/transfers.js';

export const DUMP_FILE = 'database.dump';

const LIST_FILE = 'backup.json';
const FORMAT = 1;

export interface BackupList {
  format: number;
  created_at: string;
  /** Jobs that were deleted after the database was dumped. Backups of Varloom 0.1 do not say. */
  deleted_jobs?: string[];
  sha256: Record<string, string>;
}

/** A backup is laid out like a home. */
export function blobsOfBackup(folder: string): BlobStore {
  return new FolderBlobStore(join(folder, 'blobs'));
}

/** Written last, so a backup that has its list is whole. */
export async function sealBackup(folder: string, deletedJobs: string[]): Promise<void> {
  const list: BackupList = {
    format: FORMAT,
    created_at: new Date().toISOString(),
    deleted_jobs: deletedJobs,
    sha256: {},
  };
  for (const file of await filesUnder(folder))
    list.sha256[file] = (await digestOfFile(join(folder, file))).sha256;
  await writeFile(join(folder, LIST_FILE), JSON.stringify(list, null, 2));
}

export async function readBackupList(folder: string): Promise<BackupList> {
  const list: BackupList = await readFile(join(folder, LIST_FILE), 'utf8')
    .then(JSON.parse)
    .catch(() => null);
  if (!list?.sha256) throw refusal(folder, `it has no readable ${LIST_FILE}, so it is not a finished backup`);
  if (list.format !== FORMAT)
    throw refusal(folder, `it has format ${list.format}, which needs a newer Varloom`);
  return list;
}

/** Refuses a backup whose files have changed since it was made. Nothing can be restored without the dump. */
export async function verifyBackup(
  folder: string,
  { allowDamage }: { allowDamage: boolean },
): Promise<BackupList> {
  const list = await readBackupList(folder);
  for (const [file, sha256] of Object.entries(list.sha256)) {
    if (allowDamage && file !== DUMP_FILE) continue;
    const digest = await digestOfFile(join(folder, file)).catch(() => null);
    if (digest?.sha256 === sha256) continue;
    const cure = file === DUMP_FILE ? '' : '. Add --allow-damage to restore everything else';
    throw refusal(folder, `${file} is ${digest === null ? 'missing' : 'damaged'}${cure}`);
  }
  return list;
}

function refusal(folder: string, fault: string): Problem {
  return new Problem('invalid_file', `Cannot use the backup ${folder}: ${fault}.`);
}
