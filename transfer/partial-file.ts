import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { type FileHandle, mkdir, open, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { Problem } from '../common/problem.js';
import { type Checksum, createDigester, type Digester } from './checksums.js';

const STATE_VERSION = 1;

/** What the server said of the object when its first byte was fetched. */
export interface ObjectFacts {
  /** Changes whenever the object does. Null where the server gives nothing of the kind: then no resuming. */
  validator: string | null;
  length: number | null;
  checksum: Checksum | null;
}

interface State {
  version: number;
  /** A hash of the URL, so that no signature lies on the disk. */
  source: string;
  facts: ObjectFacts;
}

/** An unfinished download: `<file>.partial`, with `<file>.partial.json` beside it to resume from. */
export class PartialFile {
  facts: ObjectFacts = { validator: null, length: null, checksum: null };
  bytes = 0;
  private sha256 = createHash('sha256');
  private announced: Digester | null = null;

  private constructor(
    private readonly file: string,
    private readonly source: string,
    private readonly handle: FileHandle,
  ) {}

  static async open(file: string, url: string, signal?: AbortSignal): Promise<PartialFile> {
    await mkdir(dirname(file), { recursive: true });
    const state = await readState(`${file}.partial.json`);
    await writeFile(`${file}.partial`, '', { flag: 'a' });
    const source = createHash('sha256').update(url).digest('hex');
    const partial = new PartialFile(file, source, await open(`${file}.partial`, 'r+'));
    try {
      if (state?.source === source) await partial.recover(state.facts, signal);
    } catch (error) {
      await partial.close();
      throw error;
    }
    return partial;
  }

  async restart(facts: ObjectFacts): Promise<void> {
    await this.handle.truncate(0);
    const state: State = { version: STATE_VERSION, source: this.source, facts };
    await writeFile(`${this.file}.partial.json`, JSON.stringify(state));
    this.reset(facts);
  }

  async append(chunk: Buffer): Promise<void> {
    // Written by position: a worker that was given up for dead, and still runs, can only repeat the same bytes.
    for (let written = 0; written < chunk.length;) {
      written += (await this.handle.write(chunk, written, undefined, this.bytes + written)).bytesWritten;
    }
    this.count(chunk);
  }

  /** Gives the file its name and returns its SHA-256, or returns null if it fails the server's checksum. */
  async publish(): Promise<string | null> {
    const sha256 = this.sha256.digest('hex');
    const { checksum } = this.facts;
    if (checksum && checksum.hex !== (this.announced?.digest().toString('hex') ?? sha256)) return null;
    await this.handle.sync();
    await rename(`${this.file}.partial`, this.file);
    await this.discard();
    return sha256;
  }

  async discard(): Promise<void> {
    await rm(`${this.file}.partial.json`, { force: true });
    await rm(`${this.file}.partial`, { force: true });
  }

  close(): Promise<void> {
    return this.handle.close();
  }

  private async recover(facts: ObjectFacts, signal?: AbortSignal): Promise<void> {
    if (facts.validator === null) return;
    this.reset(facts);
    for await (const chunk of createReadStream(`${this.file}.partial`, { signal, highWaterMark: 2 ** 20 })) {
      this.count(chunk as Buffer);
    }
  }

  private reset(facts: ObjectFacts): void {
    const algorithm = facts.checksum?.algorithm ?? 'sha256';
    this.facts = facts;
    this.bytes = 0;
    this.sha256 = createHash('sha256');
    this.announced = algorithm === 'sha256' ? null : createDigester(algorithm);
  }

  private count(chunk: Buffer): void {
    this.sha256.update(chunk);
    this.announced?.update(chunk);
    this.bytes += chunk.length;
  }
}

async function readState(path: string): Promise<State | null> {
  const state = await readFile(path, 'utf8')
    .then((text) => JSON.parse(text) as State)
    .catch(() => null);
  if (state && state.version > STATE_VERSION) {
    throw new Problem(
      'unavailable',
      'A newer Varloom began this download. Upgrade this worker to resume it.',
    );
  }
  return state;
}
