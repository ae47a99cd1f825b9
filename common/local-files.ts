import { randomUUID } from 'node:crypto';
import { access, readdir, rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';

export function pathExists(path: string): Promise<boolean> {
  return access(path).then(
    () => true,
    () => false,
  );
}

/** Relative, `/`-separated names of the files below a folder; none if the folder is missing. */
export async function filesUnder(directory: string): Promise<string[]> {
  const entries = await readdir(directory, { withFileTypes: true }).catch((error: NodeJS.ErrnoException) => {
    if (error.code === 'ENOENT') return [];
    throw error;
  });
  const files: string[] = [];
  for (const entry of entries) {
    if (!entry.isDirectory()) files.push(entry.name);
    else
      for (const file of await filesUnder(join(directory, entry.name))) files.push(`${entry.name}/${file}`);
  }
  return files.sort();
}

/** The file appears whole or not at all. */
export async function writeAtOnce(path: string, content: Buffer | string): Promise<void> {
  const draft = `${path}.${randomUUID()}`;
  await writeFile(draft, content);
  await rename(draft, path);
}
