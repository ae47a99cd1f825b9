import type { IncomingHttpHeaders } from 'node:http';
import { Problem } from '../common/problem.js';
import type { WorkOptions } from '../common/work.js';
import { announcedChecksum } from './checksums.js';
import { connectionProblem } from './failures.js';
import { PartialFile } from './partial-file.js';
import { type RemoteFile, remoteFile, type RemoteOptions } from './remote-file.js';
import type { GuardedResponse } from './request.js';
import { readTransferSettings } from './settings.js';

export interface DownloadOptions extends WorkOptions, RemoteOptions {
  /** Default: `VARLOOM_MAX_DOWNLOAD_BYTES`. */
  maxBytes?: number;
  /** Called as bytes arrive, also where the length is unknown and `onProgress` is silent. */
  onBytes?: (received: number, total: number | null) => void;
}

export interface Downloaded {
  bytes: number;
  sha256: string;
  /** What the server gave to check the file against, such as `length` and `md5`. */
  verified: string[];
}

const CHECKSUM_ATTEMPTS = 2;

/**
 * Fetches a URL into `file`, which appears only when whole. After a retryable problem, an abort or a crash, the
 * same call resumes. A connection that brought new bytes before it broke is renewed at once.
 */
export async function download(
  url: string,
  file: string,
  options: DownloadOptions = {},
): Promise<Downloaded> {
  const { settings = readTransferSettings(), maxBytes = settings.VARLOOM_MAX_DOWNLOAD_BYTES } = options;
  const remote = remoteFile(url, { ...options, settings });
  const partial = await PartialFile.open(file, url, options.signal);
  try {
    for (let attempt = 1; ; attempt++) {
      await fetchWhileProgressing(remote, partial, { ...options, maxBytes });
      const { length, checksum } = partial.facts;
      const sha256 = await partial.publish();
      if (sha256 !== null) {
        options.onProgress?.(1);
        const verified = [...(length === null ? [] : ['length']), ...(checksum ? [checksum.algorithm] : [])];
        return { bytes: partial.bytes, sha256, verified };
      }
      if (attempt === CHECKSUM_ATTEMPTS) {
        const detail = `${remote.shownUrl} does not match the ${checksum!.algorithm} checksum that its server gives, so it is damaged. Upload it there again.`;
        throw new Problem('download_failed', detail);
      }
      await partial.restart(partial.facts);
    }
  } catch (error) {
    options.signal?.throwIfAborted();
    if (error instanceof Problem && !error.retryable) await partial.discard();
    throw error;
  } finally {
    await partial.close();
  }
}

type Limited = DownloadOptions & { maxBytes: number };

async function fetchWhileProgressing(
  remote: RemoteFile,
  partial: PartialFile,
  options: Limited,
): Promise<void> {
  for (let furthest = partial.bytes; ; furthest = partial.bytes) {
    const response = await openRest(remote, partial);
    if (!response) return;
    try {
      return await receive(response, remote, partial, options);
    } catch (error) {
      const renewable = error instanceof Problem && error.retryable && partial.bytes > furthest;
      if (!renewable || options.signal?.aborted) throw error;
    } finally {
      response.body.destroy();
    }
  }
}

/** The bytes that `partial` lacks, or null if none. Empties it where the object changed or ranges are not served. */
async function openRest(remote: RemoteFile, partial: PartialFile): Promise<GuardedResponse | null> {
  const { validator, length } = partial.facts;
  if (validator !== null && partial.bytes > 0 && partial.bytes === length) return null;
  let response = await remote.open(validator === null ? 0 : partial.bytes);
  if (response.status !== 200) {
    const [, start, total] = /^bytes (\d+)-\d+\/(\d+)$/.exec(response.headers['content-range'] ?? '') ?? [];
    const sameObject =
      validatorOf(response.headers) === validator && Number(total) === (length ?? Number(total));
    if (sameObject && Number(start) === partial.bytes) {
      partial.facts.length = Number(total);
      return response;
    }
    response.body.destroy();
    response = await remote.open(0);
  }
  const { headers, body } = response;
  const facts = {
    validator: validatorOf(headers),
    length: headers['content-length'] === undefined ? null : Number(headers['content-length']),
    checksum: announcedChecksum(headers, remote.isS3),
  };
  await partial.restart(facts).catch((error: unknown) => {
    body.destroy();
    throw error;
  });
  return response;
}

function validatorOf({ etag, 'last-modified': modified }: IncomingHttpHeaders): string | null {
  return (etag?.startsWith('W/') ? modified : (etag ?? modified)) ?? null;
}

async function receive(
  { body }: GuardedResponse,
  { shownUrl }: RemoteFile,
  partial: PartialFile,
  { maxBytes, onBytes, onProgress }: Limited,
): Promise<void> {
  const { length } = partial.facts;
  const tooLarge = () =>
    new Problem(
      'too_large',
      `${shownUrl} is larger than the limit of ${maxBytes} bytes. The operator can raise VARLOOM_MAX_DOWNLOAD_BYTES.`,
    );
  if (length !== null && length > maxBytes) throw tooLarge();
  for await (const chunk of chunksOf(body, shownUrl)) {
    if (partial.bytes + chunk.length > maxBytes) throw tooLarge();
    await partial.append(chunk);
    onBytes?.(partial.bytes, length);
    if (length) onProgress?.(Math.min(1, partial.bytes / length));
  }
  if (length !== null && partial.bytes !== length) {
    throw new Problem(
      'unavailable',
      `${shownUrl} sent ${partial.bytes} bytes of the ${length} that it announced.`,
    );
  }
}

async function* chunksOf(body: GuardedResponse['body'], shownUrl: string): AsyncGenerator<Buffer> {
  try {
    yield* body;
  } catch (error) {
    // What arrived before the break is good, but a broken stream's iterator leaves it unread.
    const rest = body.read() as Buffer | null;
    if (rest) yield rest;
    throw connectionProblem(error, shownUrl);
  }
}
