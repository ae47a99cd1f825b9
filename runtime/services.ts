import type { BlobStore } from '../storage/blobs/blob-store.js';
import { BundleCatalog } from '../storage/bundles/bundle-catalog.js';
import { installationId } from '../storage/installation.js';
import type { Scratch } from '../storage/scratch.js';
import { VariantTables } from '../storage/variant-tables/variant-tables.js';
import type { Logger } from './logger.js';
import type { ServiceSettings } from './settings.js';
import { openBlobStore, openStores, scratchOf, type Stores } from './stores.js';
import { connectTemporal, type Temporal } from './temporal.js';

/** What routes and activities are handed. One set serves a whole process. */
export interface Services extends Stores {
  home: string;
  settings: ServiceSettings;
  logger: Logger;
  blobs: BlobStore;
  bundles: BundleCatalog;
  scratch: Scratch;
  temporal: Temporal;
  variantTables: VariantTables;
}

export interface ServiceOptions extends Pick<Services, 'home' | 'settings' | 'logger'> {
  databaseUrl: string;
  temporalAddress: string;
}

export async function openServices({
  databaseUrl,
  temporalAddress,
  home,
  settings,
  logger,
}: ServiceOptions): Promise<Services> {
  const blobs = await openBlobStore(home, settings);
  const stores = await openStores(databaseUrl, settings.VARLOOM_DATABASE_CONNECTIONS);
  const installation = await installationId(stores.database);
  const temporal = await connectTemporal(temporalAddress, { settings, installation, logger }).catch(
    async (error) => {
      await stores.database.end();
      throw error;
    },
  );
  const scratch = scratchOf(home);
  return {
    ...stores,
    home,
    settings,
    logger,
    blobs,
    temporal,
    scratch,
    bundles: new BundleCatalog(home, blobs),
    variantTables: new VariantTables(scratch),
  };
}

export async function closeServices({ temporal, database, variantTables }: Services): Promise<void> {
  await temporal.client.connection.close();
  await database.end();
  await variantTables.close();
}
