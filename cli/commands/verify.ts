import { type Command, Option } from 'commander';
import { varloomHome } from '../../common/paths.js';
import { sealBundle } from '../../genomics/reference/checksums/bundle-check.js';
import { bundleDirectory } from '../../genomics/reference/library.js';
import { readServiceSettings } from '../../runtime/settings.js';
import { openBlobStore, type Stores } from '../../runtime/stores.js';
import { findDamagedFiles, recordedFiles, stillRecorded } from '../../storage/integrity/job-files.js';
import { readBackupList } from '../backup/backup-folder.js';
import { describeFault, inspectBundles, inspectReports } from '../backup/inspection.js';
import { repairBundle, repairFiles, type RepairSite } from '../backup/repair.js';
import { hasDatabase } from '../service-bundles.js';
import { withStores } from '../with-stores.js';

const CURE =
  '"varloom verify --repair" rebuilds what can be derived, and with "--from BACKUP" takes the rest from a backup. ' +
  'A bundle is also cured by running its "varloom data install" again.';

async function verifyBundles(site: RepairSite, repair: boolean): Promise<string[]> {
  const faults: string[] = [];
  const findings = await inspectBundles(site.home, site.blobs);
  for (const finding of findings) {
    const { id, sealed, shared } = finding;
    if (finding.faults.length > 0) {
      if (!(repair && (await repairBundle(site, finding)))) faults.push(...finding.faults);
    } else if (!sealed && shared) {
      console.error(
        `The blob store's copy of ${id} has no checksums. "varloom data use ${id}" shares those of this home.`,
      );
    } else if (!sealed) {
      await sealBundle(bundleDirectory(site.home, id));
      console.error(
        `Bundle ${id} had no checksums, so it could not be checked. It now has those of its present files.`,
      );
    }
  }
  console.error(`Bundles read: ${findings.length}.`);
  return faults;
}

async function verifyStored(
  site: RepairSite,
  { database, jobs }: Stores,
  repair: boolean,
): Promise<string[]> {
  const files = await recordedFiles(database);
  const damaged = stillRecorded(await findDamagedFiles(site.blobs, files), await recordedFiles(database));
  console.error(`Job files read: ${files.length}.`);
  const ofReports = await inspectReports(database);
  return [...(repair ? await repairFiles(site, jobs, damaged) : damaged).map(describeFault), ...ofReports];
}

async function verify({ repair, from }: { repair: boolean; from?: string }): Promise<void> {
  const home = varloomHome();
  if (from !== undefined) await readBackupList(from);
  const site = { home, blobs: await openBlobStore(home, readServiceSettings()), backup: from };
  const faults = await verifyBundles(site, repair);
  if (hasDatabase()) faults.push(...(await withStores((stores) => verifyStored(site, stores, repair))));
  for (const fault of faults) console.log(fault);
  console.error(
    faults.length === 0 ? 'Nothing is damaged.' : `Damaged or missing: ${faults.length}. ${CURE}`,
  );
  if (faults.length > 0) process.exitCode = 1;
}

export function register(program: Command): void {
  program
    .command('verify')
    .description(
      'check bundles, job files and issued reports against their checksums; the service may be running',
    )
    .option('--repair', 'rebuild or replace what is damaged, where that is possible', false)
    .addOption(
      new Option('--from <backup>', 'repair with intact copies from this backup').implies({ repair: true }),
    )
    .action(verify);
}
