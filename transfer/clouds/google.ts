import { guardedRequest } from '../request.js';
import { type CloudObject, encodeKey } from '../source-url.js';
import { type CloudContext, missingCredentials, type Requester, withoutTrailingSlash } from './requester.js';

const READ_SCOPE = 'https://www.googleapis.com/auth/devstorage.read_only';

export function googleRequester(
  { bucket, key }: CloudObject,
  granted: boolean,
  context: CloudContext,
): Requester {
  const { STORAGE_EMULATOR_HOST: emulator, GOOGLE_APPLICATION_CREDENTIALS: keyFile } = context.settings;
  const endpoint = emulator?.replace(/^(?!https?:)/, 'http://') ?? 'https://storage.googleapis.com';
  const url = `${withoutTrailingSlash(endpoint)}/${bucket}/${encodeKey(key)}`;
  // As in Google's own clients, an emulator is not sent the credentials of the machine.
  const authorized = granted && (keyFile !== undefined || emulator === undefined);

  return async (given) => {
    // Unless gzip is accepted, Google inflates an object stored that way, and drops its length and ranges.
    const headers = {
      ...given,
      'accept-encoding': 'gzip',
      ...(authorized ? await authorize(url, keyFile) : {}),
    };
    return guardedRequest(url, { ...context, headers, trusted: granted || emulator !== undefined });
  };
}

async function authorize(url: string, keyFile: string | undefined): Promise<Record<string, string>> {
  const { GoogleAuth } = await import('google-auth-library');
  const auth = new GoogleAuth({ keyFile, scopes: READ_SCOPE });
  // A service account's key then signs its own token, with no exchange to wait for.
  auth.useJWTAccessWithScope = true;
  try {
    return Object.fromEntries(await auth.getRequestHeaders(url));
  } catch {
    throw missingCredentials('Google', 'GOOGLE_APPLICATION_CREDENTIALS');
  }
}
