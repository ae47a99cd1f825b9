import { z } from 'zod';
import { commaList, readSettings, wholeNumber } from '../common/settings.js';

const text = (description: string) => z.string().optional().describe(description);
const endpoint = (description: string) =>
  z
    .url({ protocol: /^https?$/ })
    .optional()
    .describe(description);

export const transferSettings = z.object({
  VARLOOM_ALLOWED_HOSTS: commaList().describe(
    'Private hosts that URLs and webhooks may reach, each as `host` or `host:port`.',
  ),
  VARLOOM_MAX_DOWNLOAD_BYTES: wholeNumber(2 ** 40).describe('The largest file fetched from a URL.'),
  VARLOOM_DOWNLOAD_STALL_SECONDS: wholeNumber(60).describe(
    'How long a download may deliver nothing before it is resumed on a new connection.',
  ),
  HTTPS_PROXY: text(
    'A proxy for `https://` downloads, webhooks, the model and Europe PMC, as `http://host:port`.',
  ),
  NO_PROXY: commaList().describe('Hosts and domains that are reached without the proxy.'),
  AWS_ENDPOINT_URL_S3: endpoint('An S3-compatible server for `s3://` URLs. Wins over `AWS_ENDPOINT_URL`.'),
  AWS_ENDPOINT_URL: endpoint('An S3-compatible server for `s3://` URLs.'),
  AWS_REGION: text("The region tried first for `s3://` URLs. A bucket's own is followed."),
  AWS_ACCESS_KEY_ID: text("The operator's S3 key. Without it the AWS SDK's usual sources are used."),
  AWS_SECRET_ACCESS_KEY: text('The secret of that key.'),
  AWS_SESSION_TOKEN: text('The session token of that key, if it is temporary.'),
  STORAGE_EMULATOR_HOST: text('A server to use for `gs://` URLs in place of Google Cloud Storage.'),
  GOOGLE_APPLICATION_CREDENTIALS: text(
    "The operator's Google key file. Without it Google's usual sources are used.",
  ),
  AZURE_STORAGE_CONNECTION_STRING: text("The operator's Azure account, key and endpoint in one."),
  AZURE_STORAGE_ACCOUNT: text('The Azure account that `az://container/path` means.'),
  AZURE_STORAGE_KEY: text('The key of that account.'),
  AZURE_STORAGE_SAS_TOKEN: text('A shared access signature for that account, in place of its key.'),
  AZURE_STORAGE_SERVICE_ENDPOINT: endpoint('The blob endpoint of that account, if it is not the usual one.'),
});

export type TransferSettings = z.output<typeof transferSettings>;

export function readTransferSettings(env: NodeJS.ProcessEnv = process.env): TransferSettings {
  const [HTTPS_PROXY, NO_PROXY] = [env.HTTPS_PROXY || env.https_proxy, env.NO_PROXY || env.no_proxy];
  return readSettings(transferSettings, { ...env, HTTPS_PROXY, NO_PROXY });
}
