import http, { type IncomingHttpHeaders, type IncomingMessage } from 'node:http';
import https from 'node:https';
import type { LookupFunction } from 'node:net';
import { Problem } from '../common/problem.js';
import { type GuardOptions, isAllowedHost, permittedAddresses } from './address-guard.js';
import { connectionProblem, stalled } from './failures.js';
import { openTunnel, tunnelFor } from './proxy.js';
import { readTransferSettings, type TransferSettings } from './settings.js';
import { parseWebUrl, redactUrl } from './source-url.js';

export interface RequestOptions extends GuardOptions {
  method?: 'GET' | 'HEAD' | 'POST';
  headers?: Record<string, string>;
  body?: string | Buffer;
  signal?: AbortSignal;
  /** The operator chose this URL, so its host may be private. Other hosts that it redirects to may not. */
  trusted?: boolean;
  /** Default: five for GET and HEAD, none for POST. With none, a redirect is the answer. */
  maxRedirects?: number;
  /** What messages call the address. Default: the address without its secrets. */
  shownUrl?: string;
}

export interface GuardedResponse {
  status: number;
  headers: IncomingHttpHeaders;
  /** The bytes as sent, never inflated. Read it to its end or destroy it. It fails if it is cut or stalls. */
  body: IncomingMessage;
}

const REDIRECTS = new Set([301, 302, 303, 307, 308]);
/** All that follows a redirect, so that no credential can. */
const PORTABLE_HEADERS = /^(accept|accept-encoding|range|if-range)$/i;

/**
 * An HTTP request that reaches only public or allowed hosts. Any status is an answer; a refused address is
 * `url_not_allowed` and a network fault is `unavailable`.
 */
export async function guardedRequest(
  address: string | URL,
  options: RequestOptions = {},
): Promise<GuardedResponse> {
  const { method = 'GET', maxRedirects = method === 'POST' ? 0 : 5, signal } = options;
  const { shownUrl = redactUrl(address) } = options;
  let url = parseWebUrl(address);
  let { headers = {} } = options;
  const given = options.settings ?? readTransferSettings();
  const allowedHosts = [...given.VARLOOM_ALLOWED_HOSTS, ...(options.trusted ? [url.host] : [])];
  const settings = { ...given, VARLOOM_ALLOWED_HOSTS: allowedHosts };

  for (let redirects = 0; ; redirects++) {
    let response: GuardedResponse;
    try {
      response = await send(url, await connectionTo(url, { ...options, settings }), { ...options, headers });
    } catch (error) {
      signal?.throwIfAborted();
      throw connectionProblem(error, shownUrl);
    }
    const { location } = response.headers;
    if (!REDIRECTS.has(response.status) || !location || maxRedirects === 0) return response;
    response.body.destroy();
    if (redirects === maxRedirects) {
      const detail = `${shownUrl} redirects more than ${maxRedirects} times. Give the file's own URL.`;
      throw new Problem('download_failed', detail);
    }
    url = redirectTarget(url, location, allowedHosts);
    headers = Object.fromEntries(Object.entries(headers).filter(([name]) => PORTABLE_HEADERS.test(name)));
  }
}

/** A whole body, or null if it is larger than the limit. */
export async function boundedBody(
  body: IncomingMessage,
  mostBytes: number,
): Promise<Buffer<ArrayBuffer> | null> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of body as AsyncIterable<Buffer>) {
    if ((bytes += chunk.length) > mostBytes) return null;
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

function redirectTarget(from: URL, location: string, allowedHosts: string[]): URL {
  const target = URL.parse(location, from.href);
  if (
    target?.protocol === 'https:' ||
    (target?.protocol === 'http:' && isAllowedHost(target, allowedHosts))
  ) {
    // A relative redirect inherits the password of the URL that it came from.
    return Object.assign(target, { username: '', password: '' });
  }
  const detail = `${redactUrl(from)} redirects to an address that is not https://. Give an https:// URL of the file.`;
  throw new Problem('url_not_allowed', detail);
}

async function connectionTo(
  url: URL,
  options: RequestOptions & { settings: TransferSettings },
): Promise<http.RequestOptions> {
  const timeout = options.settings.VARLOOM_DOWNLOAD_STALL_SECONDS * 1000;
  const tunnel = await tunnelFor(url, options);
  if (tunnel) {
    const socket = await openTunnel(url, tunnel, { signal: options.signal, timeout });
    return { createConnection: () => socket, defaultPort: 443, timeout };
  }
  const addresses = await permittedAddresses(url, options);
  // The socket gets the addresses that were checked, so a second DNS answer cannot change where it goes.
  const lookup: LookupFunction = (_hostname, { all }, done) =>
    process.nextTick(() =>
      all ? done(null, addresses) : done(null, addresses[0].address, addresses[0].family),
    );
  // A pooled socket would be reused by host name, without regard to what this request was allowed.
  return { lookup, agent: false, timeout };
}

function send(
  url: URL,
  connection: http.RequestOptions,
  { method, headers, body, signal }: RequestOptions,
): Promise<GuardedResponse> {
  return new Promise((resolve, reject) => {
    let response: IncomingMessage | undefined;
    const request = (url.protocol === 'https:' ? https : http).request(url, {
      method,
      headers: { 'user-agent': 'varloom', ...headers },
      signal,
      ...connection,
    });
    request.on('timeout', () => (response ?? request).destroy(stalled()));
    request.on('error', reject);
    request.on('response', (answer) => {
      response = answer;
      resolve({ status: answer.statusCode!, headers: answer.headers, body: answer });
    });
    request.end(body);
  });
}
