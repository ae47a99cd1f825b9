import type { AuditLog } from '../storage/audit/audit-log.js';
import type { BlobStore } from '../storage/blobs/blob-store.js';
import type { BundleCatalog } from '../storage/bundles/bundle-catalog.js';
import type { Database } from '../storage/database.js';
import type { JobStore } from '../storage/jobs/job-store.js';
import type { Scratch } from '../storage/scratch.js';
import type { VariantTables } from '../storage/variant-tables/variant-tables.js';

/** What the laboratory's rules work with. The gateway's and the workers' `Services` are one. */
export interface Lab {
  database: Database;
  audit: AuditLog;
  jobs: JobStore;
  blobs: BlobStore;
  bundles: BundleCatalog;
  scratch: Scratch;
  variantTables: VariantTables;
}
