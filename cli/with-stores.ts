import { varloomHome } from '../common/paths.js';
import { readServiceSettings } from '../runtime/settings.js';
import { openStores, type Stores } from '../runtime/stores.js';
import { Servers } from './private-servers/index.js';

/** Gives an operator's command the database, whether or not the service is running. */
export async function withDatabaseUrl<Result>(work: (url: string) => Promise<Result>): Promise<Result> {
  const servers = new Servers(varloomHome(), readServiceSettings());
  try {
    return await work(await servers.databaseUrl());
  } finally {
    await servers.leave();
  }
}

export function withStores<Result>(work: (stores: Stores) => Promise<Result>): Promise<Result> {
  return withDatabaseUrl(async (url) => {
    const stores = await openStores(url);
    return work(stores).finally(() => stores.database.end());
  });
}
