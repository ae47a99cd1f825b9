import { createReadStream, createWriteStream } from 'node:fs';
import { mkdir, readFile, rename, rm, stat, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import {
  AbortMultipartUploadCommand,
  CreateBucketCommand,
  DeleteObjectCommand,
  GetObjectCommand,
  HeadBucketCommand,
  HeadObjectCommand,
  ListMultipartUploadsCommand,
  paginateListObjectsV2,
  S3Client,
  S3ServiceException,
} from '@aws-sdk/client-s3';
import { Upload } from '@aws-sdk/lib-storage';
import pLimit from 'p-limit';
import type { Scratch } from '../scratch.js';
import type { BlobStore, ByteRange } from './blob-store.js';

export interface S3StoreOptions {
  /** `s3://bucket` or `s3://bucket/prefix`. */
  url: string;
  endpoint?: string;
  region: string;
  credentials?: { accessKeyId: string; secretAccessKey: string };
  /** Where fetched blobs are kept. */
  cacheDirectory: string;
  /** Holds a download until it is whole, so that a killed process leaves nothing in the cache. */
  scratch: Scratch;
  largestBlobBytes: number;
}

const USUAL_PART_BYTES = 16 << 20;
/** S3's own limit. */
const MOST_PARTS = 10_000;

const isMissing = (error: unknown): boolean =>
  error instanceof S3ServiceException && error.$metadata.httpStatusCode === 404;

export class S3BlobStore implements BlobStore {
  readonly remote = true;
  private readonly client: S3Client;
  private readonly bucket: string;
  private readonly root: string;
  private readonly fetching = new Map<string, Promise<string>>();

  constructor(private readonly options: S3StoreOptions) {
    const [bucket, ...folders] = options.url.slice('s3://'.length).split('/').filter(Boolean);
    this.bucket = bucket;
    this.root = folders.map((folder) => `${folder}/`).join('');
    this.client = new S3Client({
      endpoint: options.endpoint,
      region: options.region,
      credentials: options.credentials,
      forcePathStyle: options.endpoint !== undefined,
      // Other makers' servers refuse the trailing checksums that the SDK sends by default.
      requestChecksumCalculation: 'WHEN_REQUIRED',
      responseChecksumValidation: 'WHEN_REQUIRED',
      requestHandler: {
        connectionTimeout: 10_000,
        socketTimeout: 300_000,
        httpAgent: { maxSockets: 256 },
        httpsAgent: { maxSockets: 256 },
      },
    });
  }

  async write(key: string, content: Readable): Promise<void> {
    await this.upload(key, content, this.options.largestBlobBytes);
  }

  async publish(key: string, file: string, signal?: AbortSignal): Promise<void> {
    const { size } = await stat(file);
    const etag = await this.upload(key, createReadStream(file, { signal, highWaterMark: 1 << 20 }), size);
    // The next step often runs on this machine, so keep the file as if it had been fetched.
    await this.keep(key, file, etag).catch(() => rm(file, { force: true }));
  }

  async copy(fromKey: string, toKey: string): Promise<void> {
    await this.write(toKey, await this.read(fromKey));
  }

  async read(key: string, range?: ByteRange): Promise<Readable> {
    const Range = range && `bytes=${range.start}-${range.end}`;
    return (await this.client.send(new GetObjectCommand({ ...this.address(key), Range }))).Body as Readable;
  }

  localPath(key: string): Promise<string> {
    const fetched = this.fetching.get(key) ?? this.fetch(key).finally(() => this.fetching.delete(key));
    this.fetching.set(key, fetched);
    return fetched;
  }

  forgetCopy(key: string): Promise<void> {
    return rm(`${join(this.options.cacheDirectory, key)}.etag`, { force: true });
  }

  async exists(key: string): Promise<boolean> {
    try {
      await this.client.send(new HeadObjectCommand(this.address(key)));
      return true;
    } catch (error) {
      if (isMissing(error)) return false;
      throw error;
    }
  }

  async list(prefix: string): Promise<string[]> {
    const keys: string[] = [];
    const pages = paginateListObjectsV2(
      { client: this.client },
      { Bucket: this.bucket, Prefix: `${this.root}${prefix}/` },
    );
    for await (const page of pages)
      keys.push(...(page.Contents ?? []).map(({ Key }) => Key!.slice(this.root.length)));
    return keys.filter((key) => !key.endsWith('/'));
  }

  async remove(prefix: string): Promise<void> {
    const Bucket = this.bucket;
    const { Uploads = [] } = await this.client.send(
      new ListMultipartUploadsCommand({ Bucket, Prefix: `${this.root}${prefix}/` }),
    );
    for (const { Key, UploadId } of Uploads)
      await this.client.send(new AbortMultipartUploadCommand({ Bucket, Key, UploadId }));
    await pLimit(16).map(await this.list(prefix), (key) =>
      this.client.send(new DeleteObjectCommand(this.address(key))),
    );
    await rm(join(this.options.cacheDirectory, prefix), { recursive: true, force: true, maxRetries: 3 });
  }

  /** Makes the bucket where there is none. */
  async check(): Promise<void> {
    const head = (): Promise<unknown> => this.client.send(new HeadBucketCommand({ Bucket: this.bucket }));
    try {
      await head();
    } catch (error) {
      if (!isMissing(error)) throw error;
      await this.client.send(new CreateBucketCommand({ Bucket: this.bucket })).catch(head);
    }
  }

  /** Gives the object's ETag. All parts but the last have one size, which Cloudflare R2 demands. */
  private async upload(key: string, Body: Readable, mostBytes: number): Promise<string | undefined> {
    const partSize = Math.max(USUAL_PART_BYTES, Math.ceil(mostBytes / MOST_PARTS));
    const params = { ...this.address(key), Body };
    return (await new Upload({ client: this.client, params, partSize, queueSize: 2 }).done()).ETag;
  }

  private address(key: string): { Bucket: string; Key: string } {
    return { Bucket: this.bucket, Key: this.root + key };
  }

  private keptEtag(key: string): Promise<string | null> {
    return readFile(`${join(this.options.cacheDirectory, key)}.etag`, 'utf8').catch(() => null);
  }

  private async fetch(key: string): Promise<string> {
    const path = join(this.options.cacheDirectory, key);
    const keptEtag = await this.keptEtag(key);
    if (
      keptEtag !== null &&
      keptEtag === (await this.client.send(new HeadObjectCommand(this.address(key)))).ETag
    )
      return path;

    await this.options.scratch.use(async (directory) => {
      const partial = join(directory, 'download');
      const { Body, ETag } = await this.client.send(new GetObjectCommand(this.address(key)));
      await pipeline(Body as Readable, createWriteStream(partial, { highWaterMark: 1 << 20 }));
      await this.keep(key, partial, ETag);
    });
    return path;
  }

  private async keep(key: string, file: string, etag = ''): Promise<void> {
    const path = join(this.options.cacheDirectory, key);
    await mkdir(dirname(path), { recursive: true, mode: 0o700 });
    await rename(file, path);
    await writeFile(`${path}.etag`, etag);
  }
}
