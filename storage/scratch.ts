import { randomBytes } from 'node:crypto';
import { mkdir, mkdtemp, readdir, rm, stat, utimes } from 'node:fs/promises';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { isRunning } from '../common/processes.js';

const ABANDONED_AFTER_MS = 15 * 60_000;
const OWNER = `${hostname()}+${process.pid}+${randomBytes(3).toString('hex')}+`;

const removeTree = (path: string): Promise<void> => rm(path, { recursive: true, force: true, maxRetries: 3 });

/** Temporary folders in the home, named for their process so that those of a dead one can be told and removed. */
export class Scratch {
  constructor(private readonly root: string) {}

  /** Runs `work` with a new empty folder, and removes the folder however it ends. */
  async use<Result>(work: (directory: string) => Promise<Result>): Promise<Result> {
    await mkdir(this.root, { recursive: true, mode: 0o700 });
    const directory = await mkdtemp(join(this.root, OWNER));
    try {
      return await work(directory);
    } finally {
      await removeTree(directory);
    }
  }

  /** Call often: it also marks this process's folders as alive for other hosts that share the home. */
  async sweep(): Promise<void> {
    for (const name of await readdir(this.root).catch(() => [])) {
      const path = join(this.root, name);
      if (name.startsWith(OWNER)) await utimes(path, new Date(), new Date()).catch(() => {});
      else if (await this.isAbandoned(name, path)) await removeTree(path);
    }
  }

  private async isAbandoned(name: string, path: string): Promise<boolean> {
    const [host, pid] = name.split('+');
    if (host === hostname() && !isRunning(Number(pid))) return true;
    const touched = (await stat(path).catch(() => null))?.mtimeMs ?? Date.now();
    return Date.now() - touched > ABANDONED_AFTER_MS;
  }
}
