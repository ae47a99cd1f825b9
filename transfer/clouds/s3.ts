import { guardedRequest } from '../request.js';
import type { TransferSettings } from '../settings.js';
import { type CloudObject, encodeKey } from '../source-url.js';
import { type CloudContext, missingCredentials, type Requester, withoutTrailingSlash } from './requester.js';

const REGION = /^[a-z][a-z\d-]{1,40}$/;
const HOST_LABEL = /^[a-z\d][a-z\d-]{1,61}[a-z\d]$/;

export function s3Requester(object: CloudObject, granted: boolean, context: CloudContext): Requester {
  const { settings } = context;
  const endpoint = settings.AWS_ENDPOINT_URL_S3 ?? settings.AWS_ENDPOINT_URL;
  let region = settings.AWS_REGION ?? 'us-east-1';

  const send: Requester = async (given) => {
    const url = s3ObjectUrl(object, region, endpoint);
    const plain = { ...given, 'x-amz-checksum-mode': 'ENABLED' };
    const headers = granted ? await sign(url, plain, region, settings) : plain;
    return guardedRequest(url, { ...context, headers, trusted: granted || endpoint !== undefined });
  };

  return async (headers) => {
    const response = await send(headers);
    const bucketRegion = String(response.headers['x-amz-bucket-region'] ?? region);
    if (response.status < 300 || bucketRegion === region || !REGION.test(bucketRegion)) return response;
    response.body.destroy();
    region = bucketRegion;
    return send(headers);
  };
}

export function s3ObjectUrl({ bucket, key }: CloudObject, region: string, endpoint?: string): URL {
  const path = encodeKey(key);
  if (endpoint) return new URL(`${withoutTrailingSlash(endpoint)}/${bucket}/${path}`);
  const host = `s3.${region}.amazonaws.com${region.startsWith('cn-') ? '.cn' : ''}`;
  // The certificate covers one label only, so a name with dots goes in the path.
  return new URL(
    HOST_LABEL.test(bucket) ? `https://${bucket}.${host}/${path}` : `https://${host}/${bucket}/${path}`,
  );
}

/** The SDK finds credentials and signs; the request itself goes through the guard like any other. */
async function sign(
  url: URL,
  headers: Record<string, string>,
  region: string,
  settings: TransferSettings,
): Promise<Record<string, string>> {
  const { S3Client } = await import('@aws-sdk/client-s3');
  const { AWS_ACCESS_KEY_ID: accessKeyId, AWS_SECRET_ACCESS_KEY: secretAccessKey } = settings;
  const credentials =
    accessKeyId && secretAccessKey
      ? { accessKeyId, secretAccessKey, sessionToken: settings.AWS_SESSION_TOKEN }
      : undefined;
  const client = new S3Client({ region, credentials });
  try {
    const signer = await client.config.signer();
    const { protocol, hostname, host, pathname: path } = url;
    const signed = await signer.sign({
      method: 'GET',
      protocol,
      hostname,
      path,
      headers: { ...headers, host },
    });
    return signed.headers;
  } catch {
    throw missingCredentials('AWS', 'AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY');
  } finally {
    client.destroy();
  }
}
