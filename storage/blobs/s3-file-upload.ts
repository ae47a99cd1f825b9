import { type FileHandle, open } from 'node:fs/promises';
import {
  AbortMultipartUploadCommand,
  type CompletedPart,
  CompleteMultipartUploadCommand,
  CreateMultipartUploadCommand,
  PutObjectCommand,
  type S3Client,
  S3ServiceException,
  UploadPartCommand,
  UploadPartCopyCommand,
} from '@aws-sdk/client-s3';
import type { CopiedStretch } from '../../common/copied-stretch.js';
import { type Part, planParts } from './s3-parts.js';

export interface FileUpload {
  client: S3Client;
  address: { Bucket: string; Key: string };
  /** Each `source` is an object's key in the same bucket. */
  stretches: readonly CopiedStretch[];
  /** Of each source as it was when the file was made from it. */
  etags: ReadonlyMap<string, string>;
  signal?: AbortSignal;
}

const PARALLEL_PARTS = 2;

/** Gives the new object's ETag. Unlike the SDK's `Upload` it reuses its buffers, which takes a fifth of the CPU. */
export async function uploadFile(path: string, upload: FileUpload): Promise<string | undefined> {
  const file = await open(path);
  try {
    const { size } = await file.stat();
    const parts = planParts(size, upload.stretches);
    if (parts.length > 1) return await uploadParts(file, parts, upload);
    const put = new PutObjectCommand({ ...upload.address, Body: await partReader(file)(0, size) });
    return (await upload.client.send(put, { abortSignal: upload.signal })).ETag;
  } finally {
    await file.close();
  }
}

/** What it gives is valid until it is called again. */
function partReader(file: FileHandle): (offset: number, bytes: number) => Promise<Buffer> {
  let buffer = Buffer.alloc(0);
  return async (offset, bytes) => {
    if (buffer.length < bytes) buffer = Buffer.allocUnsafeSlow(bytes);
    for (let filled = 0; filled < bytes;) {
      const { bytesRead } = await file.read(buffer, filled, bytes - filled, offset + filled);
      if (bytesRead === 0) throw new Error('A file grew shorter while it was being stored.');
      filled += bytesRead;
    }
    return buffer.subarray(0, bytes);
  };
}

async function uploadParts(file: FileHandle, parts: Part[], upload: FileUpload): Promise<string | undefined> {
  const { client, address, signal: abortSignal } = upload;
  const { UploadId } = await client.send(new CreateMultipartUploadCommand(address), { abortSignal });
  const target = { ...address, UploadId };
  const Parts: CompletedPart[] = [];
  const waiting = [...parts.entries()].reverse();
  const lane = async (): Promise<void> => {
    const read = partReader(file);
    for (let next = waiting.pop(); next; next = waiting.pop()) {
      const [index, part] = next;
      const place = { ...target, PartNumber: index + 1 };
      let ETag = part.source === null ? undefined : await copyPart(part, place, upload);
      if (ETag === undefined) {
        const send = new UploadPartCommand({ ...place, Body: await read(part.offset, part.bytes) });
        ({ ETag } = await client.send(send, { abortSignal }));
      }
      Parts[index] = { PartNumber: place.PartNumber, ETag };
    }
  };
  try {
    const lanes = Array.from({ length: PARALLEL_PARTS }, () => lane().finally(() => (waiting.length = 0)));
    for (const outcome of await Promise.allSettled(lanes))
      if (outcome.status === 'rejected') throw outcome.reason;
    const complete = new CompleteMultipartUploadCommand({ ...target, MultipartUpload: { Parts } });
    return (await client.send(complete, { abortSignal })).ETag;
  } catch (error) {
    await client.send(new AbortMultipartUploadCommand(target)).catch(() => {});
    throw error;
  }
}

/** Gives nothing where the server cannot copy, or the source has changed, so that the part is sent instead. */
async function copyPart(
  { source, sourceOffset, bytes }: CopiedStretch,
  place: FileUpload['address'] & { UploadId: string | undefined; PartNumber: number },
  { client, etags, signal }: FileUpload,
): Promise<string | undefined> {
  if (!etags.get(source)) return undefined;
  const copy = new UploadPartCopyCommand({
    ...place,
    CopySource: [place.Bucket, ...source.split('/')].map(encodeURIComponent).join('/'),
    CopySourceIfMatch: etags.get(source),
    CopySourceRange: `bytes=${sourceOffset}-${sourceOffset + bytes - 1}`,
  });
  try {
    return (await client.send(copy, { abortSignal: signal })).CopyPartResult?.ETag;
  } catch (error) {
    if (error instanceof S3ServiceException) return undefined;
    throw error;
  }
}
