import { PutObjectCommand } from '@aws-sdk/client-s3';
import { runS3Server } from '../../bench/support/s3-server.js';
import { temporaryDirectory } from '../support/temporary.js';

/**
 * A real S3 server (SeaweedFS) on loopback. Anyone may read the `publicBuckets`; `env` holds the endpoint and
 * the key that may do anything.
 */
export async function startS3Server({ buckets = [], publicBuckets = [] } = {}) {
  const { endpoint, credentials, client, stop } = await runS3Server(temporaryDirectory(), {
    buckets,
    publicBuckets,
  });
  const put = (Bucket, Key, Body) => client.send(new PutObjectCommand({ Bucket, Key, Body }));
  const env = {
    AWS_ENDPOINT_URL: endpoint,
    AWS_REGION: 'us-east-1',
    AWS_ACCESS_KEY_ID: credentials.accessKeyId,
    AWS_SECRET_ACCESS_KEY: credentials.secretAccessKey,
    AWS_EC2_METADATA_DISABLED: 'true',
  };
  return { endpoint, env, client, put, stop };
}
