import type { GuardOptions } from './address-guard.js';
import { azureRequester } from './clouds/azure.js';
import { googleRequester } from './clouds/google.js';
import type { Requester } from './clouds/requester.js';
import { s3Requester } from './clouds/s3.js';
import { statusProblem } from './failures.js';
import { type GuardedResponse, guardedRequest } from './request.js';
import { readTransferSettings } from './settings.js';
import { isGranted, parseSourceUrl, parseWebUrl, redactUrl } from './source-url.js';

export interface RemoteOptions extends GuardOptions {
  signal?: AbortSignal;
  /** The buckets for which the operator's credentials may be used, as `parseGrant` gives them. */
  grants?: readonly string[];
  /** The operator chose this URL: it may be private, and plain http. */
  trusted?: boolean;
}

/** A file behind any of the four schemes. */
export interface RemoteFile {
  /** Its URL without secrets. */
  shownUrl: string;
  /** The server is an S3 server, whose entity tags follow S3's rules. */
  isS3: boolean;
  /** Asks for the bytes from `offset` on. The answer is 200, 206 or, past the start, 416; others are thrown. */
  open(offset: number): Promise<GuardedResponse>;
}

const REQUESTERS = { s3: s3Requester, gs: googleRequester, az: azureRequester };

export function remoteFile(url: string, options: RemoteOptions = {}): RemoteFile {
  const { signal, resolver, trusted = false, grants = [], settings = readTransferSettings() } = options;
  const source = trusted && /^http:/i.test(url) ? { url: parseWebUrl(url) } : parseSourceUrl(url);
  const shownUrl = redactUrl(url);
  let request: Requester;
  let accessAdvice: string | undefined;
  if ('url' in source) {
    request = (headers) => guardedRequest(source.url, { headers, signal, resolver, settings, trusted });
  } else {
    const granted = isGranted(source, grants);
    request = REQUESTERS[source.scheme](source, granted, { signal, resolver, settings, shownUrl });
    accessAdvice = granted
      ? "The object must exist, and the operator's credentials must be able to read it."
      : `It was asked for without the operator's credentials. If it is private, give a signed https:// URL or ask the operator to grant ${source.scheme}://${source.bucket} to this account.`;
  }

  return {
    shownUrl,
    isS3: 'scheme' in source && source.scheme === 's3',
    async open(offset) {
      const range: Record<string, string> = offset > 0 ? { range: `bytes=${offset}-` } : {};
      const response = await request({ 'accept-encoding': 'identity', ...range });
      if (response.status === 200 || (offset > 0 && [206, 416].includes(response.status))) return response;
      response.body.destroy();
      throw statusProblem(response, shownUrl, accessAdvice);
    },
  };
}
