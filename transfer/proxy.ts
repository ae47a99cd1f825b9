import http from 'node:http';
import { isIP, type Socket } from 'node:net';
import { unescape } from 'node:querystring';
import tls from 'node:tls';
import { Problem } from '../common/problem.js';
import {
  type GuardOptions,
  hostOf,
  isAllowedHost,
  isLocalhostName,
  isPublicAddress,
  permittedAddresses,
  portOf,
} from './address-guard.js';
import { stalled } from './failures.js';
import type { TransferSettings } from './settings.js';

export interface Tunnel {
  proxy: URL;
  /** The `host:port` that the proxy is asked to connect to. */
  target: string;
}

/**
 * The way to a URL through the operator's proxy; null where it is reached directly. A proxy would look a name up
 * again, so it is given the address that was checked, unless the operator vouches for the host.
 */
export async function tunnelFor(
  url: URL,
  options: GuardOptions & { settings: TransferSettings },
): Promise<Tunnel | null> {
  const { HTTPS_PROXY, NO_PROXY, VARLOOM_ALLOWED_HOSTS } = options.settings;
  if (HTTPS_PROXY === undefined || url.protocol !== 'https:' || isExempt(url, NO_PROXY)) return null;
  const proxy = URL.parse(HTTPS_PROXY.includes('://') ? HTTPS_PROXY : `http://${HTTPS_PROXY}`);
  if (proxy?.protocol !== 'http:') {
    throw new Problem('invalid_configuration', 'HTTPS_PROXY must be of the form http://host:port.');
  }
  if (isAllowedHost(url, VARLOOM_ALLOWED_HOSTS)) return { proxy, target: `${url.hostname}:${portOf(url)}` };
  const addresses = await permittedAddresses(url, options);
  const { address, family } = addresses.find((each) => each.family === 4) ?? addresses[0];
  return { proxy, target: `${family === 6 ? `[${address}]` : address}:${portOf(url)}` };
}

function isExempt(url: URL, noProxy: string[]): boolean {
  const host = hostOf(url);
  if (isIP(host) === 0 ? isLocalhostName(host) : !isPublicAddress(host)) return true;
  return noProxy.some((entry) => {
    const domain = entry.toLowerCase().replace(/^\*?\./, '');
    const names = [host, `${host}:${portOf(url)}`];
    return entry === '*' || names.some((name) => name === domain || name.endsWith(`.${domain}`));
  });
}

/** A TLS connection to the URL's host, whose certificate is verified as on a direct one. */
export async function openTunnel(
  url: URL,
  { proxy, target }: Tunnel,
  { signal, timeout }: { signal?: AbortSignal; timeout: number },
): Promise<Socket> {
  const credentials = Buffer.from(`${unescape(proxy.username)}:${unescape(proxy.password)}`).toString(
    'base64',
  );
  const headers = { host: target, ...(proxy.username && { 'proxy-authorization': `Basic ${credentials}` }) };
  const socket = await new Promise<Socket>((resolve, reject) => {
    const request = http.request(proxy.origin, {
      method: 'CONNECT',
      path: target,
      headers,
      signal,
      timeout,
      agent: false,
    });
    request.on('timeout', () => request.destroy(stalled()));
    request.on('error', ({ code }: NodeJS.ErrnoException) =>
      reject(
        new Problem('unavailable', `Could not reach the proxy ${proxy.host} (${code}). Check HTTPS_PROXY.`),
      ),
    );
    request.on('connect', ({ statusCode = 0 }, opened) => {
      if (statusCode === 200) return resolve(opened.setTimeout(0));
      opened.destroy();
      const detail = `The proxy ${proxy.host} answered HTTP ${statusCode} for ${url.host}. Check HTTPS_PROXY and the proxy's rules.`;
      reject(new Problem(statusCode >= 500 ? 'unavailable' : 'download_failed', detail));
    });
    request.end();
  });
  const host = hostOf(url);
  return tls.connect({ socket, host, servername: isIP(host) === 0 ? host : undefined }).setTimeout(timeout);
}
