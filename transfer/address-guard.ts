import { type LookupAddress, promises as dns } from 'node:dns';
import { isIP } from 'node:net';
import ipaddr from 'ipaddr.js';
import { Problem } from '../common/problem.js';
import { readTransferSettings, type TransferSettings } from './settings.js';
import { parseSourceUrl, parseWebUrl } from './source-url.js';

export type Resolver = (hostname: string) => Promise<LookupAddress[]>;

export interface GuardOptions {
  /** Default: read from the environment. */
  settings?: TransferSettings;
  /** Default: the system's resolver. */
  resolver?: Resolver;
}

const GLOBAL_IPV6 = ipaddr.parseCIDR('2000::/3');
const NAT64 = ipaddr.parseCIDR('64:ff9b::/96');
/** Azure's platform endpoint has a public-looking address but is internal to each virtual machine. */
const AZURE_WIRE_SERVER = '168.63.129.16';

/** True only for ordinary internet addresses: whatever is reserved for any other purpose is refused. */
export function isPublicAddress(text: string): boolean {
  if (isIP(text) === 0 || !ipaddr.isValid(text)) return false;
  const address = ipaddr.process(text);
  if (address.kind() === 'ipv4')
    return address.range() === 'unicast' && String(address) !== AZURE_WIRE_SERVER;
  if (address.match(NAT64)) return isPublicAddress(address.toByteArray().slice(12).join('.'));
  return address.match(GLOBAL_IPV6) && address.range() === 'unicast';
}

/** Without the brackets of an IPv6 address. */
export function hostOf(url: URL): string {
  return url.hostname.replace(/^\[|\]$/g, '');
}

export function portOf(url: URL): string {
  return url.port || (url.protocol === 'https:' ? '443' : '80');
}

export function isLocalhostName(host: string): boolean {
  return /(^|\.)localhost\.?$/.test(host);
}

/** Whether the operator lists the URL's host, alone or with this port. */
export function isAllowedHost(url: URL, allowedHosts: readonly string[]): boolean {
  const port = portOf(url);
  return allowedHosts.some((entry) => {
    const written = isIP(entry) === 6 ? `[${entry}]` : entry;
    const allowedPort = /:(\d+)$/.exec(written)?.[1];
    return URL.parse(`http://${written}`)?.hostname === url.hostname && (allowedPort ?? port) === port;
  });
}

/** The addresses that a request to this URL may connect to. Refuses the host if any of them is private. */
export async function permittedAddresses(url: URL, options: GuardOptions = {}): Promise<LookupAddress[]> {
  const { settings = readTransferSettings(), resolver = (name) => dns.lookup(name, { all: true }) } = options;
  const allowed = isAllowedHost(url, settings.VARLOOM_ALLOWED_HOSTS);
  const hostname = hostOf(url);
  if (!allowed && isLocalhostName(hostname)) throw notAllowed(url);
  const family = isIP(hostname);
  const addresses = family === 0 ? await resolver(hostname) : [{ address: hostname, family }];
  if (!allowed && !addresses.every(({ address }) => isPublicAddress(address))) throw notAllowed(url);
  return addresses;
}

/**
 * Refuses a file's URL, or a webhook's, when it is submitted. A name that does not resolve yet passes: every
 * request checks again, on the addresses that it connects to.
 */
export async function checkUrlAllowed(
  text: string,
  options: GuardOptions & { purpose?: 'file' | 'webhook' } = {},
): Promise<void> {
  const source = options.purpose === 'webhook' ? { url: parseWebUrl(text) } : parseSourceUrl(text);
  if (!('url' in source)) return;
  await permittedAddresses(source.url, options).catch((error: unknown) => {
    if (error instanceof Problem) throw error;
  });
}

function notAllowed(url: URL): Problem {
  return new Problem(
    'url_not_allowed',
    `${url.host} is a loopback, private or otherwise internal address. ` +
      'Use a public host, or ask the operator to list this one in VARLOOM_ALLOWED_HOSTS.',
  );
}
