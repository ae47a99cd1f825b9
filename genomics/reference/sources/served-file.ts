import { createHash, randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, rm } from 'node:fs/promises';
import type { IncomingHttpHeaders } from 'node:http';
import { basename, dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { Problem } from '../../../common/problem.js';
import { announcedChecksum, type Checksum, createDigester } from '../../../transfer/checksums.js';
import { download } from '../../../transfer/download.js';
import { connectionProblem, statusProblem } from '../../../transfer/failures.js';
import { type RemoteFile, remoteFile, type RemoteOptions } from '../../../transfer/remote-file.js';
import { type GuardedResponse, guardedRequest } from '../../../transfer/request.js';
import { pauseOrThrow, withRetries } from './retries.js';
import { type ByteCounter, counted, hashOfFile, readLocal, type StoredFile } from './stored-file.js';

export interface ServedFileOptions {
  /** Where downloads wait until they are released. */
  downloads: string;
  signal: AbortSignal;
  /** Never put it on disk. Default: only where it is large. */
  streamed?: boolean;
  /** The URL of a file that begins with its MD5. */
  md5?: string;
  /** The version that it had when this install first found it. */
  knownVersion?: string;
}

const LARGEST_DOWNLOAD_BYTES = 2 * 2 ** 30;

/** A file behind a URL that the operator gave. It is downloaded, or else converted as it arrives. */
export class ServedFile implements StoredFile {
  readonly name: string;
  readonly size: number | null;
  readonly version: string;
  readonly published: string | null;
  private readonly validator: string | null;
  private readonly checksum: Checksum | null;
  private readonly streamed: boolean;
  private readonly downloadPath: string;

  private constructor(
    private readonly url: string,
    private readonly remote: RemoteFile,
    headers: IncomingHttpHeaders,
    private readonly publishedMd5: string | null,
    private readonly options: ServedFileOptions,
  ) {
    this.name = basename(remote.shownUrl);
    this.size = headers['content-length'] === undefined ? null : Number(headers['content-length']);
    this.validator = validatorOf(headers);
    const version = `${remote.shownUrl} ${this.size} ${this.validator ?? randomUUID()}`;
    this.version = options.knownVersion ?? version;
    if (this.validator !== null && this.version !== version) throw this.changed();
    const modified = Date.parse(headers['last-modified'] ?? '');
    this.published = Number.isNaN(modified) ? null : new Date(modified).toISOString().slice(0, 10);
    this.checksum =
      publishedMd5 === null
        ? announcedChecksum(headers, remote.isS3)
        : { algorithm: 'md5', hex: publishedMd5 };
    this.streamed = options.streamed ?? (this.size ?? 0) > LARGEST_DOWNLOAD_BYTES;
    const folder = createHash('sha256').update(this.version).digest('hex').slice(0, 16);
    this.downloadPath = join(options.downloads, folder, 'file');
  }

  static async find(url: string, options: ServedFileOptions): Promise<ServedFile> {
    const { signal, md5 } = options;
    const remote = remoteFile(url, asOperator(url, signal));
    const { headers, body } = await withRetries(() => remote.open(0), signal);
    body.destroy();
    return new ServedFile(
      url,
      remote,
      headers,
      md5 === undefined ? null : await fetchMd5(md5, signal),
      options,
    );
  }

  get scratchBytes(): number {
    return this.streamed ? 0 : (this.size ?? 0);
  }

  async localPath(onBytes?: ByteCounter): Promise<string> {
    if (!existsSync(this.downloadPath)) await this.download(this.downloadPath, onBytes);
    return this.downloadPath;
  }

  async *read(onBytes?: ByteCounter, start = 0): AsyncGenerator<Buffer> {
    if (!this.streamed) return yield* readLocal(await this.localPath(onBytes), this.options.signal, start);
    const rest = this.range(start, Infinity);
    yield* counted(start === 0 ? this.verified(rest) : rest, onBytes, start);
  }

  /** Takes up again where a connection broke, as long as the file on the server stays the same. */
  async *range(start: number, end: number): AsyncGenerator<Buffer> {
    const last = Math.min(end, this.size ?? Infinity);
    for (let position = start, failures = 0; position < last;) {
      let response: GuardedResponse | undefined;
      try {
        response = await this.request(position, end === Infinity ? null : last);
        for await (const chunk of response.body as AsyncIterable<Buffer>) {
          position += chunk.length;
          failures = 0;
          yield chunk;
        }
        if (last === Infinity) return;
        if (position < last) throw new Problem('unavailable', `${this.remote.shownUrl} ended early.`);
      } catch (error) {
        await pauseOrThrow(connectionProblem(error, this.remote.shownUrl), failures++, this.options.signal);
      } finally {
        response?.body.destroy();
      }
    }
  }

  async release(): Promise<void> {
    await rm(dirname(this.downloadPath), { recursive: true, force: true });
  }

  private async request(start: number, end: number | null): Promise<GuardedResponse> {
    const { shownUrl } = this.remote;
    const headers = { range: `bytes=${start}-${(end ?? 0) - 1}`, 'accept-encoding': 'identity' };
    const response = await (end === null
      ? this.remote.open(start)
      : guardedRequest(this.url, { headers, signal: this.options.signal, trusted: true }));
    const servedFrom =
      response.status === 200
        ? 0
        : Number(/^bytes (\d+)-/.exec(response.headers['content-range'] ?? '')?.[1]);
    const whole = start === 0 && (end === null || end === this.size);
    let problem: Problem;
    if (response.status !== 200 && response.status !== 206) problem = statusProblem(response, shownUrl);
    else if (validatorOf(response.headers) !== this.validator) problem = this.changed();
    else if (servedFrom !== start || (response.status === 200 && !whole))
      problem = failed(`${shownUrl} is not served in ranges. Use a mirror that serves them.`);
    else return response;
    response.body.destroy();
    throw problem;
  }

  private async *verified(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
    if (this.checksum === null) return yield* chunks;
    const digester = createDigester(this.checksum.algorithm);
    for await (const chunk of chunks) {
      digester.update(chunk);
      yield chunk;
    }
    if (digester.digest().toString('hex') !== this.checksum.hex) throw this.damaged();
  }

  private async download(path: string, onBytes?: ByteCounter): Promise<void> {
    const { signal } = this.options;
    await mkdir(dirname(path), { recursive: true });
    await withRetries(() => download(this.url, path, { ...asOperator(this.url, signal), onBytes }), signal);
    if (this.publishedMd5 === null || (await hashOfFile(path, 'md5', signal)) === this.publishedMd5) return;
    await this.release();
    throw this.damaged();
  }

  private changed(): Problem {
    return failed(`${this.remote.shownUrl} changed while it was being read. Install again.`);
  }

  private damaged(): Problem {
    return failed(
      `${this.remote.shownUrl} does not match its ${this.checksum!.algorithm} checksum. Install again, or use another mirror.`,
    );
  }
}

/** The operator may use private hosts, and their own credentials on any bucket. */
function asOperator(url: string, signal: AbortSignal): RemoteOptions {
  const [scheme, , authority] = url.split('/');
  return { signal, trusted: true, grants: [`${scheme}//${authority.split('@')[0]}`] };
}

/** Null where the server has no such file: mirrors often leave checksums out. */
async function fetchMd5(url: string, signal: AbortSignal): Promise<string | null> {
  try {
    const { body } = await withRetries(() => remoteFile(url, asOperator(url, signal)).open(0), signal);
    return /\b[\da-f]{32}\b/.exec(await text(body))?.[0] ?? null;
  } catch (error) {
    if (error instanceof Problem && error.code === 'download_failed') return null;
    throw error;
  }
}

function validatorOf(headers: IncomingHttpHeaders): string | null {
  return headers.etag ?? headers['last-modified'] ?? null;
}

function failed(detail: string): Problem {
  return new Problem('download_failed', detail);
}
