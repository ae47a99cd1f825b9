import { existsSync, mkdirSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { tidyHome } from '../../runtime/local-janitor.js';
import { blobCacheDirectory } from '../../runtime/stores.js';
import { withOwnEngine } from '../../storage/variant-tables/duckdb.js';
import { temporaryDirectory } from '../support/temporary.js';

it("drops a job's old copies, but not a folder that a download is about to fill", async () => {
  const home = temporaryDirectory();
  const [fresh, old] = ['fresh', 'old'].map((id) => join(blobCacheDirectory(home), 'jobs', id));
  for (const folder of [fresh, old]) mkdirSync(folder, { recursive: true });
  writeFileSync(join(old, 'table'), 'rows');
  for (const path of [join(old, 'table'), old]) utimesSync(path, 1, 1);
  await tidyHome({
    home,
    scratch: { sweep() {} },
    jobs: { statusesOf: (ids) => new Map(ids.map((id) => [id, 'completed'])) },
    settings: { VARLOOM_CACHE_BYTES: 1000 },
  });
  expect([fresh, old].map((folder) => existsSync(folder))).toEqual([true, false]);
});

it('asks for another try where a copy went while it was being read', async () => {
  const gone = join(temporaryDirectory(), 'gone.parquet');
  const limits = { threads: 1, megabytes: 64, spillDirectory: null };
  await expect(
    withOwnEngine(limits, undefined, (connection) => connection.run(`FROM read_parquet('${gone}')`)),
  ).rejects.toMatchObject({ code: 'unavailable', retryable: true });
});
