import type { Readable } from 'node:stream';

/** Both ends included, as in HTTP. */
export interface ByteRange {
  start: number;
  end: number;
}

/**
 * Where files live: a folder or an S3 bucket. Keys are `/`-separated and made by us, never from a user's text;
 * a prefix names a whole folder of keys. A blob appears whole or not at all.
 */
export interface BlobStore {
  /** Whether the blobs are outside this home, where other machines can reach them. */
  readonly remote: boolean;
  write(key: string, content: Readable): Promise<void>;
  /** Moves a local file into the store. */
  publish(key: string, file: string, signal?: AbortSignal): Promise<void>;
  copy(fromKey: string, toKey: string): Promise<void>;
  read(key: string, range?: ByteRange): Promise<Readable>;
  /** A path from which to read the blob, fetched if need be. Blobs of one folder lie side by side. */
  localPath(key: string, signal?: AbortSignal): Promise<string>;
  /** Drops this machine's copy of a remote blob, so that `localPath` fetches it again. */
  forgetCopy(key: string): Promise<void>;
  exists(key: string): Promise<boolean>;
  list(prefix: string): Promise<string[]>;
  /** Removes every blob under the prefix, half-written ones too. */
  remove(prefix: string): Promise<void>;
  /** Fails unless the store can be reached. */
  check(): Promise<void>;
}
