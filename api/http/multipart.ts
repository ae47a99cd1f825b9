import { createHash } from 'node:crypto';
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import type { Request, Response } from 'express';
import multer from 'multer';
import { invalidField, messageOf, Problem } from '../../common/problem.js';
import { quotaExceeded, storedBytes } from '../../storage/accounts/storage-quota.js';
import { jobKeys } from '../../storage/jobs/job.js';
import { SWEEP_DELAY_SECONDS } from '../../storage/jobs/sweep-store.js';
import type { RouteContext, UploadedFile, Uploads } from './route.js';

type UploadContext = Pick<RouteContext, 'services' | 'caller' | 'newId' | 'request' | 'response' | 'signal'>;

const HEAD_BYTES = 1 << 16;
const FIELD_LIMITS = { fields: 64, fieldSize: 1 << 20, fieldNameSize: 100, fieldNestingDepth: 0 };
/** Room for the boundaries and text fields, when a request is judged by its Content-Length. */
const FORM_OVERHEAD_BYTES = 2 << 20;

/** Streams a form's files into the blob store as inputs of the job `newId`. Follow it with `discardUnusedUpload`. */
export async function receiveForm(
  context: UploadContext,
  uploads: Uploads,
): Promise<{ fields: unknown; files: UploadedFile[] }> {
  const { services, newId, request, response } = context;
  if (!request.is('multipart/form-data')) {
    throw invalidField(
      Object.keys(uploads.fields)[0],
      'must be sent in a multipart/form-data body, as "curl -F" sends it',
    );
  }
  const receiver = new FileReceiver(context, uploads, await storageRoom(context));
  receiver.checkDeclaredLength();

  await services.sweeps.schedule(newId);
  const keepAlive = setInterval(
    () => services.sweeps.postpone(newId).catch(() => {}),
    (SWEEP_DELAY_SECONDS * 1000) / 6,
  );
  try {
    await receiver.receive(request, response);
  } finally {
    clearInterval(keepAlive);
  }
  // Forms send an empty value for a field that was left alone.
  const fields = Object.fromEntries(Object.entries(request.body ?? {}).filter(([, value]) => value !== ''));
  for (const [name, value] of Object.entries(fields)) {
    if (Array.isArray(value)) throw invalidField(name, 'was sent more than once');
    if (isFileField(uploads, name))
      throw invalidField(name, `must be a file, as "curl -F ${name}=@path" sends it`);
  }
  return { fields, files: receiver.files };
}

/** Removes what an upload stored, unless a job has taken it over. */
export async function discardUnusedUpload({ services, newId }: UploadContext): Promise<void> {
  if (!(await services.sweeps.isScheduled(newId))) return;
  await services.blobs.remove(jobKeys.all(newId));
  await services.sweeps.finish(newId);
}

/** The one file of a route that sets `maxFileBytes`. */
export async function uploadedFile({
  services,
  files: [file],
}: Pick<RouteContext, 'services' | 'files'>): Promise<UploadedFile & { content: Buffer }> {
  if (!file) throw invalidField('file', 'is required');
  return { ...file, content: await buffer(await services.blobs.read(file.blobKey)) };
}

function isFileField(uploads: Uploads, name: string): boolean {
  return !name.includes('_N_') && Object.hasOwn(uploads.fields, name.replace(/_[1-9]\d{0,2}_/, '_N_'));
}

async function storageRoom({ services, caller }: UploadContext): Promise<{ quota: number; bytes: number }> {
  const quota = caller.account.storageQuotaBytes ?? services.settings.VARLOOM_STORAGE_QUOTA_BYTES ?? Infinity;
  return {
    quota,
    bytes: quota === Infinity ? quota : quota - (await storedBytes(services.database, caller.account.id)),
  };
}

class FileReceiver {
  readonly files: UploadedFile[] = [];
  private readonly writes: Promise<unknown>[] = [];
  private readonly sources = new Map<string, Readable>();
  private readonly timesSent = new Map<string, number>();
  private readonly maxFileBytes: number;
  private receivedBytes = 0;

  constructor(
    private readonly context: UploadContext,
    private readonly uploads: Uploads,
    private readonly room: { quota: number; bytes: number },
  ) {
    this.maxFileBytes = uploads.maxFileBytes ?? context.services.settings.VARLOOM_MAX_UPLOAD_BYTES;
  }

  checkDeclaredLength(): void {
    const fileBytes = Number(this.context.request.get('content-length')) - FORM_OVERHEAD_BYTES;
    if (fileBytes > this.maxFileBytes * this.uploads.maxFiles) throw this.tooLarge();
    if (fileBytes > this.room.bytes) throw quotaExceeded(this.room.quota);
  }

  /** Settles only when no write is left running, so that whatever was stored can be removed. */
  async receive(request: Request, response: Response): Promise<void> {
    let failure: unknown;
    await new Promise<void>((resolve) => {
      const end = (error?: unknown): void => {
        failure ??= error;
        resolve();
      };
      const storage: multer.StorageEngine = {
        _handleFile: (_request, file, done) =>
          this.writes.push(this.store(file).then(() => done(null, {}), end)),
        _removeFile: (_request, _file, done) => done(null),
      };
      const limits = { ...FIELD_LIMITS, files: this.uploads.maxFiles + 1 };
      const parse = multer({ storage, limits, defParamCharset: 'utf8' } as multer.Options).any();
      this.context.signal.addEventListener('abort', () => end(invalidField('body', 'was cut off')));
      void parse(request, response, (error?: unknown) =>
        end(error === undefined ? error : formProblem(error)),
      );
    });
    if (failure === undefined) return;
    request.unpipe();
    for (const source of this.sources.values()) source.destroy();
    await Promise.allSettled(this.writes);
    throw failure;
  }

  private async store({
    fieldname: name,
    originalname: fileName,
    stream,
  }: Express.Multer.File): Promise<void> {
    if (!isFileField(this.uploads, name)) {
      throw invalidField(
        name.slice(0, 100),
        `is not a file field of this request. Use ${Object.keys(this.uploads.fields).join(', ')}`,
      );
    }
    const earlier = this.timesSent.get(name) ?? 0;
    this.timesSent.set(name, earlier + 1);
    const field = (earlier > 0 && this.uploads.fieldOfRepeat?.(name, earlier)) || name;
    if (this.sources.has(field)) throw invalidField(field, 'was sent more than once');
    this.sources.set(field, stream);
    const blobKey = jobKeys.input(this.context.newId, field);
    const file: UploadedFile = { field, fileName, blobKey, bytes: 0, sha256: '', head: Buffer.alloc(0) };
    this.files.push(file);
    await this.context.services.blobs.write(
      blobKey,
      Readable.from(this.measured(stream, file), { objectMode: false }),
    );
  }

  private async *measured(stream: Readable, file: UploadedFile): AsyncGenerator<Buffer> {
    const hash = createHash('sha256');
    try {
      // Destroying the stream here would make the parser report its own error before ours.
      for await (const chunk of stream.iterator({ destroyOnReturn: false }) as AsyncIterable<Buffer>) {
        if (file.bytes < HEAD_BYTES)
          file.head = Buffer.concat([file.head, chunk.subarray(0, HEAD_BYTES - file.bytes)]);
        if ((file.bytes += chunk.length) > this.maxFileBytes) throw this.tooLarge();
        if ((this.receivedBytes += chunk.length) > this.room.bytes) throw quotaExceeded(this.room.quota);
        hash.update(chunk);
        yield chunk;
      }
    } catch (error) {
      throw error instanceof Problem ? error : formProblem(error);
    }
    file.sha256 = hash.digest('hex');
  }

  private tooLarge(): Problem {
    return new Problem('too_large', `The file is larger than the limit of ${this.maxFileBytes} bytes.`);
  }
}

function formProblem(error: unknown): Problem {
  if (!(error instanceof multer.MulterError))
    return invalidField('body', `is not a whole multipart form (${messageOf(error)})`);
  if (error.code !== 'LIMIT_FIELD_VALUE')
    return invalidField(error.field ?? 'body', error.message.toLowerCase());
  const message = `is longer than the limit of ${FIELD_LIMITS.fieldSize} bytes`;
  return new Problem('too_large', `${error.field}: ${message}`, {
    errors: [{ field: error.field ?? 'body', message }],
  });
}
