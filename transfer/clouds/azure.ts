import { createHmac } from 'node:crypto';
import { Problem } from '../../common/problem.js';
import { guardedRequest } from '../request.js';
import type { TransferSettings } from '../settings.js';
import { type CloudObject, encodeKey } from '../source-url.js';
import { type CloudContext, missingCredentials, type Requester, withoutTrailingSlash } from './requester.js';

interface AzureAccount {
  name?: string;
  endpoint: string;
  key?: string;
  signature?: string;
}

const API_VERSION = '2021-08-06';
/** The headers of a Shared Key signature, in the order in which they are signed. */
const SIGNED_HEADERS = (
  'content-encoding content-language content-length content-md5 content-type date if-modified-since ' +
  'if-match if-none-match if-unmodified-since range'
).split(' ');

export function azureRequester(object: CloudObject, granted: boolean, context: CloudContext): Requester {
  const own = operatorAccount(context.settings);
  const isOwn = own !== null && (object.account === undefined || object.account === own.name);
  if (!isOwn && object.account === undefined) {
    throw new Problem(
      'download_failed',
      `az://${object.bucket} names a container but no account, and the service has no default one. ` +
        'Write az://container@account.blob.core.windows.net/path, or have the operator set AZURE_STORAGE_ACCOUNT.',
    );
  }
  const endpoint = isOwn ? own.endpoint : `https://${object.account}.blob.core.windows.net`;
  const credentials = isOwn && granted && object.signature === undefined ? own : null;
  if (credentials && !credentials.signature && !(credentials.name && credentials.key)) {
    throw missingCredentials('Azure', 'AZURE_STORAGE_CONNECTION_STRING');
  }
  const url = new URL(`${withoutTrailingSlash(endpoint)}/${object.bucket}/${encodeKey(object.key)}`);
  url.search = object.signature ?? credentials?.signature ?? '';

  return (given) => {
    const headers = { ...given, 'x-ms-date': new Date().toUTCString(), 'x-ms-version': API_VERSION };
    const signed = credentials && !credentials.signature ? signWithKey(url, headers, credentials) : headers;
    return guardedRequest(url, { ...context, headers: signed, trusted: isOwn });
  };
}

function operatorAccount(settings: TransferSettings): AzureAccount | null {
  const pairs = (settings.AZURE_STORAGE_CONNECTION_STRING ?? '')
    .split(';')
    .map((pair) => pair.split(/=(.*)/));
  const fields = new Map(pairs.map(([field, value]) => [field.trim().toLowerCase(), value?.trim()]));
  const name = fields.get('accountname') ?? settings.AZURE_STORAGE_ACCOUNT;
  const usualEndpoint = name && `https://${name}.blob.${fields.get('endpointsuffix') ?? 'core.windows.net'}`;
  const endpoint = fields.get('blobendpoint') ?? settings.AZURE_STORAGE_SERVICE_ENDPOINT ?? usualEndpoint;
  if (!endpoint) return null;
  return {
    name,
    endpoint,
    key: fields.get('accountkey') ?? settings.AZURE_STORAGE_KEY,
    signature: fields.get('sharedaccesssignature') ?? settings.AZURE_STORAGE_SAS_TOKEN,
  };
}

function signWithKey(
  url: URL,
  headers: Record<string, string>,
  { name, key }: AzureAccount,
): Record<string, string> {
  const azureHeaders = Object.keys(headers).filter((header) => header.startsWith('x-ms-'));
  const lines = [
    'GET',
    ...SIGNED_HEADERS.map((header) => headers[header] ?? ''),
    ...azureHeaders.sort().map((header) => `${header}:${headers[header]}`),
    `/${name}${url.pathname}`,
  ];
  const signature = createHmac('sha256', Buffer.from(key!, 'base64'))
    .update(lines.join('\n'))
    .digest('base64');
  return { ...headers, authorization: `SharedKey ${name}:${signature}` };
}
