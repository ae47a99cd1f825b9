import { join } from 'node:path';
import { messageOf, Problem } from '../common/problem.js';
import { AccountStore } from '../storage/accounts/account-store.js';
import { KeyStore } from '../storage/accounts/key-store.js';
import { AuditLog } from '../storage/audit/audit-log.js';
import type { BlobStore } from '../storage/blobs/blob-store.js';
import { FolderBlobStore } from '../storage/blobs/folder-store.js';
import { type Database, openDatabase } from '../storage/database.js';
import { IdempotencyStore } from '../storage/idempotency/idempotency-store.js';
import { JobStatusStore } from '../storage/jobs/job-status-store.js';
import { JobStore } from '../storage/jobs/job-store.js';
import { SweepStore } from '../storage/jobs/sweep-store.js';
import { migrate } from '../storage/migrate.js';
import { Scratch } from '../storage/scratch.js';
import type { ServiceSettings } from './settings.js';

/** The stores that every feature uses. A feature's own store is made from `database` where it is needed. */
export interface Stores {
  database: Database;
  accounts: AccountStore;
  keys: KeyStore;
  audit: AuditLog;
  idempotency: IdempotencyStore;
  jobs: JobStore;
  jobStatus: JobStatusStore;
  sweeps: SweepStore;
}

export async function openStores(databaseUrl: string, connections?: number): Promise<Stores> {
  const database = openDatabase(databaseUrl, connections);
  try {
    await migrate(database);
  } catch (error) {
    await database.end();
    throw error instanceof Problem
      ? error
      : new Problem('unavailable', `Cannot use PostgreSQL: ${messageOf(error)}`);
  }
  return {
    database,
    accounts: new AccountStore(database),
    keys: new KeyStore(database),
    audit: new AuditLog(database),
    idempotency: new IdempotencyStore(database),
    jobs: new JobStore(database),
    jobStatus: new JobStatusStore(database),
    sweeps: new SweepStore(database),
  };
}

/** Local copies of blobs and unfinished downloads, laid out by blob key. */
export function blobCacheDirectory(home: string): string {
  return join(home, 'cache', 'blobs');
}

export async function openBlobStore(home: string, settings: ServiceSettings): Promise<BlobStore> {
  const location = settings.VARLOOM_BLOB_STORE ?? join(home, 'blobs');
  const blobs = location.startsWith('s3://')
    ? await s3Store(location, home, settings)
    : new FolderBlobStore(location);
  await blobs.check().catch((error) => {
    throw new Problem('unavailable', `Cannot use the blob store ${location}: ${messageOf(error)}`);
  });
  return blobs;
}

async function s3Store(url: string, home: string, settings: ServiceSettings): Promise<BlobStore> {
  const { S3BlobStore } = await import('../storage/blobs/s3-store.js');
  const { VARLOOM_S3_ACCESS_KEY_ID: accessKeyId, VARLOOM_S3_SECRET_ACCESS_KEY: secretAccessKey } = settings;
  return new S3BlobStore({
    url,
    endpoint: settings.VARLOOM_S3_ENDPOINT,
    region: settings.VARLOOM_S3_REGION,
    credentials: accessKeyId && secretAccessKey ? { accessKeyId, secretAccessKey } : undefined,
    cacheDirectory: blobCacheDirectory(home),
    scratch: scratchOf(home),
    largestBlobBytes: settings.VARLOOM_MAX_UPLOAD_BYTES,
  });
}

export function scratchOf(home: string): Scratch {
  return new Scratch(join(home, 'scratch'));
}
