import { availableParallelism } from 'node:os';
import { z } from 'zod';
import { readSettings, wholeNumber } from '../common/settings.js';

const text = (description: string) => z.string().optional().describe(description);
const port = z.coerce.number({ error: 'expected a port number' }).int().min(0).max(65535).optional();
const onOrOff = z.stringbool({ error: 'expected true or false' }).default(false);

export const serviceSettings = z.object({
  VARLOOM_HOME: text("Where state lives. Default: `varloom` in the user's data directory."),
  VARLOOM_TOOLS_DIR: text(
    "Where programs from conda-forge are installed. Default: the user's cache directory.",
  ),
  VARLOOM_OFFLINE: onOrOff.describe('Install no program and fetch no reference data at start.'),
  VARLOOM_HOST: z
    .string()
    .default('127.0.0.1')
    .describe('The address that the gateway and the metrics listen on.'),
  VARLOOM_PORT: port.describe("The gateway's port. Default: 8080, or a free one if that is taken."),
  VARLOOM_METRICS_PORT: port.describe('Serve Prometheus metrics at `/metrics` on this port. Default: none.'),
  VARLOOM_LOG_LEVEL: z
    .enum(['debug', 'info', 'warn', 'error', 'silent'])
    .default('info')
    .describe('`debug`, `info`, `warn`, `error` or `silent`.'),
  DATABASE_URL: z
    .string()
    .regex(/^postgres(ql)?:\/\//, 'expected postgres://user:password@host/database')
    .optional()
    .describe('PostgreSQL 14 or later. Default: a private cluster in the home.'),
  VARLOOM_DATABASE_CONNECTIONS: wholeNumber(10, 2).describe(
    'The most connections that one process opens to PostgreSQL.',
  ),
  TEMPORAL_ADDRESS: z
    .string()
    .regex(/^[^/\s]+$/, 'expected host:port')
    .optional()
    .describe('Temporal 1.25 or later, as `host:port`. Default: a private server in the home.'),
  TEMPORAL_NAMESPACE: z.string().default('default').describe('The Temporal namespace. It must exist.'),
  TEMPORAL_API_KEY: text('An API key for Temporal. It turns TLS on.'),
  TEMPORAL_TLS: z
    .stringbool()
    .optional()
    .describe('Use TLS to Temporal. Default: when a key or certificate is set.'),
  TEMPORAL_TLS_SERVER_CA_CERT_PATH: text("A PEM file of the authority that signed Temporal's certificate."),
  TEMPORAL_TLS_SERVER_NAME: text("The name to expect on Temporal's certificate."),
  TEMPORAL_TLS_CLIENT_CERT_PATH: text('A PEM certificate for mutual TLS.'),
  TEMPORAL_TLS_CLIENT_KEY_PATH: text('Its PEM key.'),
  VARLOOM_BLOB_STORE: z
    .string()
    .regex(/^(s3:\/\/[^/]+|\/)/, 'expected s3://bucket/prefix or an absolute path')
    .optional()
    .describe('Where files are kept: `s3://bucket/prefix` or a folder. Default: `blobs` in the home.'),
  VARLOOM_S3_ENDPOINT: z.url().optional().describe('The S3 server of the blob store, if it is not AWS.'),
  VARLOOM_S3_REGION: z.string().default('us-east-1').describe('Its region.'),
  VARLOOM_S3_ACCESS_KEY_ID: text("Its access key. Default: the AWS SDK's usual sources."),
  VARLOOM_S3_SECRET_ACCESS_KEY: text('The secret of that key.'),
  VARLOOM_MAX_UPLOAD_BYTES: wholeNumber(2 ** 39).describe('The largest uploaded file.'),
  VARLOOM_MAX_JSON_BYTES: wholeNumber(16 * 2 ** 20).describe('The largest JSON body.'),
  VARLOOM_MAX_JSON_DEPTH: wholeNumber(32).describe('How deeply JSON may nest.'),
  VARLOOM_IDLE_TIMEOUT_SECONDS: wholeNumber(300).describe(
    'How long a connection may carry nothing before it is closed.',
  ),
  VARLOOM_REQUESTS_PER_MINUTE: wholeNumber(60_000).describe("An account's rate limit, over all gateways."),
  VARLOOM_CACHE_BYTES: wholeNumber(100 * 2 ** 30).describe(
    "With an S3 blob store, the size above which a machine drops its oldest copies of finished jobs' files.",
  ),
  VARLOOM_STORAGE_QUOTA_BYTES: z.coerce
    .number()
    .int()
    .min(1)
    .optional()
    .describe("An account's storage quota. Default: none."),
  VARLOOM_RUNNING_JOBS_PER_ACCOUNT: wholeNumber(8).describe(
    "How many of an account's jobs of one kind (upload, URL, calling, reanalysis) run at once. The rest wait.",
  ),
  VARLOOM_JOB_PARALLELISM: wholeNumber(Math.max(4, 2 * availableParallelism())).describe(
    "How many of a job's shards may be out at once. Raise it for many workers. Default: twice the gateway's cores, at least 4.",
  ),
  VARLOOM_SHARDS_PER_HISTORY: wholeNumber(500).describe(
    "After this many shards a job's workflow continues as new, so that no file outgrows Temporal's history.",
  ),
  VARLOOM_REVIEW_WAIT_SECONDS: wholeNumber(30 * 24 * 3600, 0).describe(
    "How long a classification's workflow waits for the next `review` signal. The default is 30 days. A review over HTTP works at any time.",
  ),
  VARLOOM_REANALYSIS_DAYS: wholeNumber(0, 0).describe(
    'How often newer ClinVar, HPO and ClinGen files are installed and unsolved cases are reanalysed. 0 is never.',
  ),
  VARLOOM_DRAIN_SECONDS: wholeNumber(25, 0).describe(
    'How long SIGTERM waits for requests and steps that are running.',
  ),
});

export type ServiceSettings = z.output<typeof serviceSettings>;

export function readServiceSettings(env: NodeJS.ProcessEnv = process.env): ServiceSettings {
  return readSettings(serviceSettings, env);
}
