import { Problem } from '../common/problem.js';

export interface CloudObject {
  scheme: 's3' | 'gs' | 'az';
  /** The bucket, or Azure's container. */
  bucket: string;
  /** The object's name, letter for letter. */
  key: string;
  /** The Azure account, where the URL names one. */
  account?: string;
  /** An Azure shared access signature that came with the URL. */
  signature?: string;
}

export type SourceUrl = CloudObject | { scheme: 'https'; url: URL };

const MAX_URL_LENGTH = 8192;
const URL_PARTS = /^([a-z][a-z\d+.-]*):\/\/([^/]*)(?:\/(.*))?$/is;
const BUCKET_NAME = /^[a-z\d][\w.-]{1,220}[a-z\d]$/i;
const AZURE_AUTHORITY =
  /^([a-z\d$][a-z\d-]{2,62})(?:@([a-z\d]{3,24})(?:\.(?:blob|dfs)\.core\.windows\.net)?)?$/;
const SIGNED_QUERY = /\?(?=(?:.*&)?(?:sig|signature|x-amz-signature|x-goog-signature)=)/i;
const FORMS = 'Use s3://bucket/key, gs://bucket/key, az://container/path or https://host/path.';

/** Reads a file's URL. Cloud URLs are cut by hand, since `..`, `#`, `?` and `%` are all legal in a key. */
export function parseSourceUrl(text: string): SourceUrl {
  if (text.length > MAX_URL_LENGTH) throw badUrl(`The URL is longer than ${MAX_URL_LENGTH} characters.`);
  if (/[\p{Cc}\p{Cs}]/u.test(text.trim())) throw badUrl('The URL holds a control character.');
  const [, writtenScheme = '', authority, path = ''] = URL_PARTS.exec(text.trim()) ?? [];
  const scheme = writtenScheme.toLowerCase();
  if (scheme === 'https') return { scheme, url: parseWebUrl(text) };
  if (scheme !== 's3' && scheme !== 'gs' && scheme !== 'az') {
    throw badUrl(`${scheme ? `${scheme}:// URLs are not supported` : 'This is not a URL'}. ${FORMS}`);
  }
  const place = parseAuthority(scheme, authority);
  if (!place) throw badUrl(`${redactUrl(text)} does not begin with a valid bucket name. ${FORMS}`);
  const [key, signature] = path.split(SIGNED_QUERY);
  if (key === '' || key.endsWith('/'))
    throw badUrl(`${redactUrl(text)} names a folder. Give one file's URL.`);
  // A server or proxy that resolves these segments would carry a request out of the bucket that was granted.
  if (hasDotSegment(key) && (scheme !== 'gs' || /^\.\.?$/.test(key))) {
    throw badUrl(`${redactUrl(text)} has "." or ".." as a folder. Copy the object to a name without them.`);
  }
  if (signature && scheme !== 'az') throw badUrl('A signed URL must be given in its https:// form.');
  return { scheme, ...place, key, ...(signature ? { signature } : {}) };
}

function hasDotSegment(key: string): boolean {
  return /(^|[/\\])\.\.?([/\\]|$)/.test(key);
}

/** An object's name as the path of a URL, in the strict encoding that request signatures are made over. */
export function encodeKey(key: string): string {
  const segments = hasDotSegment(key) ? [key] : key.split('/');
  return segments
    .map(encodeURIComponent)
    .join('/')
    .replace(/[!'()*]/g, (mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`);
}

function parseAuthority(scheme: string, authority: string): Pick<CloudObject, 'bucket' | 'account'> | null {
  if (scheme !== 'az') return BUCKET_NAME.test(authority) ? { bucket: authority } : null;
  const [, bucket, account] = AZURE_AUTHORITY.exec(authority) ?? [];
  return bucket ? { bucket, ...(account ? { account } : {}) } : null;
}

export function parseWebUrl(text: string | URL): URL {
  const url = URL.parse(String(text));
  if (url?.protocol === 'https:' || url?.protocol === 'http:') return url;
  throw badUrl('This is not a valid web address. Use the form https://host/path.');
}

/** Checks an operator's grant, `s3://bucket`, `gs://bucket` or `az://container`, and gives its stored form. */
export function parseGrant(text: string): string {
  const [, scheme = '', authority, path] = URL_PARTS.exec(text.trim()) ?? [];
  const place = ['s3', 'gs', 'az'].includes(scheme) && !path ? parseAuthority(scheme, authority) : null;
  if (place && !place.account) return `${scheme}://${place.bucket}`;
  throw badUrl('A grant names one whole bucket: s3://bucket, gs://bucket or az://container.');
}

export function isGranted({ scheme, bucket }: CloudObject, grants: readonly string[]): boolean {
  return grants.includes(`${scheme}://${bucket}`);
}

/** The URL without its password, query and fragment: fit for a log, a status or a message. Never throws. */
export function redactUrl(text: string | URL): string {
  const written = String(text).trim().slice(0, MAX_URL_LENGTH);
  const [, scheme, authority, path = ''] = URL_PARTS.exec(written) ?? [];
  if (!scheme) return '(not a URL)';
  if (/^(s3|gs|az)$/i.test(scheme)) {
    const bucket = parseAuthority(scheme.toLowerCase(), authority) ? authority : '(invalid)';
    return `${scheme}://${bucket}/${path.split(SIGNED_QUERY)[0]}`;
  }
  const url = URL.parse(written);
  return url ? `${url.protocol}//${url.host}${url.pathname}` : '(not a URL)';
}

/** The last part of the URL's path, as a name to show. */
export function fileNameOf(text: string): string {
  const source = parseSourceUrl(text);
  if (source.scheme !== 'https') return source.key.split('/').at(-1)!;
  const name = source.url.pathname.split('/').at(-1) || source.url.hostname;
  try {
    return decodeURIComponent(name).split('/').at(-1) || name;
  } catch {
    return name;
  }
}

function badUrl(detail: string): Problem {
  return new Problem('invalid_request', detail);
}
