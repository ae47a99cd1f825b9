import { readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { ListMultipartUploadsCommand, paginateListObjectsV2 } from '@aws-sdk/client-s3';
import type { Database } from '../../storage/database.js';
import { filesUnder } from '../../common/local-files.js';
import type { Cluster } from '../support/cluster.js';

const TIDY_WITHIN_MS = 60_000;

async function unlistedFiles(cluster: Cluster, database: Database): Promise<string[]> {
  const listed = new Set(
    (await database.query('SELECT blob_key FROM job_files')).rows.map((row) => `lab/${row.blob_key}`),
  );
  const { rows: folders } = await database.query(
    'SELECT prefix FROM allele_segments UNION SELECT prefix FROM case_tables',
  );
  const isListed = (key: string): boolean =>
    listed.has(key) || folders.some(({ prefix }) => key.startsWith(`lab/${prefix}/`));
  const { client } = cluster.s3!;
  const orphans: string[] = [];
  for await (const page of paginateListObjectsV2({ client }, { Bucket: 'varloom', Prefix: 'lab/jobs/' })) {
    orphans.push(
      ...(page.Contents ?? []).map(({ Key }) => Key!).filter((key) => !listed.has(key) && !key.endsWith('/')),
    );
  }
  const { Uploads = [] } = await client.send(new ListMultipartUploadsCommand({ Bucket: 'varloom' }));
  orphans.push(...Uploads.map(({ Key }) => `${Key} (unfinished)`));
  for (const { env } of cluster.processes) {
    orphans.push(...(await filesUnder(join(env.VARLOOM_HOME, 'scratch'))));
    const copies = await filesUnder(join(env.VARLOOM_HOME, 'cache/blobs'));
    orphans.push(...copies.filter((key) => !isListed(`lab/${key.replace(/\.etag$/, '')}`)));
  }
  return orphans;
}

/** Files that no job lists, once the service has had its chance to tidy up. */
export async function orphanFiles(cluster: Cluster, database: Database): Promise<string[]> {
  // Nothing is uploading any more, so the minute that an abandoned upload is given need not be waited out.
  await database.query(`UPDATE job_sweeps SET due_at = now() - interval '1 minute'`);
  for (const deadline = Date.now() + TIDY_WITHIN_MS; ; await sleep(1000)) {
    const orphans = await unlistedFiles(cluster, database);
    if (orphans.length === 0 || Date.now() > deadline) return orphans;
  }
}

/** Live processes whose command line or working folder lies in the run's folder. Linux only. */
export function orphanProcesses(directory: string): string[] {
  return readdirSync('/proc').flatMap((pid) => {
    try {
      const command = readFileSync(`/proc/${pid}/cmdline`, 'utf8').replaceAll('\0', ' ');
      return command.includes(directory) || readlinkSync(`/proc/${pid}/cwd`).startsWith(directory)
        ? command
        : [];
    } catch {
      return [];
    }
  });
}
