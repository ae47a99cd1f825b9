import { randomUUID } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { basename } from 'node:path';

export type FormFields = Record<string, string | number | boolean | null | undefined>;

/** Local paths. A list repeats its field. */
export type FormFiles = Record<string, string | string[] | undefined>;

/** Called with the bytes sent so far and the bytes in all. */
export type UploadProgress = (sent: number, total: number) => void;

const quote = (text: string): string => `"${text.replace(/["\\\r\n]/g, encodeURIComponent)}"`;

/** A form that streams its files from disk. `FormData` reports no progress, and on Node 20 cuts files at 4 GiB. */
export async function multipartRequest(
  fields: FormFields,
  files: FormFiles,
  onProgress?: UploadProgress,
): Promise<RequestInit> {
  const boundary = randomUUID();
  const opening = (name: string): string =>
    `--${boundary}\r\nContent-Disposition: form-data; name=${quote(name)}`;
  const parts: (Buffer | { path: string; length: number })[] = [];
  for (const [name, value] of Object.entries(fields)) {
    if (value != null) parts.push(Buffer.from(`${opening(name)}\r\n\r\n${value}\r\n`));
  }
  for (const [name, paths = []] of Object.entries(files)) {
    for (const path of [paths].flat()) {
      const head = `${opening(name)}; filename=${quote(basename(path))}\r\nContent-Type: application/octet-stream\r\n\r\n`;
      parts.push(Buffer.from(head), { path, length: (await stat(path)).size }, Buffer.from('\r\n'));
    }
  }
  parts.push(Buffer.from(`--${boundary}--\r\n`));
  const total = parts.reduce((sum, part) => sum + part.length, 0);

  async function* body(): AsyncGenerator<Buffer> {
    let sent = 0;
    for (const part of parts) {
      for await (const chunk of 'path' in part
        ? createReadStream(part.path, { highWaterMark: 1 << 20 })
        : [part]) {
        yield chunk;
        onProgress?.((sent += chunk.length), total);
      }
    }
  }
  const headers = {
    'content-type': `multipart/form-data; boundary=${boundary}`,
    'content-length': String(total),
  };
  return { method: 'POST', headers, body: body(), duplex: 'half' };
}
