import { varloomHome } from '../common/paths.js';
import { readServiceSettings } from '../runtime/settings.js';
import { openStores, type Stores } from '../runtime/stores.js';
import { Servers } from './private-servers/index.js';

/** Gives an operator's command the database, whether or not the service is running. */
export async function withStores<Result>(work: (stores: Stores, databaseUrl: string) => Promise<Result>): Promise<Result> {
  const servers = new Servers(varloomHome(), readServiceSettings());
  try {
    const url = await servers.databaseUrl();
    const stores = await openStores(url);
    return await work(stores, url).finally(() => stores.database.end());
  } finally {
    await servers.leave();
  }
}
